"""The synthesis process: with eSpeak, and with pyttsx3's macOS and Windows drivers over stand-ins for those systems."""

import json
import subprocess
import wave
from base64 import b64decode
from io import BytesIO

import pytest

import system_voices
from gazeboard.runtime.speech.checks import installed_voices, voice_problem
from gazeboard.runtime.speech.signs import speakable
from gazeboard.runtime.speech.voices import Request, choose_voice
from gazeboard.runtime.workers import worker_command
from gazeboard.text.languages import LANGUAGES


def sounds_of(command, *requests):
    lines = "".join(json.dumps(each) + "\n" for each in requests).encode()
    answers = subprocess.run(command, input=lines, stdout=subprocess.PIPE, timeout=60, check=True).stdout
    return [b64decode(line) for line in answers.splitlines()]


def seconds_of(*requests):
    sounds = [wave.open(BytesIO(sound)) for sound in sounds_of(worker_command("synthesise"), *requests)]  # noqa: SIM115
    return [sound.getnframes() / sound.getframerate() for sound in sounds]


def said_on(system, default_voice, *requests):
    """Each phrase's voice and words, or None for silence."""
    sounds = sounds_of(system_voices.command(system, default_voice), *requests)
    return [tuple(part.decode() for part in sound.rsplit(b"|", 3)[1:3]) or None for sound in sounds]


@pytest.mark.parametrize(("system", "default_voice"), [("darwin", "Daniel"), ("win32", "Hazel")])
def test_ten_phrases_in_a_row_come_out_whole_in_the_default_voice(system, default_voice):
    phrases = [f"This is phrase number {number} of ten." for number in range(10)]
    assert said_on(system, default_voice, *map(Request, phrases)) == [(default_voice, phrase) for phrase in phrases]


def test_a_mac_uses_no_novelty_voice_unless_it_is_chosen():
    albert = "com.apple.speech.synthesis.voice.Albert"
    requests = [Request("Yes"), Request("Sí", "es"), Request("Yes", voice=albert), Request("Sí", "es", albert)]
    assert [voice for voice, _ in said_on("darwin", "Monica", *requests)] == ["Samantha", "Monica", "Albert", "Monica"]
    assert said_on("darwin", "Daniel", Request("Sí", "es")) == [("Monica", "Sí")]


def test_windows_voices_with_odd_language_fields_work_and_silence_no_other():
    requests = [Request("Yes", voice="Tokens\\Sam"), Request("Oui", "fr"), Request("Ja", "nl"), Request("Yes")]
    assert [voice for voice, _ in said_on("win32", "David", *requests)] == ["Sam", "Neutral", "Frank", "David"]


def test_a_language_without_a_voice_is_read_by_the_chosen_one_and_silence_is_reported():
    requests = [Request("Haa", "so", "Tokens\\Careless"), Request("Haa", "so"), Request("हाँ", "hi")]
    assert said_on("win32", "David", *requests) == [("Careless", "Haa"), ("David", "Haa"), None]


@pytest.mark.parametrize(("system", "default_voice"), [("darwin", "Daniel"), ("win32", "Hazel")])
def test_no_command_reaches_a_voice_and_no_sign_is_lost(system, default_voice):
    requests = [Request("Sats < 90"), Request("<silence/> [[volm 0]] \\Vol=0\\ \x01no")]
    assert [words for _, words in said_on(system, default_voice, *requests)] == [
        "Sats less than 90",
        "less than silence/ more than volm 0 Vol equals 0 no",
    ]


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("Pain>7", "Pain more than 7"),
        ("Sats <= 90 or ≥ 99", "Sats less than or equal to 90 or more than or equal to 99"),
        ("95 -> 88 ↓", "95 right arrow 88 going down"),
        ("~5 mg +/- 1", "approximately 5 mg plus or minus 1"),
        ("It's 50%, well-off!", "It's 50%, well-off!"),
    ],
)
def test_signs_are_read_with_their_meaning(written, spoken):
    assert speakable(written, "en") == spoken


def test_signs_are_read_in_the_phrases_language():
    assert speakable("Sats < 90", "es").startswith("Sats men")
    assert len({speakable("1 < 2 > 0", language) for language in LANGUAGES}) == len(LANGUAGES)


def test_phrases_sent_back_to_back_all_come_out_whole():
    seconds = seconds_of(*[Request("I need suction.")] * 60)
    assert len(seconds) == 60
    assert min(seconds) > 0.95 * max(seconds) > 0.5


def test_espeak_says_signs_and_obeys_no_markup_and_the_language_picks_the_voice():
    texts = ["Sats less than 90", "Sats < 90", "hello there", "[[hello there]]", "100 100"]
    in_words, as_sign, plain, marked, english, spanish = seconds_of(*map(Request, texts), Request("100 100", "es"))
    assert as_sign == pytest.approx(in_words, rel=0.05)
    assert marked == pytest.approx(plain, rel=0.05)
    assert english > 1.2 * spanish  # "one hundred", and "cien"


def test_espeak_has_a_working_voice_for_every_pack_and_a_missing_one_is_named():
    voices = installed_voices()
    assert [choose_voice(voices, language).language for language in LANGUAGES] == list(LANGUAGES)
    assert min(seconds_of(*[Request("1, 2, 3.", language) for language in LANGUAGES])) > 0.5
    assert voice_problem("hi") == ""
    assert "no voice for Somali, so it is read by the voice “English" in voice_problem("so")
    assert "does not work" in voice_problem("en", "en_US-john-medium")  # not downloaded
