"""Starts `gazeboard-train`, which is installed even where its extra packages are not."""

import os
import sys
from importlib.util import find_spec

from gazeboard.command_line import run


def main() -> None:
    if find_spec("torch") is None:
        sys.exit('gazeboard-train: install the training packages first: pip install ".[train]"')
    # Only torch has work large enough for threads, and other pools would spin against its own.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
    from gazeboard_training.cli import app

    run(app, "gazeboard-train")


if __name__ == "__main__":
    main()
