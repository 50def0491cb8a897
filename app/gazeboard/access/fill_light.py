"""At night the screen may be the only light, so its background glows as brightly as tracking needs and no more."""

from gazeboard.gaze import TOO_DARK, GazeSample, Validity

# A face's grey level, well clear of too dark.
_AMPLE = 75.0
# Slowly, so that the camera's own exposure keeps up and nobody is startled.
_RISE_S = 4.0
_FALL_S = 30.0


class FillLight:
    def __init__(self) -> None:
        self.level = 0.0
        """From 0, the theme's own background, to 1."""
        self.has_light_to_spare = True

    def update(self, gaze: GazeSample, step_s: float) -> None:
        if gaze.light is None:
            return
        if gaze.light < TOO_DARK:
            self.level, self.has_light_to_spare = min(self.level + step_s / _RISE_S, 1.0), False
        elif gaze.light > _AMPLE and gaze.validity is not Validity.NO_PICTURE:
            self.level = max(self.level - step_s / _FALL_S, 0.0)
            self.has_light_to_spare |= self.level == 0
