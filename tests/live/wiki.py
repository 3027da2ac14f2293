"""What the stand-in server knows, and its Action API replies. It uses none of the product."""

import gzip
import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import msgspec

Json = dict[str, Any]

_ILLEGAL = re.compile(r"[<>\[\]{}|]|%[0-9A-Fa-f]{2}")
_NAMESPACES = {"Category": 14, "Template": 10, "Wikipedia": 4}
# An item's page links to each item in its statements, their qualifiers and their references.
_LINK = re.compile(rb'(?:"item", ?"(?:numeric-id": ?|id": ?"Q)|"unit": ?"[^"]*/Q)(\d+)')
_INTERWIKIS = ("fr", "wikt")


class _Line(msgspec.Struct):
    id: str
    sitelinks: dict[str, dict[str, Any]] | tuple[()] = ()


class _Terms(msgspec.Struct):
    label: Any = msgspec.field(name="labels", default=())
    alias: Any = msgspec.field(name="aliases", default=())
    description: Any = msgspec.field(name="descriptions", default=())


@dataclass(frozen=True)
class Version:
    revision: int
    html: bytes
    timestamp: str = "2015-01-01T00:00:00Z"


def normalised(title: str) -> str:
    title = unicodedata.normalize("NFC", " ".join(title.replace("_", " ").split()))
    return title if len(title[:1].title()) != 1 else title[:1].title() + title[1:]


def error(code: str, info: str) -> Json:
    return {"error": {"code": code, "info": info}, "servedby": "stand-in"}


