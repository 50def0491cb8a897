"""The two checks' results: in words, as a one-page PDF, and as CSV."""

import csv
from collections.abc import Iterator
from datetime import datetime
from io import StringIO

from PySide6.QtGui import QPainter

from gazeboard.access.assessment import TRIALS, Assessment
from gazeboard.access.pointing import Thresholds
from gazeboard.access.yes_no import SIGNIFICANCE, YesNoResult
from gazeboard.gaze import Eyes
from gazeboard.ui.print.pdf_writer import PdfWriter
from gazeboard.ui.widgets import names, theme
from gazeboard.ui.widgets.plot import GazePlot
from gazeboard.zones import DIRECTIONS

CAUTION = "This is no test of capacity or consent, and it has had no clinical validation."
PLOT_KEY = "Each arrow is one look, in degrees from rest, and points the way that was asked for. Lines are thresholds."
_ARROWS = dict(zip(DIRECTIONS, "←→↑↓", strict=True))
_POORLY_SEEN = 0.6


def access_in_words(found: Assessment) -> str:
    blinks = f"Long blinks on request: {found.long_blinks} of {TRIALS}, and {found.unasked_blinks} unasked."
    seen = f"The eyes could be read {found.seen_share:.0%} of the time."
    if found.method is None:
        retry = " Mend the position and light, and try again." * (found.seen_share < _POORLY_SEEN)
        return (
            f"A webcam is not enough for this person today. {seen} {blinks}{retry} Consider a switch, a paper board "
            "with a partner, or an infrared eye tracker."
        )
    method = found.method
    looks = ", ".join(f"{zone} {method.thresholds.of(zone):g}°" for zone in method.movable)
    return (
        f"Recommended: {names.LAYOUTS[method.layout].lower()}, reading {names.EYES[found.eyes].lower()}, and choosing "
        f"by {names.signal(method)}.{f' Thresholds: {looks}.' * bool(looks)} {blinks} {seen}"
    )


def quiz_in_words(result: YesNoResult) -> str:
    unanswered = sum(answer.given is None for answer in result.answers)
    verdict = (
        "Better than chance."
        if result.is_reliable
        else "Not shown to be better than chance. Do not rely on these answers."
    )
    odds = f"{result.p_value:.3f}" if result.p_value >= 0.001 else "under 0.001"
    return (
        f"{verdict} {result.right} of {len(result.answers)} were right, and {unanswered} unanswered. Guessing does as "
        f"well with probability {odds} (exact one-sided binomial; a pass is under {SIGNIFICANCE:g})."
    )


def passes_table(found: Assessment) -> Iterator[list[str]]:
    yield ["Looks made", *DIRECTIONS]
    for eyes in Eyes:
        yield [names.EYES[eyes], *(f"{found.passes(zone, eyes)} of {TRIALS}" for zone in DIRECTIONS)]


def draw_looks(painter: QPainter, plot: GazePlot, found: Assessment, colours: theme.Colours) -> None:
    plot.draw_frame(
        painter, found.method.thresholds if found.method else Thresholds(), found.method.movable if found.method else ()
    )
    for trial in found.trials:
        if trial.eyes is found.eyes and trial.moved_deg:
            plot.draw_sign(
                painter, trial.moved_deg, _ARROWS[trial.direction], colours.text if trial.passed else colours.warning
            )


def as_pdf(name: str, found: Assessment | None, result: YesNoResult | None) -> bytes:
    sheet = PdfWriter("Gazeboard checks")
    with sheet.writing():
        sheet.heading("Gazeboard: access and yes/no checks", 24)
        sheet.paragraph(f"{name or 'Name: ____________________'}     {datetime.now():%d %B %Y, %H:%M}")
        sheet.line(CAUTION, bold=True)
        sheet.heading("Access check")
        sheet.paragraph(access_in_words(found) if found else "Not done.")
        if found:
            for number, cells in enumerate(passes_table(found)):
                sheet.line(*cells, bold=not number)
            draw_looks(
                sheet.painter, GazePlot(sheet.take(380).adjusted(130, 8, -130, -4), theme.PAPER), found, theme.PAPER
            )
            sheet.paragraph(PLOT_KEY)
        sheet.heading("Yes/no reliability")
        sheet.paragraph(quiz_in_words(result) if result else "Not done.")
        outcomes = {True: "right", False: "wrong"}
        marks = [
            f"{each.question}  {'no answer' if each.given is None else outcomes[each.given == each.expected]}"
            for each in (result.answers if result else ())
        ]
        for left, right in zip(marks[::2], marks[1::2], strict=True):
            sheet.line(left, right)
    return sheet.content


def as_csv(found: Assessment | None, result: YesNoResult | None) -> bytes:
    """It holds no text that a user typed, so no cell can be taken for a formula."""
    columns = ("check", "item", "eyes", "yaw_deg", "pitch_deg", "yes_zone", "expected", "given", "seconds", "passed")
    writer = csv.DictWriter(text := StringIO(), columns)
    writer.writeheader()
    words = {True: "yes", False: "no", None: ""}
    for trial in found.trials if found else ():
        angles = dict(zip(columns[3:5], (round(each, 2) for each in trial.moved_deg or ()), strict=False))
        writer.writerow(
            {"check": "look", "item": trial.direction, "eyes": trial.eyes, "passed": int(trial.passed), **angles}
        )
    if found:
        writer.writerow({"check": "long blinks", "item": "asked", "expected": TRIALS, "given": found.long_blinks})
        writer.writerow({"check": "long blinks", "item": "unasked", "expected": 0, "given": found.unasked_blinks})
    for each in result.answers if result else ():
        said = {
            "expected": words[each.expected],
            "given": words[each.given],
            "passed": int(each.given == each.expected),
        }
        writer.writerow(
            {"check": "yes/no", "item": each.question, "yes_zone": each.yes_zone, "seconds": each.seconds, **said}
        )
    return text.getvalue().encode("utf-8-sig")
