"""Reads the CSV files that people hand to a command."""

import csv
import re
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from gazeboard.errors import UserError
from gazeboard.text_files import decoded

Row = TypeVar("Row", bound=BaseModel)
_DECIMAL_COMMA = re.compile(r"-?\d+,\d+")  # as a spreadsheet writes a fraction in much of Europe


def read_table(path: Path, row_type: type[Row]) -> list[Row]:
    """The rows under the first line that names `row_type`'s required columns, in any order, case or separator."""
    try:
        lines = decoded(path.read_bytes(), str(path)).splitlines()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    required = [name for name, field in row_type.model_fields.items() if field.is_required()]
    for first, line in enumerate(lines):
        for separator in ",;\t":
            header = [cell.strip(' "').lower() for cell in line.split(separator)]
            if set(required) <= set(header):
                records = csv.reader(lines[first + 1 :], delimiter=separator, skipinitialspace=True)
                return [
                    _parse(f"{path}, line {first + 1 + records.line_num}", header, cells, row_type)
                    for cells in records
                    if any(map(str.strip, cells))
                ]
    raise UserError(f"{path} needs a header line with the columns {', '.join(required)}.")


def _parse(place: str, header: list[str], cells: list[str], row_type: type[Row]) -> Row:
    if any(map(str.strip, cells[len(header) :])):
        raise UserError(f"{place}: there are more values than columns. Write decimals with a point.")
    values = {name: cell.strip() for name, cell in zip(header, cells, strict=False) if cell.strip()}
    for name, field in row_type.model_fields.items():
        if name in values and field.annotation not in (int, str) and _DECIMAL_COMMA.fullmatch(values[name]):
            values[name] = values[name].replace(",", ".")
    try:
        return row_type.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        found = "empty" if problem["type"] == "missing" else f"{problem['input']!r}. {problem['msg']}"
        raise UserError(f"{place}: {problem['loc'][0]} is {found}.") from error
