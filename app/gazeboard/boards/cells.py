"""What a person can select: a cell that speaks, does something, opens a page, or holds a group of other cells."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from gazeboard.zones import Zone

BETWEEN_WORDS = " · "
"""In a label that lists suggestions."""


class Action(Enum):
    SAY = auto()
    SAY_URGENTLY = auto()
    RETRACT = auto()
    """Says its text, and takes back the message before."""
    SAY_AND_ADD = auto()
    """A word of a board that builds sentences."""
    INTERJECT = auto()
    """Says its text in the middle of writing, and returns to the same place. Its cell's key is the English."""
    CALL = auto()
    CANCEL_CALL = auto()
    REPEAT = auto()

    TYPE = auto()
    TYPE_GROUP = auto()
    """Its text is a group of letters, of which the word's next letter is one."""
    SPELL_EXACTLY = auto()
    SUFFIX = auto()
    WORD = auto()
    """A suggested word, or several."""
    DELETE_LETTER = auto()
    DELETE_WORD = auto()
    DELETE_ENTRY = auto()
    """What the last selection added to the draft: a letter, a word or a phrase."""
    CLEAR = auto()
    REWRITE_WORD = auto()
    """The text of this and the next three is the number of a word in the draft."""
    INSERT_WORD = auto()
    REMOVE_WORD = auto()
    CHANGE_CAPITAL = auto()
    SPEAK_DRAFT = auto()
    SAVE_DRAFT = auto()
    SEND_DRAFT = auto()
    """Its text is a contact's name."""
    UNDO = auto()
    SAVE_PHRASE = auto()
    EDIT_SAVED = auto()
    FORGET = auto()

    MENU = auto()
    BACK = auto()
    HOME = auto()
    SPELL = auto()

    REST = auto()
    FASTER = auto()
    SLOWER = auto()
    LOUDER = auto()
    QUIETER = auto()
    CALIBRATE = auto()
    RECENTRE = auto()


SPEAKING = {
    Action.SAY,
    Action.SAY_URGENTLY,
    Action.RETRACT,
    Action.SAY_AND_ADD,
    Action.INTERJECT,
    Action.REPEAT,
    Action.SPEAK_DRAFT,
}
NAVIGATING = {Action.MENU, Action.BACK, Action.HOME, Action.SPELL, Action.INTERJECT}
"""Each of these says for itself which page comes next."""


class Role(Enum):
    """What kind of choice a cell is, which decides its colour and shape."""

    WORD = auto()
    YES = auto()
    NO = auto()
    URGENT = auto()
    NAVIGATION = auto()


@dataclass(frozen=True)
class Command:
    action: Action
    text: str = ""


@dataclass(frozen=True)
class Media:
    """A picture or a sound, read only when it is needed."""

    key: str
    read: Callable[[], bytes] = field(compare=False)


@dataclass(frozen=True)
class Cell:
    label: str
    icon: str = ""
    """A name from qtawesome's mdi6 set."""
    commands: tuple[Command, ...] = ()
    opens: str | None = None
    group: tuple["Cell | None", ...] = ()
    """None is an empty place, which keeps its neighbours where they are."""
    detail: str = ""
    stays: bool = False
    """Whether its page stays open afterwards."""
    picture: Media | None = None
    sound: Media | None = None
    colour: str = ""
    language: str = ""
    key: str = ""
    """Names its button, in a board."""
    role: Role = Role.WORD
    side: Zone | None = None
    """Left or right, for a part of the body that must lie on that side of the screen."""
    highlights: tuple["Cell", ...] = ()
    """What lies further in and should be seen from outside: the family's photos, or the call for help."""

    def does(self, *actions: Action) -> bool:
        return any(command.action in actions for command in self.commands)

    @property
    def letters(self) -> list[str]:
        """Of a group whose label lists single characters. Any other cell has none."""
        parts = self.label.split(" ")
        is_group = (self.group or self.does(Action.TYPE_GROUP)) and not self.icon
        return parts if is_group and set(map(len, parts)) == {1} and BETWEEN_WORDS not in self.label else []

    @property
    def says(self) -> str:
        return " ".join(command.text for command in self.commands if command.action in SPEAKING)


Cells = Sequence[Cell | None]


def doing(
    action: Action, label: str, icon: str = "", text: str = "", *, stays: bool = False, role: Role = Role.WORD
) -> Cell:
    return Cell(label, icon and f"mdi6.{icon}", (Command(action, text),), stays=stays, role=role)


def tool(action: Action, label: str, icon: str, text: str = "") -> Cell:
    """One of the board's own controls, as against a word."""
    return doing(action, label, icon, text, role=Role.NAVIGATION)


def submenu(label: str, icon: str, *cells: Cell | None) -> Cell | None:
    """None if there is nothing in it, so that nobody is led to an empty page."""
    return Cell(label, f"mdi6.{icon}", group=cells, role=Role.NAVIGATION) if any(cells) else None


def leaves(cells: Cells) -> Iterator[Cell]:
    for cell in filter(None, cells):
        yield from leaves(cell.group) if cell.group else (cell,)
