"""A set of boards as the patient has it: pages of cells, in their language. Also the standard sets."""

from dataclasses import replace
from enum import StrEnum
from functools import cache, cached_property
from importlib.resources import files
from typing import NamedTuple

from gazeboard.boards import obf
from gazeboard.boards.board_files import BoardFiles
from gazeboard.boards.cells import Action, Cell, Command, Role
from gazeboard.boards.wording import answer_words, language_by_script, plain_word
from gazeboard.text.languages import pack
from gazeboard.translation import SOURCE_LANGUAGE
from gazeboard.zones import Zone

OWN_WORDS = "mine.obf"
"""The standard page that is the family's to fill."""
OWN_ID_PREFIX = "g"
"""Starts the id of each button that the editor adds."""
_URGENT_PAGE = "urgent.obf"
_RETRACT = ":ext_gazeboard_retract"
_DRAFT_ACTIONS = {
    ":space": Command(Action.TYPE, " "),
    ":speak": Command(Action.SPEAK_DRAFT),
    ":clear": Command(Action.CLEAR),
    ":backspace": Command(Action.DELETE_ENTRY),
    ":deleteword": Command(Action.DELETE_WORD),
}
_ACTIONS = _DRAFT_ACTIONS | {
    ":home": Command(Action.HOME),
    ":ext_gazeboard_spell": Command(Action.SPELL),
    ":ext_gazeboard_call": Command(Action.CALL),
}
_KEEP_THE_PAGE_OPEN = (Action.SUFFIX, Action.TYPE, Action.DELETE_ENTRY, Action.DELETE_WORD)
_ANSWERS = (Role.YES, Role.NO)
_SIDES = {"left": Zone.LEFT, "right": Zone.RIGHT}


class Wording(NamedTuple):
    label: str
    vocalization: str
    language: str

    @property
    def says(self) -> str:
        return self.vocalization or self.label


