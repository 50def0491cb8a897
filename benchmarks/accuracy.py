"""Prints the tables of docs/accuracy.md, through the same commands that users run."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np
import typer

from gazeboard.arrays import Floats
from gazeboard.tracking.geometry import angle_between_deg
from gazeboard_models import ShippedModel
from gazeboard_training.data.collection import HELD_OUT_PORTRAITS
from pursuit import FIRST_SCORED_FRAME, SCREEN, Clip, clips

_WEAR_GLASSES = {"32", "34", "36"}  # in columbia-test; model-labelled from the crops


def run(module: str, *arguments: object) -> str:
    command = [sys.executable, "-m", module, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def read_track(path: Path, *columns: str) -> Floats:
    table = np.genfromtxt(path, delimiter=",", names=True)
    return np.column_stack([table[column] for column in columns])


def print_pursuit(name: str, tracks: dict[Clip, Floats]) -> None:
    """Each track has the columns x, y and cpu_ms."""
    errors_cm = {clip: clip.errors_cm(track[:, :2]) for clip, track in tracks.items()}
    cells = [*np.nanmean(list(errors_cm.values()), axis=0)]
    for person in sorted({clip.person for clip in tracks}):
        cells += [*np.nanmean([each for clip, each in errors_cm.items() if clip.person == person], axis=0)]
    cells.append(np.mean([track[:, 2].mean() for track in tracks.values()]))
    print(f"pursuit, {name}: x, y cm; each person's x, y; CPU ms |", " | ".join(f"{cell:.2f}" for cell in cells))


def print_crops(folder: Path, model: Path) -> None:
    score = json.loads(run("gazeboard_training", "evaluate", folder, "--model", model, "--json"))
    people = score.pop("per_person")
    print(f"{folder.name}: {score}")
    if len(people) > 1:
        print("  two eyes by person:", {name: each["two_eye_deg"] for name, each in people.items()})
        for title, names in (("with", _WEAR_GLASSES), ("without", set(people) - _WEAR_GLASSES)):
            print(f"  {title} glasses: {np.mean([people[name]['two_eye_deg'] for name in names]):.2f}")


def main(
    data: Path,
    model: Path = ShippedModel.ADAPTED.path,
    peers: Annotated[Path | None, typer.Option(help="Other trackers' results, as PEER/CLIP.csv.")] = None,
) -> None:
    with TemporaryDirectory() as scratch:
        out, tracks = Path(scratch) / "track.csv", {}
        for clip in clips(data):
            screen = f"{SCREEN.width_cm}x{SCREEN.height_cm}"
            options = ("--calibrate", clip.calibration, "--screen-cm", screen, "--model", model)
            run("gazeboard", "track", clip.video, "--out", out, *options)
            tracks[clip] = read_track(out, "x", "y", "cpu_ms")
        run("gazeboard", "track", data / "faces", "--out", out, "--model", model)
        faces_deg = read_track(out, "yaw_deg", "pitch_deg")[:HELD_OUT_PORTRAITS]
    print_pursuit(model.stem, tracks)
    share = np.mean([np.isfinite(track[FIRST_SCORED_FRAME:, 0]).mean() for track in tracks.values()])
    print(f"  frames with an estimate: {share:.1%}")
    print_pursuit("the screen's centre", {clip: track * (np.nan, np.nan, 0) for clip, track in tracks.items()})
    for peer in sorted(peers.iterdir()) if peers else ():
        print_pursuit(
            peer.name, {clip: read_track(peer / f"{clip.video.stem}.csv", "x", "y", "cpu_ms") for clip in tracks}
        )
    print_crops(data / "columbia-test", model)
    print_crops(data / "mpii-p00-test", model)
    off_deg = angle_between_deg(faces_deg, np.zeros(2))
    print(f"faces: {np.nanmean(off_deg):.2f}° from the camera, {np.isfinite(off_deg).sum()} of {len(off_deg)} tracked")


if __name__ == "__main__":
    typer.run(main)
