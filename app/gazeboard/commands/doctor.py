"""`gazeboard doctor`."""

import typer

from gazeboard.commands.options import Camera, Video


def doctor(camera: Camera = None, video: Video = None) -> None:
    """Check the camera, light, face size, speech and GPU, and say how to mend them."""
    from gazeboard.capture import recordings
    from gazeboard.capture.cameras import Camera
    from gazeboard.runtime.doctor import examine

    recorded = recordings.video(video) if video else None
    problems = 0
    for subject, is_fine, text in examine(lambda: recorded or Camera(number=camera).frames()):
        print(f"{'ok  ' if is_fine else 'MEND'} {subject}: {text}", flush=True)
        problems += not is_fine
    raise typer.Exit(min(problems, 1))
