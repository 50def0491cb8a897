"""The traces here were recorded, with their events, from the engine of the first release."""

import gzip
import json
from pathlib import Path

import pytest

from gazeboard.runtime.replay import json_lines, replay_trace

TRACES = Path(__file__).parents[1] / "fixtures" / "traces"


def choices(lines):
    """Labels and exact times are left out, since the wording and the selector may improve."""
    events = map(json.loads, lines)
    return [event.get("zone") or event["text"] for event in events if event["event"] in ("selected", "spoken")]


@pytest.mark.parametrize("name", ["virtual-patient", "eight-zones", "left-and-right", "scan-by-switch"])
def test_the_same_looks_select_and_say_the_same_as_in_the_first_release(name, tmp_path):
    trace = tmp_path / "sitting.gazetrace"
    trace.write_bytes(gzip.decompress((TRACES / f"{name}.gazetrace.gz").read_bytes()))
    expected = choices((TRACES / f"{name}.jsonl").read_text().splitlines())
    assert "I need suction." in expected
    assert choices(json_lines(replay_trace(trace))) == expected
