import json
from base64 import b64encode
from random import Random

from gazeboard.runtime.speech.sounds import tones
from gazeboard.runtime.workers import ask_and_wait


def test_sounds_that_cut_each_other_short_never_hang_the_player(heard_s):
    rng, sound = Random(0), (b64encode(tones(440, 660)).decode(), 1.0)
    orders = [rng.choice([{"play": sound}, {"play": sound, "beep": sound}, {"play": None}, {}]) for _ in range(250)]
    assert len(ask_and_wait("play", [json.dumps(each).encode() for each in orders], 40_000)) == len(orders)
