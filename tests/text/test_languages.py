import re
from pathlib import Path

import gazeboard
from gazeboard.boards.board_set import bedside
from gazeboard.engine.quiz import QUESTIONS
from gazeboard.text.languages import translator

LAYOUTS = ["left and right", "up and down", "three zones", "four zones", "eight without down", "eight zones", "grid"]


def test_everything_that_the_patient_reads_is_in_spanish_too():
    source = "".join(path.read_text() for path in Path(gazeboard.__file__).parent.rglob("*.py"))
    texts = {*re.findall(r'(?:word\(|_group\(\s*|(?:_cell|about_last)\(Action\.\w+, )"([^"]+)"', source), *QUESTIONS}
    assert [text for text in texts - {"No"} if translator("es")(text) == text] == []
    for path in bedside().paths:
        board = bedside().board(path)
        assert {text for each in board.buttons for text in (each.label, each.vocalization) if text} <= set(
            board.translations("es")
        )
