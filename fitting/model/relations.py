"""Relations with their names and the phrases that ask for them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from fitting.stated.synthetic.frames import Frame, read_frames, read_meanings
from linked_wikitext.kglm.pretrained.cues import name_words
from linked_wikitext.lang.en.word_lists import PREPOSITIONS
from linked_wikitext.store.reader import Store

_TWO_ENDS = re.compile(r"\$([SO]) ([a-z -]+) \$[SO]")
_NO_FACT = re.compile(r"\b(id|identifier|code|url|category|wiki\w*|template|\d+)\b")
_NUMBERS = ("number", "money", "length", "mass")
_FEWEST_NAMES = 3


@dataclass(frozen=True)
class Relation:
    names: tuple[str, ...]
    kind: str = "entity"


@dataclass
class Phrases:
    """These are the ways to ask for a relation. A verb is bare, and X stands for the subject."""

    answers: tuple[str, ...]
    """These relations answer the phrases. The first that a subject has is the one meant."""
    joins: str = ""
    """The types of its two ends, such as `person/org place`, say which relations can follow it."""
    types: list[str] = field(default_factory=list)
    """The answer is one of these, as in "Which city"."""
    nouns: list[str] = field(default_factory=list)
    """These fit "The birthplace of X"."""
    did: list[str] = field(default_factory=list)
    does: list[str] = field(default_factory=list)
    """These lead from X to the answer, in the past and in the present: `be born in`."""
    agents_did: list[str] = field(default_factory=list)
    agents_do: list[str] = field(default_factory=list)
    """These lead from the answer to X: `found`."""
    open: list[str] = field(default_factory=list)
    asks: list[str] = field(default_factory=list)
    """These are whole unfinished sentences, and whole questions."""

    @property
    def has_verb(self) -> bool:
        return bool(self.did or self.does or self.agents_did or self.agents_do)


@dataclass
class Inventory:
    relations: dict[str, Relation]
    written: list[Phrases]
    """These were written for Wikidata's common relations."""
    framed: list[Phrases]
    """These come from the frames that the judge learns from, most of which Wikidata lacks."""
    named: list[Phrases]
    """These come from the names of Wikidata's other properties."""


def read_inventory(store: Store) -> Inventory:
    kinds, properties = dict[str, str](), []
    for entity in store.entities():
        kinds |= {relation: "date" for relation, _ in entity.dates}
        kinds |= {relation: "quantity" for relation, _ in entity.quantities}
        if entity.id.startswith("P") and entity.names:
            properties.append(entity)
    relations = {
        each.id: Relation(_spelt(each.names), kinds.get(each.id, "entity")) for each in properties
    }
    written = [each for each in _written() if set(each.answers) <= relations.keys()]
    named = [
        _from_names(key, relation)
        for key, relation in relations.items()
        if len(relation.names) >= _FEWEST_NAMES and not _NO_FACT.search(relation.names[0])
    ]
    framed = []
    for number, frame in enumerate([*read_frames(), *(f for row in read_meanings() for f in row)]):
        key, end = frame.property or f"frame {number}", frame.types(1)[0]
        kind = "date" if end in ("date", "year") else "quantity" if end in _NUMBERS else "entity"
        relations.setdefault(key, Relation(_spelt(frame.names), kind))
        if phrases := _from_frame(key, frame):
            framed.append(phrases)
    return Inventory(
        relations, written, framed, [each for each in named if each.nouns or each.open]
    )


def _spelt(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(" ".join(name_words(name)) for name in names))


def _written() -> Iterator[Phrases]:
    for path in sorted(Path(__file__).with_name("wordings").glob("*.yaml")):
        table = msgspec.yaml.decode(path.read_bytes(), type=dict[str, dict[str, str]])
        for answers, entry in table.items():
            joins = entry.pop("joins", "")
            lists = {
                key: text.split(" | " if key in ("open", "asks") else ", ")
                for key, text in entry.items()
            }
            yield Phrases(tuple(answers.split()), joins, **lists)


def _from_frame(key: str, frame: Frame) -> Phrases | None:
    phrases = Phrases((key,), types=["person"] if frame.types(1)[0] == "person" else [])
    for templates, from_subject, from_object in (
        (frame.did, phrases.did, phrases.agents_did),
        (frame.does, phrases.does, phrases.agents_do),
    ):
        for found in filter(None, map(_TWO_ENDS.fullmatch, templates)):
            if found[1] == "S":
                from_subject.append(found[2])
            elif not found[2].startswith(("be ", "have ")):
                from_object.append(found[2])
    for found in filter(None, map(_TWO_ENDS.fullmatch, frame.roles)):
        if found[1] == "O":
            phrases.nouns.append(found[2])
        else:
            phrases.does.append(f"be the {found[2]} of")
    has_any = phrases.nouns or phrases.did or phrases.does or phrases.agents_did
    return phrases if has_any else None


def _from_names(key: str, relation: Relation) -> Phrases:
    phrases = Phrases((key,))
    for name in relation.names:
        first, last = name.split()[0], name.split()[-1]
        is_verb = first in ("has", "is", "was") or (first.endswith("s") and last in PREPOSITIONS)
        if is_verb:
            phrases.open.append(f"X {name}")
        elif last in PREPOSITIONS:
            phrases.open.append(f"X is {name}" if first.endswith("ed") else f"X is the {name}")
        elif len(name) > 3:
            phrases.nouns.append(name)
    return phrases
