"""`gazeboard doctor`: checks beforehand what can be checked, and says how to mend it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile

from gazeboard.errors import UserError
from gazeboard.profiles.person import Person
from gazeboard.profiles.profile import Profile
from gazeboard.profiles.store import People, read_person
from gazeboard.runtime.doctor_tracking import Finding, check_camera, check_tracker
from gazeboard.runtime.speech.checks import speaker_problem, voice_problem

_PROFILE_BYTES = 100_000  # more than a profile with no pictures takes


def examine(
    name: str | None, camera: int | None, video: Path | None, font_problem: Callable[[str], str]
) -> Iterator[tuple[str, bool, str]]:
    """Each finding's subject, whether it is fine, and its text. With no `name`, it is for the person last used."""
    people = People()
    file = people.file(people.last_used() if name is None else name)
    if name is not None and not file.path.exists():
        raise UserError(f"There is no profile “{name}”.")
    try:
        person, lost = read_person(file.path) if file.path.exists() and file.path.stat().st_size else (Person(), [])
        profile_problem = f"The profile “{file.name}” is damaged. It has lost: {'; '.join(lost)}." if lost else ""
    except UserError as error:
        person, profile_problem = Person(), str(error)
    profile = person.profile
    checks: dict[str, Callable[[], Iterable[Finding]]] = {
        "Gaze model": partial(check_tracker, profile),
        "Camera": partial(check_camera, profile, camera, video),
        "Speech": partial(_speech, profile),
        "Letters": lambda: [_finding(font_problem(profile.language), "There is a font for this language.")],
        "Profile": partial(_profile, people, profile_problem),
    }
    for subject, check in checks.items():
        try:
            for is_fine, text in check():
                yield subject, is_fine, text
        except UserError as error:
            yield subject, False, str(error)


def _finding(problem: str, otherwise: str) -> Finding:
    return not problem, problem or otherwise


def _speech(profile: Profile) -> Iterator[Finding]:
    yield _finding(voice_problem(profile.language, profile.voice), "The voice works.")
    yield _finding(speaker_problem(), "A speaker is present.")


def _profile(people: People, problem: str) -> Iterator[Finding]:
    if problem:
        yield False, problem
    nearest_folder = next(each for each in (people.folder, *people.folder.parents) if each.exists())
    try:
        with TemporaryFile(dir=nearest_folder) as file:
            file.write(bytes(_PROFILE_BYTES))
    except OSError as error:
        raise UserError(f"Nothing can be saved in {people.folder}: {error.strerror}.") from error
    yield True, f"Profiles can be saved in {people.folder}."
