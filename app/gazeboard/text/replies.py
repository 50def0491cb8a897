"""Finds the choices that a partner's question offers, such as tea and coffee."""

import re
from itertools import dropwhile, takewhile

from gazeboard.text.languages import translator

MOST_CHOICES = 4
_LONGEST_CHOICE_WORDS = 3
# In English, these frame a question and are no part of a choice. Model-written.
_FRAME_WORDS = """
a an the some any your my his her our their it that this these those you i we they he she me is are was were be been am
do does did have has had having would will shall should can could may like want need prefer fancy rather feel feeling
get getting to for with at from of in by either more too maybe perhaps just which what how when where today tonight
tomorrow now first please then instead before after so okay well
"""
_FRAME = frozenset(_FRAME_WORDS.split())


def choices_in(heard: str, language: str) -> list[str]:
    """From the last sentence that has an "or" between words. Empty if there is none."""
    word = translator(language)
    conjunctions = "|".join(map(re.escape, word("or").split("/")))  # some languages have several
    conjunction = re.compile(rf",?\s+(?:{conjunctions})\s+", re.IGNORECASE)
    sentences = [parts for each in re.split(r"[.?!؟;]+(?!\d)", heard) if len(parts := conjunction.split(each)) > 1]
    if not sentences:
        return []
    start, *rest = sentences[-1]
    frame = _FRAME if language == "en" else frozenset()
    later = [_leading(_words(part.partition(",")[0]), frame) for part in rest]
    # Without a list of framing words, the first choice is taken to be as long as the last.
    longest = _LONGEST_CHOICE_WORDS if frame else max(len(later[-1]), 1)
    earlier: list[list[str]] = []
    for part in reversed(re.split("[,،]", start)):
        words = _words(part)
        last, before = words[-1:], takewhile(lambda each: each.lower() not in frame, reversed(words[:-1]))
        choice = [*last, *before][:longest][::-1]
        if not last or (earlier and last[0].lower() in frame):
            break
        earlier.insert(0, choice)
        if len(_leading(words, frame)) != len(choice) or words[0].lower() in frame - {"a", "an", "the", "some"}:
            break  # the question itself began here
    choices = [" ".join(words) for words in (*earlier, *later) if words]
    distinct = list(dict.fromkeys(choice[0].upper() + choice[1:] for choice in choices if choice.lower() != "not"))
    return distinct[-MOST_CHOICES:] if len(distinct) > 1 else []


def _words(text: str) -> list[str]:
    return re.findall(r"\w+(?:['’.-]\w+)*", text)


def _leading(words: list[str], frame: frozenset[str]) -> list[str]:
    """The first run of words that frame nothing. If they all do, as in "or tomorrow", the last one."""
    found = takewhile(lambda each: each.lower() not in frame, dropwhile(lambda each: each.lower() in frame, words))
    return list(found)[:_LONGEST_CHOICE_WORDS] or words[-1:]
