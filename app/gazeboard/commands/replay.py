"""`gazeboard replay`."""

from pathlib import Path

from gazeboard.commands.options import Model
from gazeboard_models import ShippedModel


def replay(video: Path, model: Model = None) -> None:
    """Print what the board would do on a recording, as lines of JSON."""
    from gazeboard.capture import recordings
    from gazeboard.tracking.gaze.network import open_for_tracking

    frames, network = recordings.video(video), open_for_tracking(model or ShippedModel.ADAPTED.path)
    from gazeboard.runtime.replay import json_lines, replay

    for line in json_lines(replay(frames, network)):
        print(line, flush=True)
