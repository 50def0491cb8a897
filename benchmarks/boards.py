"""Times opening, using, editing, saving and printing boards in the real window, for a set and one ten times larger."""

import json
import subprocess
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

import bench
from gazeboard.boards.board_set import BoardSet
from gazeboard.boards.cells import Action
from gazeboard.boards.packages import as_obz, read_boards
from gazeboard.boards.paths import opened_at
from gazeboard.engine.inputs import BoardsEdited
from gazeboard.paths import own_command
from gazeboard.text.language_model import language_model
from gazeboard.ui.print.board import paper_board
from gazeboard.ui.settings.editor import EditorPage
from gazeboard.ui.window import Window
from gazeboard.zones import Zone

_BUTTONS = 20


def generated(pages: int) -> BoardSet:
    """A tree of pages with 20 buttons and two pictures of their own each."""
    members, rng = {"manifest.json": b'{"root": "0.obf"}'}, np.random.default_rng(0)
    for page in range(pages):
        buttons: list[dict[str, object]] = [
            {"id": number, "label": f"word {page} {number}", "image_id": f"{page}-{number % 2}.png"}
            for number in range(_BUTTONS)
        ]
        for button, child in zip(buttons, range(10 * page + 1, min(10 * page + 11, pages)), strict=False):
            button["load_board"] = {"path": f"{child}.obf"}
        order = np.arange(_BUTTONS).reshape(4, 5).tolist()
        members[f"{page}.obf"] = json.dumps(
            {"name": f"Page {page}", "buttons": buttons, "grid": {"order": order}}
        ).encode()
        for number in range(2):
            Image.fromarray(rng.integers(256, size=(6, 6, 3), dtype=np.uint8)).resize(
                (300, 300), Image.Resampling.NEAREST
            ).save(file := BytesIO(), "PNG")
            members[f"{page}-{number}.png"] = file.getvalue()
    return BoardSet(members)


def time_set(window: Window, path: Path) -> None:
    session = window.session
    with bench.timed("  boards check"):
        subprocess.run(own_command("boards", "check", str(path)), check=True, capture_output=True)
    with bench.timed("  import and first save"):
        session.send(BoardsEdited(read_boards(path)[0]))
    with bench.timed("  open the profile"):
        session.open(session.people.file("benchmark"))
    for zone in (Zone.LEFT, Zone.LEFT, Zone.RIGHT):
        with bench.timed("  change page, drawn"):
            window.canvas.pressed.emit(zone)
            window.repaint()
    with bench.timed("  save a setting"):
        session.change(dwell_s=session.profile.dwell_s + 0.1)
    with bench.timed("  open the editor"):
        window.open_settings("boards")
        window.repaint()
    editor = window.settings.pages["boards"] if window.settings else None
    assert isinstance(editor, EditorPage)
    edits = {"relabel": lambda edit: edit.change(15, {"label": "New"}), "delete": lambda edit: edit.delete(16)}
    edits |= {
        "add": lambda edit: edit.add({"label": "More"}),
        "delete another": lambda edit: edit.delete(17),
        "add a page": lambda edit: edit.add_page("New"),
    }
    for title, change in edits.items():
        with bench.timed(f"  {title}, saved and drawn"):
            editor.edit(change)
            window.repaint()
    window.uncover()
    with bench.timed("  export"):
        as_obz(session.person.boards)
    with bench.timed("  PDF"):
        paper_board(session.person, "").as_pdf()


def time_prediction(window: Window, messages: int) -> None:
    session, rng, vocabulary = window.session, np.random.default_rng(0), language_model("en").vocabulary.written[1::7]
    session.person.words.history = [" ".join(rng.choice(vocabulary, 7)) for _ in range(messages)]
    session.save()
    with bench.timed(f"open a profile with {messages} messages"):
        session.open(session.people.file("benchmark"))
    boards = session.person.boards
    for zone in opened_at(boards, boards.root, "en", session.view.method.zones).path_to(
        lambda cell: cell.does(Action.SPELL)
    ):
        window.canvas.pressed.emit(zone)
    for zone in (Zone.UP, Zone.LEFT, Zone.RIGHT, Zone.DOWN, Zone.LEFT):
        with bench.timed("  a selection while writing, saved and drawn"):
            window.canvas.pressed.emit(zone)
            window.repaint()


def main() -> None:
    with bench.board() as window, TemporaryDirectory() as scratch:
        bench.pause(1)
        for messages in (200, 2000):
            time_prediction(window, messages)
        for pages in (100, 1000):
            (path := Path(scratch) / "set.obz").write_bytes(as_obz(generated(pages)))
            print(f"{pages} boards")
            time_set(window, path)


if __name__ == "__main__":
    main()
