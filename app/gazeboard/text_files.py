"""Turns the bytes of a file that someone saved into text."""

from gazeboard.errors import UserError
from gazeboard.translation import tr

# What Word, Excel and Notepad write for the languages that the board speaks. Short lists are told apart only among few.
_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1256",
    "mac-roman",
)


def decoded(content: bytes, name: str) -> str:
    import chardet  # here, so that starting the board does not wait for it

    try:
        return content.decode(
            chardet.detect(content, include_encodings=_ENCODINGS, no_match_encoding="utf-8")["encoding"] or ""
        )
    except (LookupError, UnicodeDecodeError) as error:
        raise UserError(tr("{name} is not plain text. Save it as text or CSV, in UTF-8.").format(name=name)) from error
