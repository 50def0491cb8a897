import pytest
import qtawesome
from gazeboard.language.board import bedside_board

from gazeboard.zones import Zone
from helpers import Person

CELLS = [cell for cells in bedside_board().pages.values() for cell in cells]


def labels(person):
    return {zone: cell.label for zone, cell in person.engine.cells.items()}


@pytest.mark.parametrize("cell", [cell for cell in CELLS if cell.says], ids=lambda cell: cell.label)
def test_every_phrase_can_be_said_by_gaze_and_leads_home(cell):
    person = Person()
    assert person.choose(*person.engine.path_to(cell.label)).spoken == [cell.says]
    assert (labels(person)[Zone.LEFT], labels(person)[Zone.RIGHT]) == ("Yes", "No")


@pytest.mark.parametrize("cell", [cell for cell in CELLS if cell.opens], ids=lambda cell: cell.label)
def test_down_goes_back_from_every_page(cell):
    person = Person()
    *way, last = person.engine.path_to(cell.label)
    before = labels(person.choose(*way))
    assert labels(person.choose(last, Zone.DOWN)) == before


def test_the_patient_can_repeat_the_message():
    person = Person()
    assert person.choose(Zone.LEFT, *person.engine.path_to("Say again")).spoken == ["Yes.", "Yes."]


def test_every_icon_exists(qapp):
    assert not any(qtawesome.icon(cell.icon).isNull() for cell in CELLS)
