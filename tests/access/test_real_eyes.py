"""What only pictures can show: the tracker and the selector together."""

from itertools import islice

import cv2
import numpy as np
import pytest

from gazeboard.access.screen import Screen
from gazeboard.capture.frame import Frame
from gazeboard.capture.recordings import video
from gazeboard.engine.core import Engine
from gazeboard.engine.events import Spoken
from gazeboard.gaze import Eyes
from gazeboard.profiles.person import Person
from gazeboard.zones import CENTRE
from helpers import METHODS, Patient
from scenes import Filmed

SHUT_FRAME = 307
"""Of b_horizontal, model-labelled."""


def test_a_real_long_blink_behind_glasses_selects(data, tracker):
    clip = video(data / "pursuit" / "b_horizontal.mp4")
    pictures = [frame.picture for frame in islice(clip, SHUT_FRAME - 45, SHUT_FRAME + 20)]
    person = Patient(**METHODS["scan by blink"])
    for number, picture in enumerate(pictures[:45] + [pictures[45]] * 33 + pictures[45:]):
        # The lowest bit alternates, or the held frame would pass for a frozen camera.
        person.send(tracker.track(Frame(picture ^ np.uint8(number % 2), number / 30)))
    assert person.spoken == ["Yes."]


@pytest.mark.parametrize("skin", [(105, 130, 175), (55, 75, 110)], ids=["light", "dark"])
def test_a_finger_over_the_one_eye_in_use_selects_nothing(tracker, skin):
    person, tracker.eyes = Filmed(tracker, **METHODS["scan by blink"]), Eyes.RIGHT
    person.look(CENTRE, 1.5).scene = lambda picture: cv2.ellipse(
        picture.copy(), (286, 219), (17, 40), 0, 0, 360, skin, -1
    )
    person.look(CENTRE, 1.1).scene = lambda picture: picture
    assert person.look(CENTRE, 1).selected == []
    assert person.ask_for("No").spoken == ["No."]


def test_a_real_look_lands_on_its_tile_on_a_small_screen_too(data, tracker):
    engine, clip = Engine(Person(), Screen(28, 16)), video(data / "look" / "center_left_center.mp4")
    events = [event for frame in islice(clip, 0, None, 2) for event in engine.handle(tracker.track(frame))]
    assert [event.text for event in events if isinstance(event, Spoken)] == ["No."]
