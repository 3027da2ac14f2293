"""`wbgetentities`: whole entities and bare names, in batches, through the cache."""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import msgspec
from msgspec import UNSET, Raw, Struct

from linked_wikitext.core.facts import Entity
from linked_wikitext.live.action_api import batches
from linked_wikitext.live.cache import Table
from linked_wikitext.live.client import Client
from linked_wikitext.live.failures import ApiError, PassingFailure, ReplyTooLarge
from linked_wikitext.live.gaps import to_fetch
from linked_wikitext.live.options import LiveOptions
from linked_wikitext.live.query import Flag
from linked_wikitext.util.errors import PageError
from linked_wikitext.wikidata.entities import UnreadableEntityError, entity_from_json

CACHED_ENTITY_VERSION = 1
"""Raise this when a cached entity would change a record. A missing description does not."""

Answers = dict[str, Entity | None]
"""Answers go by the id that was asked for. A merged id has its target, and a missing one None."""

_log = logging.getLogger(__name__)
_WORTH_ANNOUNCING = 1500
_LOOK_AHEAD = 500
# One malformed id would fail the whole call.
_WELL_FORMED = re.compile(r"[QP][1-9][0-9]{0,9}")
# All sitelinks, because their number says how well known an entity is.
_WHOLE = {"props": "labels|descriptions|aliases|claims|sitelinks"}
_OUTLINE = {"props": "labels|descriptions|aliases|sitelinks", "sitefilter": "enwiki"}


class _Reply(Struct):
    entities: dict[str, Raw] | tuple[()] = ()
    warnings: dict[str, Any] = {}


class _Header(Struct):
    missing: Flag = UNSET
    redirects: dict[str, str] = {}


def read_entities(body: bytes, asked: Sequence[str]) -> Answers:
    """The answers in one reply. An id that the site dropped from it has none."""
    reply = msgspec.json.decode(body, type=_Reply)
    answers: Answers = {}
    for key, raw in dict(reply.entities).items():
        header = msgspec.json.decode(raw, type=_Header)
        try:
            entity = entity_from_json(bytes(raw)) if header.missing is UNSET else None
        except UnreadableEntityError as error:
            raise PageError(f"Wikidata's {key!r} is {error}. Upgrade linked-wt2.") from error
        answers |= dict.fromkeys((key, *header.redirects.values()), entity)
    if found := {identifier: answers[identifier] for identifier in asked if identifier in answers}:
        return found
    if "result" in reply.warnings:
        raise ReplyTooLarge("it is larger than the API sends")
    # Older sites answer a merged id under its target, without saying which id that was.
    if len(asked) == len(answers) == 1 and all(answers.values()):
        return dict(zip(asked, answers.values(), strict=True))
    if len(asked) == 1 or not answers:
        raise PassingFailure("a reply with none of the entities")
    return {}


class EntitySource:
    def __init__(self, options: LiveOptions, client: Client, with_gaps: bool = False) -> None:
        self._client, self._with_gaps = client, with_gaps
        self._site = options.wikidata_url
        self._whole, self._outlines = (
            Table[Entity | None](
                options.cache, self._site, f"{kind}{CACHED_ENTITY_VERSION}", Entity | None
            )
            for kind in ("entity", "outline")
        )

    def whole(self, identifiers: Iterable[str]) -> dict[str, Entity]:
        """The entities that exist, as the site states them: a tail may be a merged id."""
        return self._get(self._whole, _WHOLE, identifiers)

    def outlines(self, identifiers: Iterable[str]) -> dict[str, Entity]:
        """The entities that exist, with their ids, names, titles and descriptions alone."""
        return self._get(self._outlines, _OUTLINE, identifiers)

    def _get(
        self, table: Table[Entity | None], trim: Mapping[str, str], identifiers: Iterable[str]
    ) -> dict[str, Entity]:
        wanted = [one for one in dict.fromkeys(identifiers) if _WELL_FORMED.fullmatch(one)]
        lacking = to_fetch(table, wanted, self._with_gaps)
        if len(lacking) >= _WORTH_ANNOUNCING:
            _log.info("Asking Wikidata about %s entities, 50 at a time.", f"{len(lacking):,}")
        while lacking:
            self._fetch(table, trim, next(batches(lacking)))
            # The reply may have dropped some, and other processes may have fetched some.
            lacking = table.lacking(lacking[:_LOOK_AHEAD]) + lacking[_LOOK_AHEAD:]
        return {one: entity for one, entity in table.get(wanted).items() if entity is not None}

    def _fetch(
        self, table: Table[Entity | None], trim: Mapping[str, str], batch: list[str]
    ) -> None:
        """Store at least one answer. Halving a batch finds the id that spoils it."""
        answers = self._ask(trim, batch)
        if not answers:
            self._fetch(table, trim, batch[: len(batch) // 2])
            self._fetch(table, trim, batch[len(batch) // 2 :])
            return
        answers = {entity.id: entity for entity in answers.values() if entity} | answers
        self._outlines.put({one: entity and _outline(entity) for one, entity in answers.items()})
        if table is self._whole:
            table.put(answers)

    def _ask(self, trim: Mapping[str, str], batch: list[str]) -> Answers:
        """The answer is empty only for a batch of several ids."""
        parameters = {"action": "wbgetentities", "ids": "|".join(batch), "languages": "en|mul"}
        read = partial(read_entities, asked=batch)
        try:
            return self._client.call(
                self._site, {**parameters, **trim}, read, f"the entity {batch[0]}", len(batch) > 1
            )
        except ApiError as error:
            if error.code != "no-such-entity":
                raise
            return {} if len(batch) > 1 else {batch[0]: None}
        except ReplyTooLarge as error:
            if len(batch) > 1:
                return {}
            raise PageError(
                f"Wikidata's {batch[0]} cannot be fetched: {error}. Use a dump, with --kb."
            ) from error


def _outline(entity: Entity) -> Entity:
    return Entity(entity.id, entity.names, entity.title, description=entity.description)
