"""Telling people from other things, by their facts or else by the shape of a name."""

import re
from functools import lru_cache

from linked_wikitext.core.graph import Graph, memoised
from linked_wikitext.lang.en.word_lists import (
    GENERATIONS,
    GENERIC_NAME_WORDS,
    NAME_PARTICLES,
    TITLES,
)
from linked_wikitext.mentions.nationalities import COUNTRIES, COUNTRY_OF

_SUFFIX = re.compile(r"[JS]r\.?|[IVX]+")
_QUALIFIER = re.compile(r" \([^()]*\)$")
_NAME_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[.'’-])*")


def without_qualifier(title: str) -> str:
    """`Mercury` for `Mercury (planet)`."""
    return _QUALIFIER.sub("", title) if title.endswith(")") else title


@memoised
def known_as_person(graph: Graph, identifier: str | None) -> bool | None:
    """What the facts say, or None when they do not."""
    entity = graph.kb.entity(identifier) if identifier else None
    if entity is None:
        return None
    relations = {relation for relation, _ in (*entity.edges, *entity.dates)}
    schema = graph.schema
    is_human = not schema.human_types.isdisjoint(entity.tails(schema.type_relation))
    if is_human or schema.gender_relation in relations:
        return True
    # A type outweighs a stray fact: some towns and firms are given an occupation or a citizenship.
    is_typed_thing = schema.type_relation in relations & schema.impersonal
    if not is_typed_thing and not schema.personal.isdisjoint(relations):
        return True
    return None if schema.impersonal.isdisjoint(relations) else False


def generation(name: str) -> str:
    """`J` for `Amos Tarleton Jr.`, who is not Amos Tarleton."""
    last = without_qualifier(name).rpartition(" ")[2]
    return last[0] if last in GENERATIONS else ""


@memoised
def gender_in_graph(graph: Graph, identifier: str | None) -> str | None:
    entity = graph.kb.entity(identifier) if identifier else None
    genders = entity.tails(graph.schema.gender_relation) if entity else []
    return graph.schema.genders.get(genders[0]) if genders else None


def name_words(name: str) -> list[str]:
    """A personal name without its rank, seat or number: `Louis` of `King Louis IX of France`."""
    name = without_qualifier(name).partition(",")[0].partition(" of ")[0].partition(" the ")[0]
    parts = name.split()
    if len(parts) > 1 and _SUFFIX.fullmatch(parts[-1]):
        del parts[-1]
    while len(parts) > 1 and parts[0] in TITLES:
        del parts[0]
    return parts


@lru_cache(maxsize=1 << 14)
def shaped_like_person(name: str) -> bool:
    """Whether the words could be a given name and a surname."""
    parts = without_qualifier(name).removesuffix(" Jr.").removesuffix(",").split()
    if len(parts) > 1 and parts[0] in TITLES:
        return (
            parts[1][0].isupper()
            and GENERIC_NAME_WORDS.isdisjoint(parts)
            and parts[-1] not in TITLES
        )
    return (
        2 <= len(parts) <= 4
        and parts[0] not in COUNTRY_OF
        and parts[0] != "The"
        and not (parts[0].isupper() and parts[0].isalpha() and len(parts[0]) > 1)
        and parts[-1] not in COUNTRIES
        and not parts[-1].isupper()
        and GENERIC_NAME_WORDS.isdisjoint(parts)
        and TITLES.isdisjoint(parts)
        and all(
            part in NAME_PARTICLES or (part[0].isupper() and _NAME_WORD.fullmatch(part))
            for part in parts
        )
    )


def surnames(parts: list[str]) -> list[str]:
    """What later sentences call a person: `Gaulle` and `de Gaulle`, or a monarch's own name."""
    first_particle = next((i for i, part in enumerate(parts) if i and part in NAME_PARTICLES), -1)
    forms = (" ".join(parts[-1:]), " ".join(parts[first_particle:]))
    return [form for form in dict.fromkeys(forms) if len(form) > 1]
