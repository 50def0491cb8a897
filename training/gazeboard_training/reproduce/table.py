"""What a reproduction reports: each row's mean and spread over several seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean, stdev

from gazeboard_training.evaluate import Score


@dataclass(frozen=True)
class Row:
    method: str
    error_deg: float
    """With one eye."""
    spread_deg: float
    """The standard deviation between seeds."""
    without_offset_deg: float
    without_offset_spread_deg: float
    paper_deg: float | None
    """What the paper reports, on its own data and at its own scale."""
    two_eye_deg: float | None

    @classmethod
    def over_seeds(cls, method: str, scores: Sequence[Score], paper_deg: float | None) -> "Row":
        two_eye_deg = [score.two_eye_deg for score in scores if score.two_eye_deg is not None]
        return cls(
            method,
            *_mean_and_spread([score.one_eye_deg for score in scores]),
            *_mean_and_spread([score.without_offset_deg for score in scores]),
            paper_deg,
            round(fmean(two_eye_deg), 2) if two_eye_deg else None,
        )


@dataclass(frozen=True)
class Trial:
    """All of a table for one seed."""

    scores: dict[str, Score]
    figure: str
    code_correlations: dict[str, dict[str, float]] = field(default_factory=dict)


@dataclass(frozen=True)
class Table:
    preset: str
    seeds: int
    rows: list[Row]
    constant_deg: float
    figure: str
    code_correlations: dict[str, dict[str, float]]

    @classmethod
    def of(cls, preset: str, trials: Sequence[Trial], paper_deg: Mapping[str, float]) -> "Table":
        first = trials[0]
        rows = [
            Row.over_seeds(name, [trial.scores[name] for trial in trials], paper_deg.get(name)) for name in first.scores
        ]
        correlations = {
            name: {pair: round(fmean(trial.code_correlations[name][pair] for trial in trials), 2) for pair in pairs}
            for name, pairs in first.code_correlations.items()
        }
        return cls(preset, len(trials), rows, first.scores[rows[0].method].constant_deg, first.figure, correlations)

    def __str__(self) -> str:
        lines = [f"{'method':<42}{'error':>14}{'without offset':>16}{'paper':>8}"]
        lines += [
            f"{row.method:<42}{row.error_deg:>6.2f} ± {row.spread_deg:.2f}°"
            f"{row.without_offset_deg:>8.2f} ± {row.without_offset_spread_deg:.2f}°{row.paper_deg or '':>8}"
            for row in self.rows
        ]
        lines.append(f"{'constant answer':<42}{self.constant_deg:>6.2f}°")
        for name, correlations in self.code_correlations.items():
            lines.append(f"{name}: " + ", ".join(f"{pair} {value:.2f}" for pair, value in correlations.items()))
        return "\n".join([*lines, f"Preset: {self.preset}. Seeds: {self.seeds}. Picture: {self.figure}"])


def _mean_and_spread(angles_deg: Sequence[float]) -> tuple[float, float]:
    return round(fmean(angles_deg), 2), round(stdev(angles_deg), 2) if len(angles_deg) > 1 else 0.0
