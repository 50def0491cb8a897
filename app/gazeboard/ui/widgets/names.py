"""Settings in a carer's words."""

from gazeboard.access.method import AccessMethod, Layout, Trigger
from gazeboard.access.screen import CameraPosition
from gazeboard.access.waking import wake_pattern
from gazeboard.boards.navigation import Path
from gazeboard.gaze import Eyes
from gazeboard.profiles.profile import BoardTurn, Theme
from gazeboard_models import ShippedModel

LAYOUTS = {
    Layout.LEFT_RIGHT: "Left and right",
    Layout.UP_DOWN: "Up and down",
    Layout.FOUR: "Four zones",
    Layout.EIGHT: "Eight zones",
    Layout.GRID: "Full grid (after calibration)",
    Layout.SCANNING: "Scanning, with one signal",
}
TRIGGERS = {Trigger.DWELL: "Holding a look", Trigger.BLINK: "A long blink", Trigger.SWITCH: "A switch (Space or Enter)"}
EYES = {Eyes.BOTH: "Both eyes", Eyes.LEFT: "Their left eye", Eyes.RIGHT: "Their right eye"}
THEMES = {Theme.DARK: "Dark", Theme.LIGHT: "Light", Theme.YELLOW_ON_BLACK: "Yellow on black"}
BOARD_TURNS = {
    BoardTurn.UPRIGHT: "Upright",
    BoardTurn.WITH_THE_HEAD: "Turns to match the head",
    BoardTurn.CLOCKWISE: "Turned clockwise",
    BoardTurn.ANTICLOCKWISE: "Turned anticlockwise",
}
CAMERA_TURNS = {0: "As it comes", 1: "Turn it clockwise", 2: "Turn it upside down", 3: "Turn it anticlockwise"}
CAMERA_PLACES = {
    place: f"{place.capitalize()}{' of' * (place in ('left', 'right'))} the screen" for place in CameraPosition
}
MODELS = {
    ShippedModel.ADAPTED: "Adapted to real eyes (non-commercial use only)",
    ShippedModel.RENDERS_ONLY: "Trained on renders only (any use)",
}


def signal(method: AccessMethod) -> str:
    if method.trigger is Trigger.DWELL:
        return (
            f"looking {method.looks[0]}"
            if method.scans and method.looks
            else f"holding the look for {method.dwell_s:g} s"
        )
    return "a long blink" if method.trigger is Trigger.BLINK else "pressing the switch"


def how_to_select(method: AccessMethod, path: Path) -> str:
    if method.scans:
        return f"waits for it to light up, and chooses it by {signal(method)}"
    looks = ", back to the middle, then ".join(zone or "waits" for zone in path)
    return f"looks {looks}, and chooses by {signal(method)}"


def how_to_wake(method: AccessMethod) -> str:
    if method.scans:
        return f"{signal(method)} three times"
    return "selecting {}, {}, then {}".format(*wake_pattern(method))
