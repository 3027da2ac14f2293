"""A frame is a relation, with the names that a graph may give it and the ways a text may say it."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from fitting.stated.synthetic.verbs import inflect


class Frame(Struct, frozen=True, forbid_unknown_fields=True):
    """In a template, `$S` is the subject, `$O` the object, and `(a|b)` a choice."""

    names: tuple[str, ...]
    ends: tuple[str, str]
    """The types of the subject and the object, as slots of `fillers.yaml` joined by `/`."""
    inverse: tuple[str, ...] = ()
    """Its names when read from the object to the subject."""
    property: str | None = None
    """Wikidata's, whose labelled sentences are then asked under these names too."""
    symmetric: bool = False
    families: frozenset[str] = frozenset()
    """A sentence for one relation of a family may state another, so they are no rivals."""
    did: tuple[str, ...] = ()
    does: tuple[str, ...] = ()
    """Clauses with a bare verb, for the past and for the present: `$O found $S`."""
    roles: tuple[str, ...] = ()
    """`$O founder $S` says that the object is the founder of the subject."""
    stated: tuple[str, ...] = ()
    unstated: tuple[str, ...] = ()
    """Whole sentences."""

    def types(self, end: int) -> list[str]:
        return self.ends[end].split("/")

    def is_rival_of(self, other: "Frame") -> bool:
        is_related = self.families & other.families or set(self.names) & set(other.names)
        return not is_related

    def fits(self, subject: str, object_: str) -> bool:
        return subject in self.types(0) and object_ in self.types(1)


@cache
def read_meanings() -> list[list[Frame]]:
    """Sets of rival relations, of which nothing is known but their verbs or their nouns."""
    content = Path(__file__).with_name("meanings.yaml").read_bytes()
    table = msgspec.yaml.decode(content, type=dict[str, dict[str, list[str]]])
    return [
        [make(meaning.split(", "), *ends.split()) for meaning in row.split(" | ")]
        for make, kind in ((_of_verbs, "verbs"), (_of_roles, "roles"))
        for ends, rows in table[kind].items()
        for row in rows
    ]


def _of_verbs(phrases: list[str], subject: str, object_: str) -> Frame:
    verbs = [(inflect(bare), rest) for bare, _, rest in (each.partition(" ") for each in phrases)]
    names = [f"{form} {rest}".strip() for verb, rest in verbs for form in (verb.present, verb.past)]
    inverse = [f"{verb.participle} by" for verb, rest in verbs if not rest]
    clauses = tuple(f"$S {each} $O" for each in phrases)
    is_symmetric = phrases[0].endswith(" with") or phrases[0] in ("meet", "overlap", "divorce")
    return Frame(
        (*names, *names[::2]),
        (subject, object_),
        tuple(inverse),
        symmetric=is_symmetric,
        did=clauses,
        does=clauses,
    )


def _of_roles(nouns: list[str], subject: str, object_: str) -> Frame:
    return Frame(
        (*nouns, f"has {nouns[0]}"),
        (subject, object_),
        tuple(f"{each} of" for each in nouns),
        symmetric=nouns[0] in ("friend", "enemy", "neighbour", "cousin", "colleague", "substitute"),
        roles=tuple(f"$O {each} $S" for each in nouns),
    )


@cache
def read_frames() -> list[Frame]:
    return [
        frame
        for path in sorted(Path(__file__).with_name("frames").glob("*.yaml"))
        for frame in msgspec.yaml.decode(path.read_bytes(), type=list[Frame])
    ]
