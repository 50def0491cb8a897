from dataclasses import replace
from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor, QImage

from gazeboard.access.method import AccessMethod, Layout
from gazeboard.access.targets import layout_of
from gazeboard.boards.board_set import bedside
from gazeboard.boards.cells import Action, Cell, Media, Role
from gazeboard.boards.editing import Edit
from gazeboard.engine.inputs import QuestionAsked
from gazeboard.engine.view import View
from gazeboard.ui.board.canvas import Canvas
from gazeboard.ui.widgets import theme
from gazeboard.ui.widgets.members import contents
from gazeboard.ui.widgets.shapes import outline, paint_for
from gazeboard.ui.widgets.text import Align, balanced, fitted, missing_font, subtitle
from gazeboard.ui.widgets.tile import Style, Tile, set_alike
from gazeboard.zones import Zone
from helpers import METHODS, Hand, is_cell

MAGENTA = (255, 0, 255)
# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
SIGHT = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@pytest.fixture
def canvas(qtbot):
    canvas = Canvas()
    qtbot.addWidget(canvas)
    canvas.resize(1366, 730)
    return canvas


def pixels_of(pixmap):
    image = pixmap.toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3]


def drawn(canvas, view):
    canvas.show_view(view)
    return pixels_of(canvas.grab())


def within(pixels, rect):
    height, width = pixels.shape[:2]
    return pixels[
        round(rect.top * height) : round(rect.bottom * height), round(rect.left * width) : round(rect.right * width)
    ]


def photo(label):
    Image.new("RGB", (300, 400), MAGENTA).save(content := BytesIO(), "PNG")
    return Cell(label, picture=Media("magenta", content.getvalue))


