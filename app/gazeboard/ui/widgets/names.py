"""Settings in a carer's words. Pass a table's value through `tr` when it is shown."""

from collections.abc import Iterable
from datetime import date

from gazeboard.access.method import AccessMethod, Layout, Trigger
from gazeboard.access.screen import CameraPosition
from gazeboard.access.thresholds import Thresholds
from gazeboard.access.waking import wake_pattern
from gazeboard.boards.navigation import Path
from gazeboard.gaze import Eyes
from gazeboard.profiles.profile import BoardTurn, Theme
from gazeboard.translation import for_carers, tr
from gazeboard.zones import Zone
from gazeboard_models import ShippedModel

LAYOUTS = {
    Layout.LEFT_RIGHT: for_carers("Left and right"),
    Layout.UP_DOWN: for_carers("Up and down"),
    Layout.FOUR: for_carers("Four zones"),
    Layout.EIGHT: for_carers("Eight zones"),
    Layout.GRID: for_carers("Full grid (after calibration)"),
    Layout.SCANNING: for_carers("Scanning, with one signal"),
}
TRIGGERS = {
    Trigger.DWELL: for_carers("Holding a look"),
    Trigger.BLINK: for_carers("A long blink"),
    Trigger.SWITCH: for_carers("A switch (Space or Enter)"),
}
EYES = {
    Eyes.BOTH: for_carers("Both eyes"),
    Eyes.LEFT: for_carers("Their left eye"),
    Eyes.RIGHT: for_carers("Their right eye"),
}
ZONES = {
    Zone.LEFT: for_carers("left"),
    Zone.RIGHT: for_carers("right"),
    Zone.UP: for_carers("up"),
    Zone.DOWN: for_carers("down"),
    Zone.UP_LEFT: for_carers("up to the left corner"),
    Zone.UP_RIGHT: for_carers("up to the right corner"),
    Zone.DOWN_LEFT: for_carers("down to the left corner"),
    Zone.DOWN_RIGHT: for_carers("down to the right corner"),
    Zone.UP_INNER_LEFT: for_carers("up and a little left"),
    Zone.UP_INNER_RIGHT: for_carers("up and a little right"),
    Zone.DOWN_INNER_LEFT: for_carers("down and a little left"),
    Zone.DOWN_INNER_RIGHT: for_carers("down and a little right"),
}
THEMES = {
    Theme.DARK: for_carers("Dark"),
    Theme.LIGHT: for_carers("Light"),
    Theme.YELLOW_ON_BLACK: for_carers("Yellow on black"),
}
BOARD_TURNS = {
    BoardTurn.UPRIGHT: for_carers("Upright"),
    BoardTurn.WITH_THE_HEAD: for_carers("Turns to match the head"),
    BoardTurn.CLOCKWISE: for_carers("Turned clockwise"),
    BoardTurn.ANTICLOCKWISE: for_carers("Turned anticlockwise"),
}
CAMERA_TURNS = {
    0: for_carers("Do not turn it"),
    1: for_carers("Turn it clockwise"),
    2: for_carers("Turn it upside down"),
    3: for_carers("Turn it anticlockwise"),
}
CAMERA_PLACES = {
    CameraPosition.ABOVE: for_carers("Above the screen"),
    CameraPosition.BELOW: for_carers("Below the screen"),
    CameraPosition.LEFT: for_carers("Left of the screen"),
    CameraPosition.RIGHT: for_carers("Right of the screen"),
}
MODELS = {
    ShippedModel.ADAPTED: for_carers("Adapted to real eyes"),
    ShippedModel.RENDERS_ONLY: for_carers("Trained on renders only"),
}


def direction(zone: Zone) -> str:
    return tr(ZONES[zone])


def signal(method: AccessMethod) -> str:
    """Follows "They choose by"."""
    if method.trigger is Trigger.BLINK:
        return tr("a long blink")
    if method.trigger is Trigger.SWITCH:
        return tr("pressing the switch")
    if method.scans and method.looks:
        return tr("looking {direction}").format(direction=direction(method.looks[0]))
    return tr("holding the look for {seconds:g} s").format(seconds=method.dwell_s)


def how_to_select(name: str, method: AccessMethod, path: Path) -> str:
    """A whole sentence."""
    if method.scans:
        wording = tr("{name} waits for it to light up, and chooses it by {signal}.")
        return wording.format(name=name, signal=signal(method))
    steps = (direction(zone) if zone else tr("waits for the menu") for zone in path)
    looks = f", {tr('back to the middle, then')} ".join(steps)
    return tr("{name} looks {looks}, and chooses by {signal}.").format(name=name, looks=looks, signal=signal(method))


def how_to_wake(method: AccessMethod) -> str:
    """Follows "They wake it by"."""
    if method.scans:
        return tr("{signal} three times").format(signal=signal(method))
    first, second, third = map(direction, wake_pattern(method))
    return tr("selecting {first}, {second}, then {third}").format(first=first, second=second, third=third)


def thresholds(of: Thresholds | None, directions: Iterable[Zone]) -> str:
    if of is None:
        return tr("Automatic")
    return ", ".join(f"{direction(zone)} {of.of(zone):g}°" for zone in directions)


def day(when: date) -> str:
    """In ISO order, which reads the same in every country."""
    return when.isoformat()
