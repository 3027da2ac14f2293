"""Writing tables of figures to a terminal."""

from collections.abc import Mapping, Sequence

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from linked_wikitext.util.printable import printable

_UNWRAPPED = 1000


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
