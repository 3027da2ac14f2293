"""Writing users' text and tables of figures to a terminal."""

import re
from collections.abc import Mapping, Sequence

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

_UNWRAPPED = 1000
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with escapes in place of the characters that would steer a terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    """Printable, with one space for each line break or run of spaces."""
    return printable(" ".join(text.split()))


def print_sections(columns: Sequence[str], sections: Mapping[str, Sequence[Sequence[str]]]) -> None:
    """One table. Under each heading come its rows: a name, and a figure for each column."""
    table = Table(box=None, pad_edge=False)
    table.add_column(overflow="fold")
    for column in columns:
        table.add_column(Text(printable(column)), justify="right", overflow="fold")
    for heading, rows in sections.items():
        if table.row_count:
            table.add_row()
        table.add_row(Text(heading, style="bold"))
        for name, *cells in rows:
            table.add_row(Padding.indent(Text(printable(name)), 2), *cells)
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = _UNWRAPPED
    console.print(table)
