"""The pages of a person's earlier and saved messages, and of replies to what a partner has said."""

from dataclasses import replace
from functools import lru_cache

from gazeboard.boards.cells import Action, Cell, doing, submenu, tool
from gazeboard.boards.grouping import grouped, growing
from gazeboard.text.composer import MOST_SAVED, Composer
from gazeboard.text.draft import sentences_of
from gazeboard.text.languages import translator
from gazeboard.text.replies import choices_in

_RECENT = 9


def messages(composer: Composer, zones: int) -> Cell | None:
    word, words = translator(composer.language), composer.words
    last = "" if composer.is_taken_back else composer.message
    recent = list(dict.fromkeys(reversed(words.history)))[:_RECENT]
    can_save = last and last not in words.saved and len(words.saved) < MOST_SAVED
    is_kept = last in words.saved or last in words.history

    def about_last(action: Action, label: str, icon: str) -> Cell:
        return replace(tool(action, label, icon, last), detail=last)

    earlier = [
        submenu(word("Recent"), "history", *(doing(Action.SAY, text, text=text) for text in recent)),
        _saved(tuple(words.saved), composer.language, zones),
    ]
    keeping = [
        about_last(Action.SAVE_PHRASE, word("Save"), "star-plus-outline") if can_save else None,
        about_last(Action.FORGET, word("Forget"), "delete-outline") if is_kept else None,
    ]
    again = about_last(Action.REPEAT, word("Say again"), "repeat") if last else None
    return submenu(word("Messages"), "message-text-outline", again, grouped(earlier), grouped(keeping))


def replies(heard: str, language: str, zones: int) -> Cell | None:
    """The choices that the partner offered come first, so that they take one selection each where they fit."""
    word = translator(language)
    choices = [doing(Action.SAY, choice, text=f"{choice}.") for choice in choices_in(heard, language)]
    others = [word("I don’t know."), word("Please say that again."), word("Let me think.")]
    if choices:
        others.insert(0, word("None of those."))
    cells = [doing(Action.SAY, text.rstrip("."), text=text) for text in others]
    page = [*choices, grouped(cells)] if choices and len(choices) + len(cells) > zones else [*choices, *cells]
    return submenu(word("Replies"), "reply", *page)


@lru_cache(maxsize=4)
def _saved(texts: tuple[str, ...], language: str, zones: int) -> Cell | None:
    """Choosing a saved message says nothing yet, since it may be for one listener only."""
    word = translator(language)

    def choices(text: str) -> Cell:
        sentences = [doing(Action.SAY, each, text=each, stays=True) for each in sentences_of(text)]
        in_turn = submenu(word("A sentence at a time"), "format-list-numbered", *growing(sentences, zones))
        forget = submenu(word("Forget"), "delete-outline", tool(Action.FORGET, word("Forget"), "delete-outline", text))
        changes = grouped([tool(Action.EDIT_SAVED, word("Edit"), "pencil-outline", text), forget])
        speak = doing(Action.SAY, word("Speak"), "account-voice", text)
        return Cell(text, "mdi6.star-outline", group=(speak, changes, in_turn if len(sentences) > 1 else None))

    return submenu(word("Saved"), "star-outline", *growing([choices(text) for text in texts], zones))
