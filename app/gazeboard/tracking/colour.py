"""Sees through reflections in spectacles, which their coatings tint green, blue or violet. Skin is redder."""

import cv2
import numpy as np

from gazeboard.arrays import Picture

# Blue, green and red. Red alone hides reflections best, but cameras compress it far more than brightness.
# Chosen on the development videos.
_GREY_WEIGHTS = np.array([[0.0, 0.3, 0.7]], np.float32)


def to_grey(picture: Picture) -> Picture:
    return np.asarray(cv2.transform(picture, _GREY_WEIGHTS))


def without_tinted_reflections(picture: Picture) -> Picture:
    """Holds green below red, and blue below green, as they are in skin of any tone."""
    blue, green, red = cv2.split(picture)
    green = cv2.min(green, red)
    return np.asarray(cv2.merge([cv2.min(blue, green), green, red]))
