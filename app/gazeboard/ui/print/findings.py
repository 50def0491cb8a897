"""What the checks found, in plain words and as a plot. The screen and the printed report share these."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gazeboard.access.assessment import TRIALS, Assessment
from gazeboard.access.yes_no import SIGNIFICANCE, YesNoResult
from gazeboard.profiles.checks import Check, declines
from gazeboard.translation import tr
from gazeboard.ui.widgets import names
from gazeboard.ui.widgets.plot import GazePlot
from gazeboard.ui.widgets.theme import Colours
from gazeboard.zones import DIRECTIONS

_ARROWS = dict(zip(DIRECTIONS, "←→↑↓", strict=True))
_POORLY_SEEN = 0.6  # a judgement: below this share of frames, the camera is a likelier cause than the eyes
_SMALLEST_P_SHOWN = 0.001


@dataclass(frozen=True)
class Findings:
    """One sitting's results, and the person's dated ones."""

    assessment: Assessment | None = None
    yes_no: YesNoResult | None = None
    is_simulated: bool = False
    history: tuple[Check, ...] = ()
    staff_language: str = "en"


def caution() -> str:
    return tr("This is no test of capacity or consent, and it has had no clinical validation.")


def simulated_warning() -> str:
    return tr("SIMULATED: these results come from the pointer or the simulated patient, not from a person's eyes.")


def plot_key() -> str:
    return tr(
        "Each arrow is one look, in degrees from rest, and points the way that was asked for. Lines are thresholds."
    )


def access_in_words(found: Assessment) -> str:
    sentences = []
    if method := found.method:
        wording = tr("Recommended: {layout}, reading {eyes}, and choosing by {signal}.")
        layout, eyes = tr(names.LAYOUTS[method.layout]).lower(), tr(names.EYES[found.eyes]).lower()
        sentences.append(wording.format(layout=layout, eyes=eyes, signal=names.signal(method)))
        if method.movable:
            thresholds = names.thresholds(found.thresholds, method.movable)
            sentences.append(tr("Thresholds: {thresholds}.").format(thresholds=thresholds))
        if method.looks_past_screen:
            sentences.append(tr("A look far past the edge of the screen should count."))
    else:
        sentences.append(tr("A webcam is not enough for this person today."))
        sentences.append(tr("Consider a switch, a paper board with a partner, or an infrared eye tracker."))
    wording = tr("They made {made} of {asked} long blinks when asked, and {unasked} unasked.")
    sentences.append(wording.format(made=found.long_blinks, asked=TRIALS, unasked=found.unasked_blinks))
    sentences.append(tr("The eyes could be read {share:.0%} of the time.").format(share=found.seen_share))
    if found.seen_share < _POORLY_SEEN:
        sentences.append(tr("Improve the camera's position and the light, and try again."))
    return " ".join(sentences)


def yes_no_in_words(result: YesNoResult) -> str:
    if result.is_reliable:
        wording = tr("Their yes and no were reliable today: {right} of {asked} answers were correct.")
    else:
        wording = tr("Do not rely on their yes and no today: {right} of {asked} answers were correct.")
    sentences = [wording.format(right=result.right, asked=len(result.answers))]
    answered = len(result.given)
    if unanswered := len(result.answers) - answered:
        sentences.append(tr("Questions with no answer: {count}.").format(count=unanswered))
    if side := result.side_bias:
        wording = tr("There is a side bias: {count} of their {answered} answers were the same look, {side}.")
        sentences.append(wording.format(count=side[1], answered=answered, side=names.direction(side[0])))
        sentences.append(tr("Check that they can see and reach the other side, or try another access method."))
    if habit := result.answer_bias:
        wording = tr("They favoured one word: {count} of their {answered} answers were “{word}”, wherever it lay.")
        sentences.append(wording.format(count=habit[1], answered=answered, word=tr("Yes") if habit[0] else tr("No")))
    return " ".join(sentences)


def yes_no_statistics(result: YesNoResult) -> str:
    wording = tr(
        "Someone who guessed would do this well with p {p} (exact one-sided binomial test). A pass is p < {limit:g}."
    )
    p = f"= {result.p_value:.3f}" if result.p_value >= _SMALLEST_P_SHOWN else f"< {_SMALLEST_P_SHOWN:g}"
    return wording.format(p=p, limit=SIGNIFICANCE)


def decline_in_words(checks: Sequence[Check]) -> str:
    """Empty unless the latest check shows one."""
    wording = tr("Looking {direction} has shrunk from {before:.1f}° to {now:.1f}°.")
    sentences = [
        wording.format(direction=names.direction(direction), before=before_deg, now=max(now_deg, 0))
        for direction, (before_deg, now_deg) in declines(checks).items()
    ]
    advice = tr("Check the camera's position and repeat the check. If it stays so, practise another access method now.")
    return " ".join([*sentences, advice]) if sentences else ""


def draw_looks(painter: QPainter, box: QRectF, found: Assessment, colours: Colours) -> None:
    plot, method = GazePlot(box, colours), found.method
    plot.draw_frame(painter, found.thresholds, method.movable if method else ())
    for trial in found.trials:
        if trial.eyes is found.eyes and trial.moved_deg:
            colour = colours.text if trial.passed else colours.warning
            plot.draw_sign(painter, trial.moved_deg, _ARROWS[trial.direction], colour)
