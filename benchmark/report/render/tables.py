"""A table as terminal text, Markdown, HTML and CSV."""

import textwrap
from collections.abc import Iterable
from html import escape
from pathlib import Path

import numpy as np
import pandas as pd
from pandas.api.types import is_string_dtype
from rich.cells import cell_len

from benchmark.report.document import Table
from benchmark.support import text


def _rows(table: Table) -> list[list[str]]:
    return [list(table.text.columns), *table.text.to_numpy().tolist()]


def terminal(table: Table) -> str:
    rows = [[text.printable(cell) for cell in row] for row in _rows(table)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    flush_right = table.is_numeric
    lines = [text.printable(table.heading), ""]
    for row in rows:
        padding = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        cells = zip(row, padding, flush_right, strict=True)
        lines.append("  ".join(pad + cell if right else cell + pad for cell, pad, right in cells).rstrip())
    return "\n".join([*lines, "", *map(paragraph, table.footnotes)])


def paragraph(note: str) -> str:
    return textwrap.fill(
        text.printable(note), 110, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )


def markdown(table: Table) -> str:
    header, *body = ("| " + " | ".join(map(text.markdown, row)) + " |" for row in _rows(table))
    rule = "|" + "".join("--:|" if right else ":--|" for right in table.is_numeric)
    notes = [f"- {text.markdown(note)}" for note in table.footnotes]
    return "\n".join([f"### {text.markdown(table.heading)}", "", header, rule, *body, "", *notes, ""])


def html(table: Table) -> str:
    """For a notebook, where the class keeps MathJax from reading a name such as $x$ as maths."""
    notes = "".join(f"<li>{escape(note)}</li>" for note in table.footnotes)
    content = f"<p><b>{escape(table.heading)}</b></p>{table.text.to_html(index=False, border=0)}<ul>{notes}</ul>"
    return f'<div class="tex2jax_ignore mathjax_ignore">{content}</div>'


def write_csv(table: pd.DataFrame, path: Path) -> None:
    _without_formulas(table).to_csv(path, index=False)


def write_long_csv(table: pd.DataFrame, path: Path) -> None:
    """Ten times as fast, for a table whose headings are ours. It quotes every text."""
    import pyarrow.compute
    import pyarrow.csv

    columns = {}
    for name, values in table.items():
        columns[name] = column = pyarrow.array(values)
        texts = pyarrow.compute.unique(column).to_pylist() if values.dtype.kind == "O" else []
        if _holds_a_formula(texts):
            columns[name] = pyarrow.array(values.map(text.spreadsheet))
    pyarrow.csv.write_csv(pyarrow.table(columns), path)


def _holds_a_formula(values: Iterable[object]) -> bool:
    return any(isinstance(value, str) and text.spreadsheet(value) != value for value in values)


def _without_formulas(table: pd.DataFrame) -> pd.DataFrame:
    safe = table.infer_objects()
    for place in np.flatnonzero(safe.dtypes.map(is_string_dtype)):
        column = safe.iloc[:, place]
        if _holds_a_formula(column.unique()):
            safe.isetitem(place, column.map(text.spreadsheet))
    return safe.rename(columns=text.spreadsheet)
