"""The words on the carer's and clinician's screens, through gettext."""

from gettext import NullTranslations

_catalogue = NullTranslations()


def tr(text: str) -> str:
    """Call it with a literal, when the text is about to be shown, and fill in values afterwards with `format`."""
    return _catalogue.gettext(text)
