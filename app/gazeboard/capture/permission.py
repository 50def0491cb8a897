"""macOS's permission to use the camera. OpenCV shows the prompt, but fails at once without waiting for the answer."""

import sys
import time
from importlib import import_module

from gazeboard.errors import UserError
from gazeboard.translation import tr

# Values of AVAuthorizationStatus.
_NOT_ANSWERED = 0
_ALLOWED = 3
_POLL_S = 0.2


def require_permission() -> None:
    status = _ask()
    if status == _NOT_ANSWERED:
        raise UserError(tr("macOS is asking whether Gazeboard may use the camera. Choose Allow."))
    if status != _ALLOWED:
        raise UserError(tr("macOS blocks the camera. Allow it in System Settings, Privacy & Security, Camera."))


def wait_for_answer(patience_s: float) -> None:
    deadline_s = time.monotonic() + patience_s
    while _ask() == _NOT_ANSWERED and time.monotonic() < deadline_s:
        time.sleep(_POLL_S)


def _ask() -> int:
    """Shows the prompt if it has never been answered. macOS shows only one, however often it is asked."""
    if sys.platform == "darwin":
        framework = import_module("AVFoundation")
        device, video = framework.AVCaptureDevice, framework.AVMediaTypeVideo
        status = int(device.authorizationStatusForMediaType_(video))
        if status == _NOT_ANSWERED:
            device.requestAccessForMediaType_completionHandler_(video, lambda _: None)
        return status
    return _ALLOWED
