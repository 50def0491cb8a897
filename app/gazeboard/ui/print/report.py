"""The checks' results on paper, and as CSV."""

import csv
from collections.abc import Iterator, Sequence
from datetime import date
from io import StringIO

from PySide6.QtCore import QSize

from gazeboard.access.assessment import TRIALS, Assessment
from gazeboard.access.yes_no import Answer
from gazeboard.gaze import Eyes
from gazeboard.profiles.checks import Check
from gazeboard.text.languages import translator
from gazeboard.translation import tr
from gazeboard.ui.print import findings
from gazeboard.ui.print.findings import Findings
from gazeboard.ui.print.printout import Printout, box, grid
from gazeboard.ui.widgets import names
from gazeboard.ui.widgets.theme import PAPER
from gazeboard.ui.widgets.trend import draw_trend
from gazeboard.zones import DIRECTIONS

_LOOKS_SIZE = QSize(420, 320)
_TREND_SIZE = QSize(680, 380)
_PLOT_TEXT_PX = 13
_COLUMNS = ("check", "item", "eyes", "yaw_deg", "pitch_deg", "yes_zone", "expected", "given", "seconds", "passed")


def report(name: str, found: Findings) -> Printout:
    """This sitting on one page, and the earlier ones on the next."""
    printout = Printout(tr("Gazeboard checks"))
    printout.heading(tr("Gazeboard: access and yes/no checks"), 24)
    printout.paragraph(f"{name or tr('Name:') + ' ' + '_' * 30}, {names.day(date.today())}")
    if found.is_simulated:
        printout.heading(findings.simulated_warning())
    printout.paragraph(findings.caution(), bold=True)
    if assessment := found.assessment:
        printout.heading(tr("Access check"))
        printout.paragraph(findings.access_in_words(assessment))
        printout.table(_passes(assessment), has_headings=True)
        plot = printout.picture(
            _LOOKS_SIZE, lambda painter, place: findings.draw_looks(painter, place, assessment, PAPER)
        )
        printout.add(grid([[box(plot, 100)]]))
        printout.paragraph(findings.plot_key())
    if result := found.yes_no:
        printout.heading(tr("Yes/no check"))
        printout.paragraph(findings.yes_no_in_words(result), bold=True)
        printout.paragraph(findings.yes_no_statistics(result))
        marked = [(translator(found.staff_language)(each.question), _mark(each)) for each in result.answers]
        printout.table((*left, *right) for left, right in zip(marked[::2], marked[1::2], strict=True))
    if found.history:
        if found.assessment or found.yes_no:
            printout.new_page()
        _add_history(printout, found.history)
    return printout


def as_csv(found: Findings) -> bytes:
    """It holds no text that a user typed, so no cell can be taken for a formula."""
    text = StringIO()
    writer = csv.DictWriter(text, (*_COLUMNS, "date", "value_deg", "simulated"))
    writer.writeheader()
    today = {"date": date.today(), "simulated": int(found.is_simulated)}
    writer.writerows(row | today for row in _sitting_rows(found))
    writer.writerows(row | {"date": each.day, "simulated": 0} for each in found.history for row in _kept_rows(each))
    return text.getvalue().encode("utf-8-sig")


def _passes(assessment: Assessment) -> Iterator[list[str]]:
    yield [tr("Looks made"), *map(names.direction, DIRECTIONS)]
    for eyes in Eyes:
        yield [tr(names.EYES[eyes]), *(f"{assessment.passes(zone, eyes)} / {TRIALS}" for zone in DIRECTIONS)]


def _mark(answer: Answer) -> str:
    if answer.given is None:
        return tr("no answer")
    return tr("correct") if answer.given == answer.expected else tr("wrong")


def _add_history(printout: Printout, checks: Sequence[Check]) -> None:
    def degrees(value_deg: float | None) -> str:
        return "" if value_deg is None else f"{value_deg:.1f}°"

    printout.heading(tr("Over the weeks"))
    printout.paragraph(findings.decline_in_words(checks), bold=True)
    plot = printout.picture(
        _TREND_SIZE, lambda painter, place: draw_trend(painter, place, checks, PAPER, _PLOT_TEXT_PX)
    )
    printout.add(grid([[box(plot, 100)]]))
    headings = [tr("Date"), *map(names.direction, DIRECTIONS), tr("Unsteadiness"), tr("Correct answers")]
    rows = [
        [
            names.day(check.day),
            *(degrees(check.reach_deg.get(zone)) for zone in DIRECTIONS),
            degrees(check.noise_deg),
            f"{check.right} / {check.asked}" if check.asked else "",
        ]
        for check in checks
    ]
    printout.table([headings, *rows], has_headings=True)


def _sitting_rows(found: Findings) -> Iterator[dict[str, object]]:
    if assessment := found.assessment:
        for trial in assessment.trials:
            row: dict[str, object] = {"check": "look", "item": trial.direction, "eyes": trial.eyes}
            if trial.moved_deg:
                row |= {"yaw_deg": round(trial.moved_deg[0], 2), "pitch_deg": round(trial.moved_deg[1], 2)}
            yield row | {"passed": int(trial.passed)}
        yield {"check": "long blinks", "item": "asked", "expected": TRIALS, "given": assessment.long_blinks}
        yield {"check": "long blinks", "item": "unasked", "expected": 0, "given": assessment.unasked_blinks}
    words = {True: "yes", False: "no", None: ""}
    for answer in found.yes_no.answers if found.yes_no else ():
        yield {
            "check": "yes/no",
            "item": answer.question,
            "yes_zone": answer.yes_zone,
            "expected": words[answer.expected],
            "given": words[answer.given],
            "seconds": answer.seconds,
            "passed": int(answer.given == answer.expected),
        }


def _kept_rows(check: Check) -> Iterator[dict[str, object]]:
    for direction, reach_deg in check.reach_deg.items():
        yield {"check": "reach", "item": direction, "value_deg": round(reach_deg, 2)}
    if check.noise_deg is not None:
        yield {"check": "unsteadiness", "value_deg": round(check.noise_deg, 2)}
    if check.asked:
        yield {"check": "yes/no score", "expected": check.asked, "given": check.right}
