"""`gazeboard doctor`: checks beforehand what can be checked, and says how to mend it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile

from gazeboard.errors import UserError
from gazeboard.profiles.profile import Profile
from gazeboard.profiles.store import People
from gazeboard.runtime.doctor_tracking import Finding, check_camera, check_tracker
from gazeboard.runtime.speech.checks import speaker_problem, voice_problem


def examine(name: str | None, camera: int | None, video: Path | None) -> Iterator[tuple[str, bool, str]]:
    """Each finding's subject, whether it is fine, and its text. With no `name`, it is for the person last used."""
    people = People()
    name = people.last_used() if name is None else name
    try:
        profile = people.file(name).load().profile
    except UserError:  # which the last check reports
        profile = Profile()
    checks = {
        "Network": partial(check_tracker, profile),
        "Camera": partial(check_camera, profile, camera, video),
        "Speech": partial(_speech, profile),
        "Profile": partial(_profile, people, name),
    }
    for subject, check in checks.items():
        try:
            for is_fine, text in check():
                yield subject, is_fine, text
        except UserError as error:
            yield subject, False, str(error)


def _speech(profile: Profile) -> Iterator[Finding]:
    problem = voice_problem(profile.language, profile.voice)
    yield not problem, problem or "The voice works."
    problem = speaker_problem()
    yield not problem, problem or "A speaker is present."


def _profile(people: People, name: str) -> Iterator[Finding]:
    people.file(name).load()
    try:
        with TemporaryFile(dir=next(each for each in (people.folder, *people.folder.parents) if each.exists())) as file:
            file.write(bytes(100_000))
    except OSError as error:
        raise UserError(f"Nothing can be saved in {people.folder}: {error.strerror}.") from error
    yield True, f"Profiles can be saved in {people.folder}."
