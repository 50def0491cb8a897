"""`gazeboard demo`."""

from gazeboard.commands.board import open_window
from gazeboard.commands.options import Camera, Video


def demo(camera: Camera = None, video: Video = None) -> None:
    """The board with no calibration and nothing stored."""
    open_window(camera, video, None, None, is_demo=True)
