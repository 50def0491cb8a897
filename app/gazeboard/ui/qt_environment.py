"""What must be put right before Qt starts."""

import os


def forget_opencvs_qt() -> None:
    """On import, OpenCV points Qt at the plugins and fonts of its own copy of Qt 5."""
    for name in ("QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR"):
        if "cv2" in os.environ.get(name, ""):
            del os.environ[name]
