import re

import pytest

from gazeboard import translation
from gazeboard.text.languages import LANGUAGES, natural_voices, pack, translator
from gazeboard.translation import DOMAINS, catalogue, set_carers_language, tr, use_corrections


@pytest.fixture
def correct(tmp_path):
    """Saves a translator's file, and starts afresh as the app would."""

    def save(name, text, encoding="utf-8"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode(encoding))
        use_corrections(tmp_path)

    before = translation.corrections_folder()
    yield save
    use_corrections(before)
    set_carers_language("en")


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_letter_of_a_pack_can_be_typed_and_its_catalogues_are_sound(code):
    language = pack(code)
    assert len(set(language.alphabet)) == len(language.alphabet)
    assert language.on_keyboard(language.alphabet.upper()) == language.alphabet
    assert set(language.on_keyboard(language.other_letters)) <= set(language.alphabet)
    assert language.voices
    assert all(voice.startswith(f"{code}_") and voice in natural_voices() for voice in language.voices)
    assert [fault for domain in DOMAINS for fault in catalogue(code, domain).faults] == []


@pytest.mark.parametrize(
    ("code", "written", "typed"),
    [("es", "Mañana sí", "mañana si"), ("de", "Füße", "fusse"), ("pl", "Łóżko", "lozko"), ("uk", "Їй", "їй")],
)
def test_letters_outside_the_alphabet_are_typed_as_their_plain_ones(code, written, typed):
    assert pack(code).on_keyboard(written) == typed


def test_a_language_without_a_pack_has_a_name_a_direction_and_english_menus():
    assert (pack("hi").name, pack("hi").is_right_to_left) == ("हिन्दी", False)
    assert pack("ur").is_right_to_left
    assert pack("zzz").name == "zzz"
    assert translator("hi")("Back") == "Back"


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_a_correction_overrules_the_pack_entry_by_entry(correct, encoding, newline):
    lines = ['msgid "Back"', 'msgstr "Volver atrás"', "", 'msgid "Yes"', 'msgstr ""', ""]
    lines += ["#, fuzzy", 'msgid "Undo"', 'msgstr "Quizá"']
    correct("es/menus.po", newline.join(lines), encoding)
    assert [*map(translator("es"), ("Back", "Yes", "Undo"))] == ["Volver atrás", "Sí", "Deshacer"]
    assert catalogue("es", "menus").faults == ()


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [('msgid "Back"\nmsgstr "Atrás ya"', "cp1252", "UTF-8"), ('msgid "Back"\nmsgsrt "Ya"', "utf-8", "cannot be read")],
)
def test_a_faulty_correction_is_named_and_the_pack_still_speaks(correct, text, encoding, cause):
    correct("es/menus.po", text, encoding)
    assert translator("es")("Back") == "Atrás"
    (fault,) = catalogue("es", "menus").faults
    assert "menus.po" in str(fault)
    assert cause in str(fault)


@pytest.mark.parametrize("broken", ["{nombre}", "{name", "nadie", "{name.real}", "{name:d}"])
def test_a_correction_that_breaks_a_placeholder_is_left_out(correct, broken):
    correct("es/carers.po", f'msgid "Hello, {{name}}"\nmsgstr "Hola, {broken}"\n\nmsgid "Fine"\nmsgstr "Bien"')
    set_carers_language("es")
    assert (tr("Hello, {name}").format(name="Ana"), tr("Fine")) == ("Hello, Ana", "Bien")
    assert "llaves" in str(catalogue("es", "carers").faults[0])  # named in the carer's language


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_pack_holds_only_its_own_language(code):
    language, menus = pack(code), catalogue(code, "menus").texts
    for text in (*menus.values(), *language.phrases.values()):
        letters = filter(str.isalpha, language.on_keyboard(re.sub(r"\{.*?\}", "", text)))
        assert set(letters) <= set(language.alphabet), text
    # On the boards "More" asks for more food, and in the menus it leads to other choices.
    shared = menus.keys() & language.phrases.keys() - {"More"}
    assert {text: menus[text] for text in shared} == {text: language.phrases[text] for text in shared}
