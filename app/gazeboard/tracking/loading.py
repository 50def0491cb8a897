"""Loads the tracker, and says why if it cannot. Its libraries take most of a second, so they are imported on demand."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from gazeboard.errors import UserError
from gazeboard.translation import tr
from gazeboard_models import ShippedModel

if TYPE_CHECKING:
    from gazeboard.tracking.gaze.network import GazeNetwork
    from gazeboard.tracking.tracker import Tracker

_LONGEST_CAUSE = 200  # characters, which is about what the strip can show


def load_tracker(model: Path) -> tuple["Tracker", str]:
    """With `open_network`'s warning. Any failure is a `UserError` that names its cause."""
    try:
        from gazeboard.tracking.tracker import Tracker

        network, warning = open_network(model)
        return Tracker(network), warning
    except UserError:
        raise
    except Exception as error:
        raise UserError(_in_words(error)) from error


def open_network(model: Path) -> tuple["GazeNetwork", str]:
    """That model, or else a shipped one with a warning that says so."""
    from gazeboard.tracking.gaze.network import open_for_tracking

    for path in (model, *(shipped.path for shipped in ShippedModel)):
        try:
            network = open_for_tracking(path)
        except UserError:
            continue
        return network, "" if path == model else tr("This profile's gaze model will not open. Another is in use.")
    raise UserError(tr("No gaze model will open. Install Gazeboard again."))


def _in_words(error: Exception) -> str:
    """The error's own text can be shown here, since nothing that the patient said is involved."""
    cause = " ".join(f"{type(error).__name__}: {error}".split())[:_LONGEST_CAUSE]
    if sys.platform == "win32" and isinstance(error, ImportError) and "DLL" in cause:
        advice = tr("Eye tracking cannot start. Install Microsoft's Visual C++ Redistributable. ({cause})")
    else:
        advice = tr("Eye tracking cannot start. Install Gazeboard again. ({cause})")
    return advice.format(cause=cause)
