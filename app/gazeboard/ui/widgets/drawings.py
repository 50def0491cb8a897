"""Symbols that no icon set has: a body with one part marked, a gauge for pain, and bedside equipment.

Each is SVG in a square of 100, in which `currentColor` stands for the colour of the marked part, and
`faintColor` for that of the rest.
"""

from functools import cache

_MOST_PAIN = 10


def _line(path: str, width: float) -> str:
    return f'<path d="{path}" fill="none" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"/>'


def _shape(path: str) -> str:
    return f'<path d="{path}" stroke="none"/>'


def _dot(x: float, y: float, radius: float) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" stroke="none"/>'


def _mirrored(drawing: str) -> str:
    return f'<g transform="matrix(-1 0 0 1 100 0)">{drawing}</g>'


# The figure is the person's mirror image, so that looking left is how they say "left".
_ARM = _line("M37 29 L28 43 L22 55", 8.5) + _dot(20, 59, 5.2)
_LEG = _line("M43.5 58 L41.5 76 L41 92", 10) + _line("M41 95 H35", 7)
_HEAD = _dot(50, 11, 10)
_TRUNK = _shape("M41 24 H59 Q65 24 64.5 31 L62 60 H38 L35.5 31 Q35 24 41 24Z")
_FIGURE = _HEAD + _TRUNK + _ARM + _mirrored(_ARM) + _LEG + _mirrored(_LEG)
_LEFT_PARTS = {
    "shoulder": _dot(36, 29, 8),
    "arm": _ARM,
    "hand": _dot(20, 59, 8.5),
    "side": _line("M40 37 L41 51", 10),
    "hip": _dot(41, 58, 8),
    "leg": _LEG,
    "knee": _dot(41.5, 76, 8),
    "foot": _line("M41 93 H33", 12),
}
_MIDDLE_PARTS = {
    "whole": _FIGURE,
    "head": _dot(50, 11, 11),
    "chest": _line("M44 33 H56", 16),
    "stomach": _dot(50, 49, 11),
    "hips": _line("M43 59 H57", 14),
}
# Small parts are marked on the head and shoulders, and those behind on a figure seen from the side.
_BUST = _dot(50, 33, 28) + _line("M50 58 V76", 24) + _shape("M8 100 Q8 76 34 75 H66 Q92 76 92 100Z")
_EYES = _dot(39, 29, 3.5) + _dot(61, 29, 3.5)
_BUST_PARTS = {
    "face": _dot(39, 29, 5) + _dot(61, 29, 5) + _line("M40 46 H60", 6),
    "mouth": _line("M41 47 H59", 13),
    "throat": _dot(50, 69, 10),
    "neck": _line("M40 70 H60", 15),
}
_SEATED = _dot(42, 13, 11) + _line("M38 36 V60", 22) + _line("M38 65 H68 V93 H78", 13) + _line("M42 36 L54 49 H68", 8)
_SEATED_PARTS = {"back": _line("M30 33 Q27 45 30 55", 12), "bottom": _line("M30 61 Q30 70 43 70", 13)}

_PROFILE = _shape(
    "M24 98 V72 Q8 58 8 38 Q8 6 42 6 Q70 6 72 34 L80 49 L72 52 V64 Q72 73 62 73 H54 V98Z"
)  # a head that faces right
_EQUIPMENT = {
    "breathing-tube": (_PROFILE, _line("M42 94 V76 Q42 60 60 60 H80 Q93 60 93 74 V94", 8) + _line("M78 53 V67", 6)),
    "suction": (
        _PROFILE,
        _line("M64 61 L80 66 L95 92", 7) + _shape("M47 42 Q58 56 58 62 A11 11 0 0 1 36 62 Q36 56 47 42Z"),
    ),
    "mask": (
        _PROFILE,
        _shape("M68 32 Q90 46 88 60 Q84 72 64 73 Q58 52 68 32Z")
        + _line("M66 40 L12 26 M63 65 L20 60", 5)
        + _line("M86 61 Q96 66 95 94", 7),
    ),
    "cough": (_PROFILE, _line("M80 57 L95 50 M82 64 H97 M80 71 L95 79", 5) + _line("M62 62 H70", 8)),
    "ventilator": (
        "",
        _line("M14 16 H66 Q72 16 72 22 V72 Q72 78 66 78 H14 Q8 78 8 72 V22 Q8 16 14 16Z", 7)
        + _line("M18 46 H26 L32 29 H42 L48 46 H62", 5)
        + _dot(24, 64, 5)
        + _dot(41, 64, 5)
        + _line("M72 60 Q92 60 92 76 Q92 92 72 92 H56", 7),
    ),
}


def _gauge(level: int) -> tuple[str, str]:
    """Ten bars that rise, of which `level` are filled."""
    bars = [_line(f"M{7 + 9.5 * number} 86 v{-6 - 7.3 * number}", 6.5) for number in range(_MOST_PAIN)]
    return "".join(bars), "".join(bars[:level])


@cache
def drawings() -> dict[str, str]:
    """By the name that a board's button gives as its icon."""
    layers = {f"body.{part}": (_FIGURE, mark) for part, mark in _MIDDLE_PARTS.items()}
    for part, mark in _LEFT_PARTS.items():
        layers[f"body.left-{part}"] = _FIGURE, mark
        layers[f"body.right-{part}"] = _FIGURE, _mirrored(mark)
        layers[f"body.{part}"] = _FIGURE, mark + _mirrored(mark)
    layers |= {f"body.{part}": (_BUST, _EYES + mark) for part, mark in _BUST_PARTS.items()}
    layers |= {f"body.{part}": (_SEATED, mark) for part, mark in _SEATED_PARTS.items()}
    layers |= {f"scale.{level}": _gauge(level) for level in range(_MOST_PAIN + 1)}
    layers |= {f"care.{name}": each for name, each in _EQUIPMENT.items()}
    return {name: _svg(*each) for name, each in layers.items()}


def _svg(faint: str, marked: str) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
        f'<g fill="faintColor" stroke="faintColor">{faint}</g>'
        f'<g fill="currentColor" stroke="currentColor">{marked}</g></svg>'
    )