def linear(colour):
    values = np.array(QColor(colour).getRgbF()[:3])
    return np.where(values < 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def contrast(first, second):
    darker, lighter = sorted(linear(each) @ (0.2126, 0.7152, 0.0722) + 0.05 for each in (first, second))
    return lighter / darker


@pytest.mark.parametrize("colours", [*theme.THEMES.values(), theme.PAPER], ids=[*theme.THEMES, "paper"])
def test_every_label_has_seven_to_one_contrast_whatever_colour_a_board_asks_for(colours):
    cells = [Cell("", role=role) for role in Role] + [Cell("", colour=each) for each in ("white", "black", "yellow")]
    for cell in cells:
        paint = paint_for(cell, colours)
        assert contrast(paint.text, paint.fill) >= 7, cell


@pytest.mark.parametrize("sight", SIGHT)
@pytest.mark.parametrize("name", theme.THEMES)
def test_yes_no_and_urgent_stay_apart_in_colour_blindness(name, sight):
    def seen(role):
        paint = theme.THEMES[name].paint(role)
        return np.concatenate(
            [np.clip(SIGHT[sight] @ linear(each), 0, 1) ** (1 / 2.2) for each in (paint.fill, paint.edge)]
        )

    for first, second in combinations((Role.YES, Role.NO, Role.URGENT, Role.WORD), 2):
        assert np.linalg.norm(seen(first) - seen(second)) > 0.25, (first, second)


def test_each_role_has_its_own_shape():
    outlines = [outline(QRectF(0, 0, 300, 400), role) for role in Role]
    assert all(first != second for first, second in combinations(outlines, 2))


def test_a_photo_fills_its_tile(canvas):
    view = View(cells={Zone.LEFT: photo("Mum")})
    tile = within(drawn(canvas, view), layout_of(view.method).tiles[Zone.LEFT])
    assert (tile == MAGENTA).all(axis=2).mean() > 0.7


@pytest.mark.parametrize("side", [Zone.LEFT, Zone.RIGHT])
def test_a_photo_deep_in_a_group_shows_on_the_side_where_it_will_come(canvas, side):
    other = Zone.RIGHT if side is Zone.LEFT else Zone.LEFT
    nested = Cell("Tea, Mum", group=(Cell("Tea"), photo("Mum")))
    view = View(
        cells={Zone.UP: Cell("…", group=(nested, Cell("Bed")))}, previews={Zone.UP: {side: nested, other: Cell("Bed")}}
    )
    tile = within(drawn(canvas, view), layout_of(view.method).tiles[Zone.UP])
    columns = np.nonzero((tile == MAGENTA).all(axis=2))[1]
    assert len(columns) > 40 * 40
    assert ((columns < tile.shape[1] / 2) == (side is Zone.LEFT)).all()


@pytest.mark.parametrize("page", ["mine.obf", "family.obf"])
@pytest.mark.parametrize("name", ["left and right", "up and down", "four zones", "eight zones", "scan by switch"])
def test_a_family_photo_can_be_followed_from_the_first_page(canvas, name, page):
    edit = Edit(bedside(), page, "en")
    edit.attach(edit.add({"label": "Mum"}), "images", photo("Mum").picture.read(), "image/png")
    person = Hand(boards=edit.boards, **METHODS[name])
    for _ in person.navigator.path_to(is_cell("Mum")):
        pixels, tiles = drawn(canvas, person.view), layout_of(person.view.method).tiles
        is_photo = (np.abs(pixels.astype(int) - MAGENTA) < (130, 30, 130)).all(axis=2)  # scanning fades the unlit tiles
        shown = {zone: within(is_photo, tiles[zone]).sum() for zone in person.view.cells}
        (zone,) = [zone for zone, area_px in shown.items() if area_px > 20 * 20]
        person.choose(zone)
    assert person.spoken == ["Mum"]


@pytest.mark.parametrize("name", METHODS)
def test_the_first_page_shows_where_the_call_for_help_is(qapp, name):
    person = Hand(**METHODS[name])
    zone = person.navigator.path_to(is_cell(Action.CALL))[0]
    members = person.view.previews[zone].values()
    assert any(
        item.does(Action.CALL) for cell in members for each in contents(cell) for item in (each, *each.highlights)
    )


@pytest.mark.parametrize(
    "words",
    [{"message": "Yes."}, {"message": "My mask leaked. " * 40}, {"draft": "my mask leaked " * 40, "is_spelling": True}],
    ids=["short", "long message", "long draft"],
)
@pytest.mark.parametrize("layout", Layout)
def test_the_map_shows_every_choice(canvas, layout, words):
    method = AccessMethod(layout)
    cells = {zone: Cell("Tea") for zone in method.zones}
    view, centre = View(method, cells, **words), layout_of(method).centre
    before = within(drawn(canvas, view), centre)
    for zone in method.zones:
        assert (within(drawn(canvas, replace(view, cells=cells | {zone: Cell("Bed")})), centre) != before).any(), zone


def test_the_map_shows_the_last_choice_of_a_crowded_group(canvas):
    view = Hand().send(QuestionAsked("Which drink?", ("Tea", "Coffee", "Water", "Orange juice"))).view
    *others, call = view.cells[Zone.DOWN].group
    changed = replace(view.cells[Zone.DOWN], group=(*others, replace(call, label="Bed", icon="mdi6.bed")))
    views = view, replace(view, cells={**view.cells, Zone.DOWN: changed})
    first, second = (within(drawn(canvas, each), layout_of(view.method).centre) for each in views)
    assert (first != second).any()


def test_when_scanning_the_lit_choice_never_looks_like_the_message(canvas):
    view = replace(Hand(layout="scanning").view, message="No.")
    centre = layout_of(view.method).centre
    yes_lit, no_lit = (within(drawn(canvas, replace(view, pointed=zone)), centre) for zone in (Zone.LEFT, Zone.RIGHT))
    other_message = within(drawn(canvas, replace(view, message="Wait.", pointed=Zone.LEFT)), centre)
    message_rows = np.nonzero((yes_lit != other_message).any(axis=2))[0]
    choice_rows = np.nonzero((yes_lit != no_lit).any(axis=2))[0]
    # The message is on a light bubble, and the choices are a row of dark tiles that lies clear of it.
    assert choice_rows.min() > message_rows.max() + 5
    lightness = [(yes_lit[rows.min() : rows.max()] > 225).all(axis=2).sum() for rows in (message_rows, choice_rows)]
    assert lightness[0] > 3 * lightness[1]


@pytest.mark.parametrize("words", [20, 100, 600])
def test_the_end_of_a_long_draft_stays_in_sight(canvas, words):
    start = "my mask leaked " * (words // 3)
    views = [
        View(cells={Zone.UP: Cell("a")}, draft=start + end, cursor=len(start) + 3, is_spelling=True)
        for end in ("and", "but")
    ]
    assert (drawn(canvas, views[0]) != drawn(canvas, views[1])).any()


def test_a_draft_of_400_characters_is_shown_from_its_start(canvas):
    drafts = [start + " my mask leaked" * 26 for start in ("and", "but")]
    first, second = (
        View(cells={Zone.UP: Cell("a")}, draft=each, cursor=len(each), is_spelling=True) for each in drafts
    )
    assert (drawn(canvas, first) != drawn(canvas, second)).any()


def test_subtitles_give_every_word_in_order_and_at_full_size(qapp):
    text, room = "I do not want the morphine tonight, because it makes me too sleepy to talk to you.", QSizeF(380, 88)
    parts = list(dict.fromkeys(subtitle(text, position, room, 36) for position in range(len(text) + 40)))
    assert "".join(part.text for part in parts).replace("……", " ") == text
    assert len(parts) > 1
    assert all(part.size_px == 36 and part.fits(room) for part in parts)


@pytest.mark.parametrize("name", ["four zones", "eight zones", "up and down"])
def test_a_long_message_goes_by_in_parts_over_the_whole_map_and_then_stands_whole(canvas, name):
    home, start = Hand(**METHODS[name]).view, "My mask leaked all night, and I could not sleep. " * 5
    said, other_end = (replace(home, message=start + end) for end in ("Please help.", "Do not worry."))
    centre = layout_of(home.method).centre

    def first_and_last(view):
        canvas.show_view(home)
        first = within(drawn(canvas, view), centre)
        while canvas.subtitle_clock.isActive():
            canvas.subtitle_clock.timeout.emit()
        return first, within(drawn(canvas, view), centre)

    (first, last), (other_first, other_last) = first_and_last(said), first_and_last(other_end)
    assert (first == other_first).all()
    assert (last != other_last).any()
    for zone in home.cells:
        assert (first_and_last(replace(said, cells={**home.cells, zone: Cell("Bed")}))[0] != first).any(), zone


def test_tiles_of_one_size_are_set_alike_unless_one_label_is_very_long(qapp):
    def sizes_px(*labels):
        style = Style(theme.PAPER, 117)
        tiles = [Tile(QRectF(0, 0, 257, 142), Cell(label, "mdi6.bed"), style) for label in labels]
        set_alike(tiles, style)
        return {tile.caption.lines[0].size_px for tile in tiles}

    assert len(sizes_px("Itch") | sizes_px("Mouth care")) == 2
    assert len(sizes_px("Itch", "Mouth care")) == 1
    assert sizes_px("Itch") < sizes_px("Itch", "Please could you turn me on to my left side, and then go")


@pytest.mark.parametrize("name", METHODS)
def test_repainting_only_what_changed_leaves_nothing_behind(canvas, qtbot, name):
    view = replace(Hand(**METHODS[name]).view, message="Yes.")
    with qtbot.waitExposed(canvas):
        canvas.show()
    for zone in (*list(view.cells)[:3], None):
        for progress in (0.0, 0.9, 0.4) if zone else (0.0,):
            canvas.show_view(replace(view, pointed=zone, progress=progress))
            qtbot.wait(1)
        on_screen = pixels_of(canvas.screen().grabWindow(canvas.winId()))
        assert (
            np.abs(on_screen.astype(int) - pixels_of(canvas.grab())[: len(on_screen), : on_screen.shape[1]]).max() < 40
        )


def test_arabic_starts_from_the_right_and_its_letters_join(qapp):
    block = fitted("لا أستطيع التنفس", QSizeF(600, 60), 40)
    line = (layout := block.lay_out()).lineAt(0)
    assert line.cursorToX(0)[0] > line.cursorToX(len(layout.text()))[0]
    assert block.placed_in(QRectF(0, 0, 600, 60), Align.AlignLeft).right() == pytest.approx(600)
    assert fitted("سسس", QSizeF(600, 60), 40).width < 2.7 * fitted("س", QSizeF(600, 60), 40).width


def test_a_missing_font_is_named_on_the_board(canvas):
    unknown = "\U00018b00"  # Khitan, which no system ships
    assert missing_font("Sí, так, نعم") == ""
    assert "fonts.google.com/noto" in missing_font(unknown)
    under_centre, cells = slice(470, 505), {Zone.UP: Cell("Tea")}
    plain = drawn(canvas, View(cells=cells, message="Yes"))[under_centre]
    assert (drawn(canvas, View(cells=cells, message=unknown))[under_centre] != plain).any()


def test_balancing_leaves_no_word_alone_on_a_line(qapp):
    block = fitted("a b c d e f g h i j k l m", QSizeF(150, 60), 21)
    layout = balanced(block).lay_out()
    assert (balanced(block).height, layout.lineCount()) == (block.height, 2)
    assert abs(layout.lineAt(0).textLength() - layout.lineAt(1).textLength()) <= 3


def test_a_long_text_is_shown_whole_at_one_of_a_few_sizes(qapp):
    blocks = [fitted("my mask leaked " * count, QSizeF(400, 87), 48) for count in range(1, 19)]
    assert all(block.is_whole and block.fits(QSizeF(400, 87)) for block in blocks)
    assert len({block.size_px for block in blocks}) <= 7
