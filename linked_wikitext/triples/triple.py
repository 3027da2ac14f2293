"""A statement as a file gives it, before anything is made of it."""

from typing import Literal, NamedTuple

MAX_ID_CHARACTERS = 2000


class Triple(NamedTuple):
    subject: str
    relation: str
    object: str
    form: Literal["node", "text", "cell"]
    """A table's cell does not say whether it is a node or a value."""
    datatype: str = ""
