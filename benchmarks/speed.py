"""Times the network and the tracker, and measures the lag after a look changes. Run it on a quiet machine."""

import time
import timeit

import cv2
import numpy as np

from gazeboard.vision.frame import Frame
from gazeboard.vision.network import GazeNetwork
from gazeboard.vision.tracker import Tracker
from gazeboard.vision.virtual_patient import FPS, perform
from gazeboard.zones import DIRECTIONS
from gazeboard_models import ShippedModel

_ARRIVED = 0.8


def main() -> None:
    cv2.setNumThreads(1)
    network = GazeNetwork(ShippedModel.ADAPTED.path)
    crops, head_deg = np.random.default_rng(0).integers(256, size=(2, 36, 60), dtype=np.uint8), np.zeros((2, 2))
    calls = timeit.repeat(lambda: network.read(crops, head_deg), number=1, repeat=2000)
    print(f"network, both eyes, {network.provider}: {np.median(calls) * 1000:.2f} ms")

    for size_px in ((640, 480), (1440, 1080)):
        frames = [Frame(cv2.resize(frame.picture, size_px), frame.time_s) for frame in perform([("centre", 5)])]
        with Tracker(network) as tracker:
            started_s = time.process_time()
            for frame in frames:
                tracker.track(frame)
            print(
                f"tracker at {size_px}: {(time.process_time() - started_s) / len(frames) * 1000:.1f} ms of CPU a frame"
            )

    for zone in DIRECTIONS:
        with Tracker(network) as tracker:
            gazes = [tracker.track(frame) for frame in perform([("centre", 1), (zone, 1.5)])]
        angles_deg = np.array([(gaze.yaw_deg, gaze.pitch_deg) for gaze in gazes])
        moved_deg = angles_deg[FPS:] - angles_deg[FPS - 1]
        frames_taken = np.argmax(moved_deg @ moved_deg[-1] >= _ARRIVED * moved_deg[-1] @ moved_deg[-1]) + 1
        print(f"lag to {_ARRIVED:.0%} of a look {zone}: {frames_taken / FPS * 1000:.0f} ms")


if __name__ == "__main__":
    main()
