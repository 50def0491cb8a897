"""`gazeboard doctor`."""

from typing import Annotated

import typer

from gazeboard.commands.options import Camera, Video


def doctor(
    camera: Camera = None,
    video: Video = None,
    profile: Annotated[str | None, typer.Option(metavar="NAME", help="Whose set-up.  [default: the last used]")] = None,
) -> None:
    """Check the camera, light, face size, speech, font and GPU, and say how to mend them."""
    from gazeboard.capture import recordings
    from gazeboard.runtime.doctor import examine
    from gazeboard.ui.font_check import font_problem

    if video:
        recordings.video(video)  # refuses a file that cannot be played
    has_problem = False
    for subject, is_fine, text in examine(profile, camera, video, font_problem):
        print(f"{'ok  ' if is_fine else 'MEND'} {subject}: {text}", flush=True)
        has_problem |= not is_fine
    raise typer.Exit(1 if has_problem else 0)