class BoardSet(BoardFiles):
    @cached_property
    def is_bedside(self) -> bool:
        """Whether it is a standard set, edited or not."""
        return self.board(self.root).ext_gazeboard_bedside

    def page(self, path: str, language: str) -> list[Cell | None]:
        """The first page starts with yes and no, so that the same looks give them on every set."""
        cells = self.cells_by_place(path, language)
        if path != self.root:
            return cells
        answers = [cell for cell in cells if cell and cell.role in _ANSWERS]
        # A carer may swap the standard two, and the patient will then have learnt that.
        if not (self.is_bedside and len(answers) == len(_ANSWERS)):
            found = {cell.role: cell for cell in answers}
            answers = [found.get(role) or self._supplied(role, language) for role in _ANSWERS]
        return [*answers, *(cell for cell in cells if not (cell and cell.role in _ANSWERS))]

    def cells_by_place(self, path: str, language: str) -> list[Cell | None]:
        """One for each of the page's places, as the editor shows them."""
        # A standard page is small, and a translator's corrections can change its words at any time.
        if self.is_bedside or (path, language) not in self._built_cells:
            places, answers = enumerate(self.board(path).places), self._answers(path, language)
            cells = [self._cell(path, each, language, answers.get(place)) if each else None for place, each in places]
            self._built_cells[path, language] = cells
        return list(self._built_cells[path, language])

    def labels(self, path: str, language: str) -> list[str]:
        shown = (each for each in self.board(path).places if each and each.label and not each.hidden)
        return [self.wording(path, each, language).label for each in shown]

    def says_in(self, key: str, language: str, patients_language: str) -> str:
        """What the cell with that key says in a second language, or "" where the set has no true translation."""
        path = next((path for path in self.paths if key.startswith(f"{path}#")), None)
        if path is None:
            return ""
        said, other = (
            next((cell for cell in self.page(path, each) if cell and cell.key == key), Cell(""))
            for each in (patients_language, language)
        )
        if other.language != language or other.says == said.says:
            return ""
        # Format 1 put a rewording into the page's translation, and left the English that it no longer means.
        stored = self.board(path).translations(patients_language) if self.is_bedside else {}
        phrases = pack(patients_language).phrases
        is_outdated = any(text == said.says != phrases.get(english) for english, text in stored.items())
        return "" if is_outdated else other.says

    def wording(self, path: str, button: obf.Button, language: str) -> Wording:
        """A button's words for a person of that language, and the language that they are in."""
        if button.ext_gazeboard_language:
            return Wording(button.label, button.vocalization, button.ext_gazeboard_language)
        strings = self.board(path).translations(language)
        phrases = pack(language).phrases if self.is_standard(path, button) else {}
        label, vocalization = (
            strings.get(text) or phrases.get(text, text) for text in (button.label, button.vocalization)
        )
        source = button.vocalization or button.label
        if self.is_standard(path, button):
            spoken_in = language if source in strings or source in phrases else SOURCE_LANGUAGE
        elif self.is_own(path):
            spoken_in = language
        else:
            spoken_in = self.language(language) if source in strings else self.own_language(language)
        return Wording(label, vocalization, spoken_in)

    def is_standard(self, path: str, button: obf.Button) -> bool:
        """Whether it came with Gazeboard, so that the language packs translate it."""
        return self.is_bedside and not button.id.startswith(OWN_ID_PREFIX) and path in _standard_pages()

    def is_own(self, path: str) -> bool:
        """Whether the family made this page, and not Gazeboard or another program."""
        board = self.board(path)
        if self.is_bedside:
            return path == OWN_WORDS or path not in _standard_pages()
        # Pages made in format 1 have no mark, but do have the editor's name and ids.
        has_editors_ids = all(each.id.startswith(OWN_ID_PREFIX) for each in board.buttons)
        return board.ext_gazeboard_own or (path == f"{board.id}.obf" and path.startswith("page-") and has_editors_ids)

    def language(self, wanted: str) -> str:
        """What most of it is spoken in, for a person whose language is `wanted`."""
        translated = map(obf.language_of, self.board(self.root).strings or ())
        own = self.own_language(wanted)
        return wanted if wanted in translated and wanted != obf.language_of(self.board(self.root).locale) else own

    def setting(self) -> "CareSetting":
        """Of the standard set that it grew from, known by the pages that only the home set has."""
        only_at_home = bedside(CareSetting.HOME).members.keys() - bedside().members.keys()
        return CareSetting.HOME if only_at_home & self.members.keys() else CareSetting.WARD

    def own_language(self, wanted: str) -> str:
        """Of the words that have no translation. The carer's choice comes before what the set says of itself."""
        if self.is_bedside:
            return wanted
        stated = obf.language_of(self.board(self.root).locale) or wanted
        return self.manifest.ext_gazeboard_language or language_by_script(self._first_labels, stated, wanted)

    def _cell(self, path: str, button: obf.Button, language: str, answer: Role | None) -> Cell | None:
        words, opens = self.wording(path, button, language), self.link(button)
        sound = self.media(path, "sounds", button.sound_id)
        commands = [_command(name, words.says) for name in button.all_actions if is_supported(name)]
        # A link that leads nowhere still says its word. An unknown action does not: its label is no message.
        speaks = bool(words.vocalization if opens else words.says or sound)
        if speaks and not button.all_actions:
            commands.append(Command(self._speaking_action(path, button, answer), words.says))
        if button.hidden or not (commands or opens):
            return None
        return Cell(
            words.label or words.says or self._name_of_unlabelled(button),
            button.ext_gazeboard_icon or (_standard_answers()[answer].ext_gazeboard_icon if answer else ""),
            tuple(commands),
            opens,
            stays=all(command.action in _KEEP_THE_PAGE_OPEN for command in commands),
            picture=self.media(path, "images", button.image_id),
            sound=sound,
            colour=button.background_color,
            language=words.language,
            key=f"{path}#{button.id}",
            role=answer or self._role({command.action for command in commands}, opens),
            side=_SIDES.get(button.ext_gazeboard_side),
        )

    def _speaking_action(self, path: str, button: obf.Button, answer: Role | None) -> Action:
        """Calls, answers and the family's own phrases are whole messages, and never part of a sentence."""
        if button.ext_gazeboard_urgent:
            return Action.SAY_URGENTLY
        return Action.SAY_AND_ADD if self._builds_sentences and not (answer or self.is_own(path)) else Action.SAY

    def _role(self, actions: set[Action], opens: str | None) -> Role:
        if actions & {Action.SAY_URGENTLY, Action.CALL} or (self.is_bedside and opens == _URGENT_PAGE):
            return Role.URGENT
        return Role.NAVIGATION if actions <= {Action.HOME, Action.SPELL} else Role.WORD

    def _name_of_unlabelled(self, button: obf.Button) -> str:
        if opens := self.link(button):
            return self.title(opens)
        return button.all_actions[0] if button.all_actions else "♪"

    def _answers(self, path: str, language: str) -> dict[int, Role]:
        """The places of the page's yes and no. Past the first page, a "no" alone is a word, as in "no more"."""
        plain = {
            place: button
            for place, button in enumerate(self.board(path).places)
            if button and not (button.hidden or button.all_actions or self.link(button))
        }
        first_with: dict[str, int] = {}
        for place, button in plain.items():
            words = self.wording(path, button, language)
            for text in (words.label, words.says):
                first_with.setdefault(plain_word(text), place)
        pairs = (
            {first_with[word]: role for word, role in zip(pair, _ANSWERS, strict=True) if word in first_with}
            for pair in answer_words(self.language(language))
        )
        found = max(pairs, key=len)
        if path != self.root:
            return found if len(found) == len(_ANSWERS) else {}
        if self.is_bedside:  # the standard two are still the answers when they are reworded
            standard = {(each.id, each.ext_gazeboard_icon): role for role, each in _standard_answers().items()}
            for place, each in plain.items():
                role = standard.get((each.id, each.ext_gazeboard_icon))
                if role and role not in found.values():
                    found.setdefault(place, role)
        return found

    def _supplied(self, role: Role, language: str) -> Cell:
        standard = bedside()
        cell = standard._cell(standard.root, _standard_answers()[role], language, role)
        assert cell is not None
        return replace(cell, key=f"{self.root}#:{role.name.lower()}")

    @cached_property
    def _built_cells(self) -> dict[tuple[str, str], list[Cell | None]]:
        """By page and language. Showing one page also looks into each page that it links to."""
        return {}

    @cached_property
    def _first_labels(self) -> str:
        root = self.board(self.root)
        strings = root.translations(obf.language_of(root.locale))
        return "".join(strings.get(each.label, each.label) for each in root.buttons)

    @cached_property
    def _builds_sentences(self) -> bool:
        actions = (name for button in self.board(self.root).buttons for name in button.all_actions)
        return not self.is_bedside and any(name in _DRAFT_ACTIONS or _is_suffix(name) for name in actions)


