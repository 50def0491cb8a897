"""Turns written text into what a voice should read: signs become words, and nothing is left that it would obey."""

import re

from gazeboard.text.languages import translator
from gazeboard.translation import for_patient

# Voices skip these, or some voices do. The percent, degree and currency signs are left to the voice, which knows how
# their words change with the number.
_SIGNS_BY_MEANING = {
    for_patient("less than"): ["<", "\N{FULLWIDTH LESS-THAN SIGN}", "\N{SMALL LESS-THAN SIGN}"],
    for_patient("more than"): [">", "\N{FULLWIDTH GREATER-THAN SIGN}", "\N{SMALL GREATER-THAN SIGN}"],
    for_patient("less than or equal to"): ["<=", "=<", "≤", "≦", "⩽"],
    for_patient("more than or equal to"): [">=", "≥", "≧", "⩾"],
    for_patient("equals"): ["="],
    for_patient("is not equal to"): ["≠", "=/=", "<>"],
    for_patient("approximately"): ["≈", "~"],
    for_patient("plus or minus"): ["±", "+/-"],
    for_patient("plus"): ["+"],
    for_patient("minus"): ["−"],
    for_patient("times"): ["×"],
    for_patient("divided by"): ["÷"],
    for_patient("and"): ["&"],
    for_patient("going up"): ["↑"],
    for_patient("going down"): ["↓"],
    for_patient("right arrow"): ["→", "->", "-->", "=>"],
    for_patient("left arrow"): ["←"],
}
_MEANINGS = {sign: meaning for meaning, signs in _SIGNS_BY_MEANING.items() for sign in signs}
_SIGN = re.compile("|".join(map(re.escape, sorted(_MEANINGS, key=len, reverse=True))))
# Besides "<", which opens Windows' XML: "[[" for a Mac, eSpeak and Piper, the backquote for Eloquence, and the
# backslash and control characters for other makers' voices.
_STARTS_A_COMMAND = re.compile(r"[\[\]`\\\x00-\x1f]")


def speakable(text: str, language: str) -> str:
    """A language without a pack gets the English words, which is better than losing the meaning."""
    in_words = _SIGN.sub(lambda sign: f" {translator(language)(_MEANINGS[sign[0]])} ", text)
    return " ".join(_STARTS_A_COMMAND.sub(" ", in_words).split())
