"""A query's result as a table, JSON or CSV."""

import csv
import json
import shutil
import sys
import textwrap
from itertools import zip_longest

import msgspec

from kbpop.cli.terminal import one_line
from kbpop.export.csv_rows import as_text
from kbpop.graph.store import Result

_NARROWEST_WRAP = 30


def print_json(result: Result) -> None:
    print(msgspec.json.format(msgspec.json.encode(result.rows)).decode())


def print_csv(result: Result) -> None:
    writer = csv.writer(sys.stdout)
    writer.writerow(map(as_text, result.columns))
    writer.writerows([as_text(_cell(value)) for value in row.values()] for row in result.rows)


def print_table(result: Result) -> None:
    rows = [[one_line(_cell(value)) for value in row.values()] for row in result.rows]
    header = list(map(one_line, result.columns))
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    if sys.stdout.isatty() and widths:
        # The widest column, usually the sentence, wraps to make the table fit.
        excess = sum(widths) + 2 * (len(widths) - 1) - shutil.get_terminal_size().columns
        widest = widths.index(max(widths))
        if widths[widest] - excess < _NARROWEST_WRAP and excess > 0:
            _print_records(header, rows)
            return
        widths[widest] -= max(excess, 0)
    for row in (header, ["-" * width for width in widths], *rows):
        cells = [
            textwrap.wrap(cell, width) if len(cell) > width else [cell]
            for cell, width in zip(row, widths, strict=True)
        ]
        for line in zip_longest(*cells, fillvalue=""):
            print("  ".join(map(str.ljust, line, widths)).rstrip())


def _print_records(header: list[str], rows: list[list[str]]) -> None:
    """A line for each value, where the terminal is too narrow for columns."""
    indent, width = max(map(len, header)) + 2, shutil.get_terminal_size().columns
    for row in rows:
        for name, cell in zip(header, row, strict=True):
            if cell:
                lines = textwrap.wrap(cell, max(width - indent, _NARROWEST_WRAP))
                print(name.ljust(indent) + f"\n{' ' * indent}".join(lines))
        print()


def _cell(value: object) -> object:
    if isinstance(value, list | dict | bool):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else value
