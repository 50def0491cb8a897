"""The one kind of failure that is the user's to mend, and how the other kinds are logged."""

import sys
import traceback


class UserError(Exception):
    """A missing or unusable input. Its text is one line that names the cause."""


def log_without_words(error: BaseException) -> None:
    """Where it happened and its type. Its text is left out, since that can quote what a patient said."""
    print(*traceback.format_tb(error.__traceback__), type(error).__name__, sep="", file=sys.stderr)