def is_supported(action: str) -> bool:
    return action in _ACTIONS or action == _RETRACT or _is_suffix(action)


def _is_suffix(action: str) -> bool:
    return action.startswith("+") and len(action) > 1


def _command(action: str, text: str) -> Command:
    if action == _RETRACT:
        return Command(Action.RETRACT, text)
    return _ACTIONS.get(action) or Command(Action.SUFFIX, action[1:])


class CareSetting(StrEnum):
    """Where the person is cared for, which decides the standard boards."""

    WARD = "ward"
    HOME = "home"


def bedside(setting: CareSetting = CareSetting.WARD) -> BoardSet:
    """The standard boards. Each call gives the same object, which is how unedited ones are known."""
    return _standard(setting)


def standard_setting(boards: BoardSet) -> CareSetting | None:
    """None for boards that have been edited or imported."""
    return next((setting for setting in CareSetting if boards is _standard(setting)), None)


@cache
def _standard(setting: CareSetting) -> BoardSet:
    """The files in the setting's own folder join, or replace, those that every setting has."""
    shared = files("gazeboard_assets") / "boards"
    folders = [folder for folder in (shared, shared / setting.value) if folder.is_dir()]
    members = {file.name: file.read_bytes() for folder in folders for file in folder.iterdir() if file.is_file()}
    return BoardSet(dict(sorted(members.items())))


@cache
def _standard_pages() -> frozenset[str]:
    return frozenset(path for setting in CareSetting for path in bedside(setting).paths)


def _standard_answers() -> dict[Role, obf.Button]:
    return dict(zip(_ANSWERS, bedside().board(bedside().root).buttons, strict=False))


def stock_phrases(language: str, setting: CareSetting = CareSetting.WARD) -> list[str]:
    boards = bedside(setting)
    cells = (cell for path in boards.paths for cell in boards.page(path, language))
    return list(dict.fromkeys(cell.says for cell in cells if cell and cell.says))
