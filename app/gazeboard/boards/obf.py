"""What Gazeboard reads of an Open Board Format file. It is lenient, since producers differ."""

import re
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from gazeboard.errors import UserError
from gazeboard.translation import tr

MOST_PLACES = 2500
LONGEST_TEXT = 5000


def _as_text(value: Any) -> Any:
    return "" if value is None else value.strip() if isinstance(value, str) else value


def _as_list(value: Any) -> Any:
    return [] if value is None else value


def _unquoted(text: str) -> str:
    """CommuniKate has spoken texts such as %2522Hello%2522, whose quotation marks were escaped again and again."""
    return re.sub(r"^%(?:25)*22(.*?)%(?:25)*22$", r"\1", text)


def language_of(locale: str) -> str:
    """An ISO 639 code, or "" for whatever does not start with one."""
    code = locale.replace("_", "-").partition("-")[0].lower()
    return code if re.fullmatch("[a-z]{2,3}", code) else ""


Item = TypeVar("Item")
Text = Annotated[str, BeforeValidator(_as_text)]
Words = Annotated[Text, Field(max_length=LONGEST_TEXT)]
Language = Annotated[Text, AfterValidator(language_of)]
Listed = Annotated[list[Item], Field(max_length=MOST_PLACES, fail_fast=True), BeforeValidator(_as_list)]


class _Lenient(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)


class Link(_Lenient):
    id: Text = ""
    path: Text = ""
    url: Text = ""
    data_url: Text = ""


class Button(_Lenient):
    id: Text = ""
    label: Words = ""
    vocalization: Annotated[Words, AfterValidator(_unquoted)] = ""
    image_id: Text = ""
    sound_id: Text = ""
    background_color: Text = ""
    action: str | None = None
    actions: Listed[str] = Field(default_factory=list)
    load_board: Link | None = None
    hidden: bool | None = None
    ext_gazeboard_icon: Text = ""
    ext_gazeboard_urgent: bool = False
    ext_gazeboard_side: Text = ""
    ext_gazeboard_language: Language = ""
    """Of words that a carer has changed. They are never translated, since the translations say something else."""

    def media_id(self, kind: Literal["images", "sounds"]) -> str:
        return self.image_id if kind == "images" else self.sound_id

    @property
    def all_actions(self) -> list[str]:
        return self.actions or ([self.action] if self.action else [])


class Resource(_Lenient):
    id: Text = ""
    data: Text = ""
    path: Text = ""
    url: Text = ""
    symbol: Any = None


class Grid(_Lenient):
    columns: int | None = None
    order: Listed[Listed[Text]] = []


class Board(_Lenient):
    id: Text = ""
    name: Text = ""
    locale: Text = ""
    buttons: Listed[Button]
    images: Listed[Resource] = []
    sounds: Listed[Resource] = []
    grid: Grid | None = None
    strings: dict[str, dict[str, Words]] | None = None
    ext_gazeboard_bedside: bool = False
    ext_gazeboard_own: bool = False
    """Made by the family, and so kept when the rest of the set is replaced."""

    @property
    def places(self) -> list[Button | None]:
        """The grid row by row, then any buttons that it leaves out. A button that spans several has the first."""
        unplaced: dict[str, list[Button]] = {}
        for button in self.buttons:
            unplaced.setdefault(button.id, []).append(button)
        order = [name for row in (self.grid.order if self.grid else []) for name in row]
        placed = [unplaced[name].pop(0) if name and unplaced.get(name) else None for name in order]
        return [*placed, *(button for buttons in unplaced.values() for button in buttons)]

    @cached_property
    def resources(self) -> dict[tuple[str, str], Resource]:
        kinds = {"images": self.images, "sounds": self.sounds}
        return {(kind, each.id): each for kind, listed in kinds.items() for each in reversed(listed)}

    def translations(self, language: str) -> dict[str, str]:
        """For that language if there are any, and else for the board's own."""
        by_language = {language_of(locale): strings for locale, strings in reversed((self.strings or {}).items())}
        return by_language.get(language if language in by_language else language_of(self.locale), {})


class Paths(_Lenient):
    boards: dict[str, Text] | None = None
    images: dict[str, Text] | None = None
    sounds: dict[str, Text] | None = None


class Manifest(_Lenient):
    root: Text = ""
    paths: Paths | None = None
    ext_gazeboard_language: Language = ""
    """The set's language, as the carer chose it."""


Model = TypeVar("Model", bound=BaseModel)


def parse(model: type[Model], content: bytes, name: str) -> Model:
    try:
        return model.model_validate_json(content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise UserError(tr("{name} is not UTF-8 text.").format(name=name)) from error
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        cause = ": ".join(filter(None, (".".join(map(str, problem["loc"])), problem["msg"])))
        raise UserError(tr("{name} is not Open Board Format ({cause}).").format(name=name, cause=cause)) from error
