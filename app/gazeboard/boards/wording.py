"""What can be told from a board's words alone: which are yes and no, and which script they are in."""

from collections import Counter
from functools import lru_cache
from itertools import islice
from unicodedata import category, name, normalize

from gazeboard.text.languages import pack

_ANSWERS_WITHOUT_A_PACK = {
    "da": ("ja", "nej"),
    "el": ("ναι", "όχι"),  # noqa: RUF001
    "fi": ("kyllä", "ei"),
    "he": ("כן", "לא"),
    "nb": ("ja", "nei"),
    "no": ("ja", "nei"),
    "ru": ("да", "нет"),
    "sv": ("ja", "nej"),
    "tr": ("evet", "hayır"),  # noqa: RUF001
}
_LANGUAGES_OF_SCRIPT = {
    "ARABIC": ("ar", "fa", "ur", "ps", "ku"),
    "CJK": ("zh", "ja"),
    "CYRILLIC": ("ru", "uk", "be", "bg", "kk", "mk", "mn", "sr"),
    "DEVANAGARI": ("hi", "mr", "ne"),
    "GREEK": ("el",),
    "HANGUL": ("ko",),
    "HEBREW": ("he", "yi"),
    "HIRAGANA": ("ja",),
    "THAI": ("th",),
}
"""By the first word of its letters' Unicode names, with the most spoken language first."""
_LETTERS_JUDGED = 2000  # several pages' worth


def plain_word(text: str) -> str:
    """Without case, accents or punctuation, which are written loosely and do not change what is said."""
    kept = (each for each in normalize("NFD", text.casefold()) if not category(each).startswith(("Mn", "P")))
    return " ".join("".join(kept).split())


def answer_words(language: str) -> list[tuple[str, str]]:
    """Yes and no as plain words, in that language and in English."""
    phrases = pack(language).phrases
    own = _ANSWERS_WITHOUT_A_PACK.get(language) or (phrases.get("Yes", "Yes"), phrases.get("No", "No"))
    return [(plain_word(yes), plain_word(no)) for yes, no in (own, ("Yes", "No"))]


def language_by_script(text: str, stated: str, wanted: str) -> str:
    """Real sets name the wrong language, so one that is not written in the text's script is overruled."""
    languages = _LANGUAGES_OF_SCRIPT.get(_main_script(text), (stated,))
    return next((each for each in (stated, wanted) if each in languages), languages[0])


@lru_cache(maxsize=8)
def _main_script(text: str) -> str:
    scripts = Counter(name(each, "?").split()[0] for each in islice(filter(str.isalpha, text), _LETTERS_JUDGED))
    return next((script for script, letters in scripts.items() if letters > scripts.total() / 2), "")