@dataclass
class Wiki:
    entities: dict[str, bytes] = field(default_factory=dict)
    items: dict[str, str] = field(default_factory=dict)
    """The item of each title. Such a title exists, even when it has no text here."""
    pages: dict[str, list[Version]] = field(default_factory=dict)
    """Oldest first."""
    redirects: dict[str, str] = field(default_factory=dict)
    merged: dict[str, str] = field(default_factory=dict)
    disambiguations: set[str] = field(default_factory=set)
    hidden: set[int] = field(default_factory=set)
    reply_bytes: int = 12 << 20
    """Past this size, entities are dropped from a reply."""
    pageprops_a_reply: int = 50
    links_a_reply: int = 500

    @classmethod
    def from_dump(cls, path: Path) -> Self:
        wiki = cls()
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
            wiki.add_entities(line.rstrip(b",\n") for line in lines if line.startswith(b"{"))
        return wiki

    def add_entities(self, lines: Iterable[bytes]) -> None:
        for line in lines:
            entity = msgspec.json.decode(line, type=_Line)
            self.entities[entity.id] = line
            if article := dict(entity.sitelinks).get("enwiki"):
                self.items[article["title"]] = entity.id

    def move(self, old: str, new: str) -> None:
        """The history and the item go along, and a redirect stays behind."""
        self.pages[new] = self.pages.pop(old)
        if old in self.items:
            self.items[new] = self.items.pop(old)
        self.redirects[old] = new

    def query(self, asked: Mapping[str, str]) -> Json:
        titles = asked["titles"].split("|")
        if len(titles) > 50:
            return error("toomanyvalues", 'Too many values supplied for parameter "titles".')
        if "rvstart" in asked and len(titles) > 1:
            return error("invalidparammix", "rvstart may only be used on a single page.")
        query: Json = {"normalized": [], "redirects": [], "interwiki": []}
        ends = {self._follow(title, "redirects" in asked, query) for title in titles}
        query["pages"] = [self._page(title) for title in sorted(filter(None, ends), reverse=True)]
        reply: Json = {"batchcomplete": True}
        if asked.get("prop") == "pageprops":
            reply = self._add_pageprops(query["pages"], asked) or reply
        elif asked.get("prop") == "revisions":
            reply = self._add_revision(query["pages"][0], asked["rvstart"]) or reply
        return reply | {"query": {name: rows for name, rows in query.items() if rows}}

    def wbgetentities(self, asked: Mapping[str, str]) -> Json:
        ids = asked["ids"].split("|")
        if len(ids) > 50:
            return error("toomanyvalues", 'Too many values supplied for parameter "ids".')
        for one in ids:
            if not re.fullmatch(r"[QPL][1-9]\d{0,8}", one):
                return error("no-such-entity", f"Could not find such an entity (Invalid id: {one})")
        reply: Json = {"entities": {}, "success": 1}
        room = self.reply_bytes
        for one in ids:
            entity = self._entity(one, asked)
            size = len(msgspec.json.encode(entity))
            if size > room:
                reply["warnings"] = {"result": {"warnings": "This result was truncated."}}
            else:
                reply["entities"][one] = entity
                room -= size
        return reply

    def entityterms(self, asked: Mapping[str, str]) -> Json:
        """As ApiQueryLinks does, this counts each page's links, also to a target already listed."""
        ids = asked["titles"].split("|")
        if len(ids) > 50:
            return error("toomanyvalues", 'Too many values supplied for parameter "titles".')
        reply: Json = {"batchcomplete": True}
        if asked.get("generator") == "links":
            pages = (self.entities.get(one, b"") for one in sorted(ids) if one not in self.merged)
            links = [link for page in pages for link in sorted(set(_LINK.findall(page)))]
            first = int(asked.get("gplcontinue", 0))
            stop = first + self.links_a_reply
            ids = [f"Q{int(number)}" for number in dict.fromkeys(links[first:stop])]
            if stop < len(links):
                reply["continue"] = {"gplcontinue": stop, "continue": "gplcontinue||"}
        pages = [self._terms(one, asked) for one in ids]
        return reply | ({"query": {"pages": pages}} if pages else {})

    def _terms(self, identifier: str, asked: Mapping[str, str]) -> Json:
        """One language, with no fallback. A merged id is a redirect, which has no terms."""
        page = {"ns": 0, "title": identifier}
        if identifier in self.merged:
            return page
        if identifier not in self.entities:
            return page | {"missing": True}
        whole, terms = msgspec.json.decode(self.entities[identifier], type=_Terms), {}
        for kind in asked["wbetterms"].split("|"):
            if found := dict(getattr(whole, kind)).get(asked["wbetlanguage"]):
                terms[kind] = [
                    each["value"].encode()[:255].decode(errors="ignore")
                    for each in (found if kind == "alias" else [found])
                ]
        return page | ({"entityterms": terms} if terms else {})

    def _follow(self, given: str, redirects: bool, query: Json) -> str | None:
        if (prefix := given.partition(":")[0].lower()) in _INTERWIKIS and ":" in given:
            query["interwiki"].append({"title": given, "iw": prefix})
            return None
        title = given if _ILLEGAL.search(given) else normalised(given)
        if title != given:
            query["normalized"].append({"fromencoded": False, "from": given, "to": title})
        passed = set()
        while redirects and title in self.redirects:
            if title in passed:
                return None
            passed.add(title)
            target, _, fragment = self.redirects[title].partition("#")
            step = {"from": title, "to": target} | ({"tofragment": fragment} if fragment else {})
            if (prefix := target.partition(":")[0]) in _INTERWIKIS:
                step["tointerwiki"] = prefix
            if step not in query["redirects"]:
                query["redirects"].append(step)
            if "tointerwiki" in step:
                return None
            title = target
        return title

    def _page(self, title: str) -> Json:
        if _ILLEGAL.search(title):
            return {"title": title, "invalidreason": "Invalid characters.", "invalid": True}
        page = {"ns": _NAMESPACES.get(title.partition(":")[0], 0), "title": title}
        known = (self.items, self.pages, self.redirects, self.disambiguations)
        return page | (
            {"pageid": 1} if any(title in names for names in known) else {"missing": True}
        )

    def _add_pageprops(self, pages: list[Json], asked: Mapping[str, str]) -> Json | None:
        first = int(asked.get("ppcontinue", 0))
        stop = first + self.pageprops_a_reply
        for page in pages[first:stop]:
            known = {
                "wikibase_item": self.items.get(page["title"]),
                "disambiguation": "" if page["title"] in self.disambiguations else None,
            }
            wanted = asked["ppprop"].split("|")
            if found := {name: known[name] for name in wanted if known[name] is not None}:
                page["pageprops"] = found
        return {"continue": {"ppcontinue": stop, "continue": "||"}} if stop < len(pages) else None

    def _add_revision(self, page: Json, start: str) -> Json | None:
        older = [one for one in self.pages.get(page["title"], []) if one.timestamp <= start]
        if older:
            page["revisions"] = [{"revid": older[-1].revision, "timestamp": older[-1].timestamp}]
        return {"continue": {"rvcontinue": "older", "continue": "||"}} if len(older) > 1 else None

    def _entity(self, asked_id: str, asked: Mapping[str, str]) -> Json:
        target = self.merged.get(asked_id, asked_id)
        if target not in self.entities:
            return {"id": asked_id, "missing": ""}
        whole = json.loads(self.entities[target])
        props = ["type", "id", *asked["props"].split("|")] if "props" in asked else list(whole)
        entity = {name: whole[name] for name in props if name in whole}
        for name, limit in (
            ("labels", "languages"),
            ("aliases", "languages"),
            ("sitelinks", "sitefilter"),
        ):
            if entity.get(name) and limit in asked:
                kept = asked[limit].split("|")
                entity[name] = {key: value for key, value in entity[name].items() if key in kept}
        if target != asked_id:
            entity["redirects"] = {"from": asked_id, "to": target}
        return entity
