"""What a user may say of a graph's files, where the files themselves do not."""

from dataclasses import dataclass, field
from typing import Literal

from linked_wikitext.triples.naming import relation_name
from linked_wikitext.triples.roles import Roles

DateOrder = Literal["dmy", "mdy"]
DecimalMark = Literal["point", "comma"]


@dataclass(frozen=True, kw_only=True)
class GraphOptions:
    roles: Roles = field(default_factory=Roles)
    id_column: str | None = None
    name_column: str | None = None
    split: dict[str, str] = field(default_factory=dict)
    """The separator of each column that holds lists."""
    leave_out: tuple[str, ...] = ()
    """These columns and relations are left out."""
    date_order: DateOrder | None = None
    decimal_mark: DecimalMark | None = None


def folded(name: str) -> str:
    """A heading or a relation as users may type it: `birth place` for `birthPlace`."""
    return relation_name(name.strip()).casefold()
