"""What to mend about the camera's place and the light."""

from gazeboard.gaze import TOO_DARK, Validity
from gazeboard.tracking.live import TrackedFrame
from gazeboard.translation import for_carers

GOOD = for_carers("The position and the light are good.")
# These are set by hand, a little inside the range of scenes that the network was trained on.
_BACKLIT_RATIO = 1.7  # of the picture's grey level to the face's
_FEWEST_SPACING_PX = 42
_NEAREST_MM = 300
_FARTHEST_MM = 1000
_GLARE_LEVEL = 250
_GLARE_SHARE = 0.04
_BELOW_DEG = 20.0
_ABOVE_DEG = -25.0
_ASIDE_DEG = 22.0


def advise(tracked: TrackedFrame) -> list[str]:
    gaze, light = tracked.gaze, tracked.gaze.light or 0
    dark = for_carers("Too dark. Put a lamp behind or beside the screen.")
    if gaze.validity is Validity.NO_PICTURE:
        return [for_carers("The picture is frozen or black. Is the lens covered?")]
    if tracked.face_box is None:
        no_face = for_carers("No face found. Point the camera at it, or click on it in the picture.")
        return [dark if light < TOO_DARK else no_face]
    (yaw_deg, pitch_deg, _), distance_mm = gaze.head.angles_deg, gaze.head.distance_mm
    is_backlit = tracked.picture[::16, ::16].mean() > _BACKLIT_RATIO * light and light < 2.2 * TOO_DARK
    has_glare = any((crop > _GLARE_LEVEL).mean() > _GLARE_SHARE for crop in tracked.crops)
    is_far = tracked.face_box.spacing_px < _FEWEST_SPACING_PX or distance_mm > _FARTHEST_MM
    checks = {
        for_carers("Backlit. Draw the curtain, or move the lamp from behind the head."): is_backlit,
        dark: light < TOO_DARK and not is_backlit,
        for_carers("Too far. Bring the screen to about 60 cm."): is_far,
        for_carers("Too near. Move the screen back to about 60 cm."): distance_mm < _NEAREST_MM,
        for_carers("Glare on the eyes or glasses. Tilt the screen, or move the lamp."): has_glare,
        for_carers("Raise the camera: it is looking up at the face."): pitch_deg > _BELOW_DEG,
        for_carers("Lower the camera: it is looking down on the face."): pitch_deg < _ABOVE_DEG,
        for_carers("Move the screen round to where the face points."): abs(yaw_deg) > _ASIDE_DEG,
        for_carers("The eyes are unclear. Clean the lens, or choose one eye."): gaze.validity is Validity.UNSURE,
    }
    return [advice for advice, applies in checks.items() if applies]
