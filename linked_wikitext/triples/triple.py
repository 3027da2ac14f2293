"""A statement as a file gives it, before anything is made of it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

MAX_ID_CHARACTERS = 2000

ObjectForm = Literal["node", "text", "cell", "field", "name", "alias", "description", "hidden"]
"""What a file says of an object.

A `cell` of a table may be a node, a value or a name, and a `field` a node or a value. With
`hidden` there is no object: the subject is bookkeeping, and so is whatever is said of it.
"""


class Triple(NamedTuple):
    subject: str
    relation: str
    object: str
    form: ObjectForm
    datatype: str = ""


Triples = Iterator[tuple[str, Triple]]
"""Each triple comes with its place in the file, such as `line 3`."""
