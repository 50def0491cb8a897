"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Camera = Annotated[int | None, typer.Option(min=0, max=99, help="Which camera to use.  [default: the profile's]")]
Model = Annotated[Path | None, typer.Option(metavar="ONNX", help="A gaze network to use in place of the shipped one.")]
Video = Annotated[Path | None, typer.Option(metavar="FILE", help="Play a recording in place of a camera.")]
