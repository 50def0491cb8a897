"""What a reproduction reports."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Row:
    method: str
    error_deg: float
    """With one eye."""
    paper_deg: float | None
    """What the paper reports, on its own data and at its own scale."""
    two_eye_deg: float | None = None


@dataclass(frozen=True)
class Table:
    preset: str
    rows: list[Row]
    constant_deg: float
    figure: str
    code_correlations: dict[str, dict[str, float]] = field(default_factory=dict)

    def __str__(self) -> str:
        lines = [f"{'method':<20}{'error':>8}{'paper':>8}"]
        lines += [f"{row.method:<20}{row.error_deg:>7.2f}°{row.paper_deg or '':>8}" for row in self.rows]
        lines.append(f"{'constant answer':<20}{self.constant_deg:>7.2f}°")
        for name, correlations in self.code_correlations.items():
            lines.append(f"{name}: " + ", ".join(f"{pair} {value:.2f}" for pair, value in correlations.items()))
        return "\n".join([*lines, f"Preset: {self.preset}. Picture: {self.figure}"])
