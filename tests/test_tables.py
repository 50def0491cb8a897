import pytest
from hypothesis import given
from hypothesis.strategies import dictionaries, floats, integers, permutations, sampled_from, tuples

from gazeboard.errors import UserError
from gazeboard.runtime.track import read_targets


@given(
    dictionaries(integers(0, 9999), tuples(floats(0, 1), floats(0, 1)), min_size=1, max_size=5),
    permutations(range(3)),
    sampled_from([",", ", ", ";", "\t"]),
    sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_targets_read_the_same_however_they_were_saved(tmp_path_factory, targets, order, separator, ending, encoding):
    rows = [("Frame", "X", '"y"'), *((frame, *point) for frame, point in targets.items())]
    path = tmp_path_factory.getbasetemp() / "targets.csv"
    path.write_bytes(ending.join(separator.join(str(row[column]) for column in order) for row in rows).encode(encoding))
    assert read_targets(path) == targets


def test_decimal_commas_are_read_where_commas_do_not_part_the_columns(tmp_path):
    (tmp_path / "targets.csv").write_text("frame;x;y\n30;0,25;-0,5")
    assert read_targets(tmp_path / "targets.csv") == {30: (0.25, -0.5)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "header"),
        ("frame,x,y\n", "no frames"),
        ("frame,x,y\n1,960,540", "line 2: x"),
        ("frame,x,y\n1,nan,0", "line 2: x"),
        ("frame,x,y\n1,0.5,", "y is empty"),
        ("frame,x,y\n1,0,5,0,5", "decimals"),
        ("frame;x;y\n1,000;0;0", "line 2: frame"),
        ("frame,x,y\n1,0,0\n1,1,1", "two different"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "targets.csv").write_text(text)
    with pytest.raises(UserError, match=cause):
        read_targets(tmp_path / "targets.csv")
