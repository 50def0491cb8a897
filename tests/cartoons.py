"""Small labelled data sets that the tests draw for themselves."""

import json

import cv2
import numpy as np

from gazeboard.tracking.geometry import to_vector


def draw_eye(yaw_deg, pitch_deg, size_px=(64, 64), eye_width_px=46):
    """A cartoon: enough for a network to learn from in seconds, and for a test to find the iris in."""
    picture, middle = np.full(size_px[::-1], 150, np.uint8), np.array(size_px) / 2
    cv2.ellipse(picture, (tuple(middle), (eye_width_px, eye_width_px / 2), 0), [250], -1)
    iris = middle - np.array([yaw_deg, pitch_deg]) * eye_width_px / 120
    cv2.ellipse(picture, (tuple(iris), (eye_width_px / 3,) * 2, 0), [10], -1)
    return picture


def write_eye_crops(folder, seed=0, pairs=60, relabel=lambda angles_deg: angles_deg):
    folder.mkdir(parents=True)
    lines = ["file,person,pair,eye,yaw_deg,pitch_deg,head_yaw_deg,head_pitch_deg,eye_width_px"]
    for pair, angles_deg in enumerate(np.random.default_rng(seed).uniform(-20, 20, (pairs, 2))):
        for eye in ("left", "right"):
            cv2.imwrite(str(folder / f"{pair}{eye}.png"), draw_eye(*angles_deg))
            lines.append("{0}{1}.png,{2},{0},{1},{3},{4},0,0,46".format(pair, eye, pair % 3, *relabel(angles_deg)))
    (folder / "index.csv").write_text("\n".join(lines))
    return folder


def write_unityeyes(folder, gazes_deg):
    folder.mkdir(parents=True, exist_ok=True)
    for number, gaze_deg in enumerate(gazes_deg, start=1):
        picture = np.zeros((480, 640), np.uint8)
        picture[60:300, 160:480] = draw_eye(*gaze_deg, (320, 240), 150)
        cv2.imwrite(str(folder / f"{number}.jpg"), picture)
        x, y, z = to_vector(np.array(gaze_deg))
        labels = {
            "interior_margin_2d": ["(260.0, 300.0, 9.0)"] * 8 + ["(395.0, 300.0, 9.9)"] * 8,
            "caruncle_2d": ["(250.0, 300.0, 8.8)", "(245.0, 300.0, 8.8)"],
            "eye_details": {"look_vec": f"({x}, {-y}, {z}, 0.0000)"},
            "head_pose": "(350.0, 185.0, 0.0)",
        }
        (folder / f"{number}.json").write_text(json.dumps(labels))
    return folder
