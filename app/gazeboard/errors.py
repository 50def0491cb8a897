"""The one kind of failure that is the user's to mend."""


class UserError(Exception):
    """A missing or unusable input. Its text is one line that names the cause."""
