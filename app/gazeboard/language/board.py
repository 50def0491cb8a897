"""A board is vocabulary: pages of cells, each of which speaks, opens a page or does something."""

from enum import StrEnum
from importlib.resources import files
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

HOME = "home"


class Action(StrEnum):
    BACK = "back"
    REPEAT = "repeat"
    CALIBRATE = "calibrate"
    RECENTRE = "recentre"


class Cell(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    label: str
    icon: str
    """A qtawesome name."""
    says: str | None = None
    opens: str | None = None
    action: Action | None = None


class Board(BaseModel):
    pages: dict[str, list[Cell]] = Field(min_length=1)

    @model_validator(mode="after")
    def _links_lead_somewhere(self) -> Self:
        linked = {cell.opens for cells in self.pages.values() for cell in cells if cell.opens}
        if missing := (linked | {HOME}) - set(self.pages):
            raise ValueError(f"there is no page {', '.join(sorted(missing))}")
        return self


def bedside_board() -> Board:
    return Board.model_validate_json((files("gazeboard_assets") / "boards" / "bedside.json").read_bytes())
