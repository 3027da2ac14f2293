"""The graph of the 2019 bundle, `alias.pkl` and `knowledge_graph.pkl`, as a knowledge base."""

import hashlib
import io
import pickle
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from linked_wikitext.core.facts import REFLEXIVE, Entity
from linked_wikitext.core.knowledge import MAX_CANDIDATES, name_key
from linked_wikitext.core.schema import is_wikidata_item
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import open_raw

ALIASES = "alias.pkl"
EDGES = "knowledge_graph.pkl"

_Value = TypeVar("_Value")
_ALLOWED: dict[tuple[str, str], type] = {
    ("collections", "defaultdict"): defaultdict,
    ("builtins", "list"): list,
    ("__builtin__", "list"): list,
}


class _RestrictedUnpickler(pickle.Unpickler):
    """A pickle can call anything that it can name, so it may name only two containers."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) not in _ALLOWED:
            raise pickle.UnpicklingError(f"it asks for {module}.{name}, which is not allowed")
        return _ALLOWED[module, name]


def is_bundle(folder: Path) -> bool:
    return (folder / ALIASES).exists() or (folder / EDGES).exists()


def _load(path: Path, form: type[_Value], wanted: str) -> tuple[_Value, bytes]:
    """A pickle's content, and the file's digest."""
    with open_raw(path) as stream:
        content = stream.read()
    try:
        loaded = _RestrictedUnpickler(io.BytesIO(content)).load()
        return msgspec.convert(loaded, form), hashlib.sha256(content).digest()
    except Exception as error:  # Damaged pickles raise errors of nearly every built-in kind.
        raise LinkedWikitextError(
            f"{path} cannot be read: {error}. It must be a pickled dict from ids to {wanted}."
        ) from error


class BundleGraph:
    """Its edges already hold the reverse relations and the literals, so none is added."""

    knows_incoming = has_articles = False

    def __init__(self, folder: Path) -> None:
        self._names, names_digest = _load(folder / ALIASES, dict[str, list[str]], "lists of names")
        self._edges, edges_digest = _load(
            folder / EDGES, dict[str, list[tuple[str, str]]], "lists of (relation, id) pairs"
        )
        self.digest = hashlib.sha256(names_digest + edges_digest).hexdigest()
        self._ids = dict.fromkeys([*self._names, *self._edges])
        self.entity_count = sum(map(is_wikidata_item, self._ids))

    def entity(self, identifier: str) -> Entity | None:
        if identifier not in self._ids:
            return None
        edges = (edge for edge in self._edges.get(identifier, ()) if edge[0] != REFLEXIVE)
        names = tuple(dict.fromkeys(self._names.get(identifier, ())))
        return Entity(identifier, names, edges=tuple(dict.fromkeys(edges)))

    def entities(self) -> Iterable[Entity]:
        return filter(None, map(self.entity, self._ids))

    @cached_property
    def _named(self) -> dict[str, list[str]]:
        """The bundle counts no sitelinks, so the best known are those with the most edges."""
        named = defaultdict(list)
        items = filter(is_wikidata_item, self._names)
        for item in sorted(items, key=lambda item: -len(self._edges.get(item, ()))):
            for key in dict.fromkeys(map(name_key, self._names[item])):
                named[key].append(item)
        return named

    def candidates(
        self, names: Iterable[str], near: Collection[str] = ()
    ) -> dict[str, tuple[str, ...]]:
        neighbours = {tail for item in near for _, tail in self._edges.get(item, ())}
        return {
            name: (*items[:MAX_CANDIDATES], *(i for i in items[MAX_CANDIDATES:] if i in neighbours))
            for name in names
            if (items := self._named.get(name_key(name)))
        }

    def prefetch(self, identifiers: Iterable[str]) -> None:
        """Everything is in memory."""

    def resolve_titles(self, titles: Iterable[str]) -> dict[str, str]:
        return {}

    def incoming_counts(self, identifier: str) -> Mapping[str, int]:
        return {}

    def incoming(self, identifier: str, relation: str) -> Sequence[str]:
        return ()
