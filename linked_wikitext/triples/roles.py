"""Which relations give names, types and genders: as a TOML file says, or by their own names."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import UNSET

from linked_wikitext.core.schema import Schema
from linked_wikitext.core.wikidata_schema import WIKIDATA
from linked_wikitext.triples.naming import relation_name
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import read_lines
from linked_wikitext.util.words import words

Wording = Literal["name", "alias", "description"]

GENDERS = dict.fromkeys(("male", "man", "m"), "male") | dict.fromkeys(
    ("female", "woman", "f"), "female"
)
HUMANS = words("person human")

_RDF_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_WORDINGS: dict[str, Wording] = {
    **dict.fromkeys(("label", "pref label", "name"), "name"),
    **dict.fromkeys(
        ("alias", "alt label", "hidden label", "alternate name", "synonym", "has exact synonym"),
        "alias",
    ),
    **dict.fromkeys(("description", "comment", "definition"), "description"),
}
_TYPE_NAMES = ("type", "instance of", "is a", "a")
_SUBCLASS_NAMES = ("sub class of", "subclass of", "broader", "is a")
_PERSONAL = words("birth born death died spouse gender sex nationality occupation")
# A relation with one of these words is signalled by the words that signal Wikidata's like it.
_LIKE = {
    "P569": words("birth born"),
    "P570": words("death died"),
    "P571": words("founded founding foundation established inception formation"),
    "P576": words("dissolved dissolution closed closing"),
    "P577": words("release released published publication"),
}


class Roles(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    type: str = ""
    subclass: str = ""
    gender: str = ""
    name: str | tuple[str, ...] = ()
    """If given, no other relation gives a label."""
    alias: str | tuple[str, ...] = ()
    single: str | tuple[str, ...] = ()
    """These relations take one value, so that `check` calls another a contradiction."""

    def wording(self, relation: str) -> Wording | None:
        if relation in _listed(self.name):
            return "name"
        if relation in _listed(self.alias):
            return "alias"
        usual = _WORDINGS.get(relation_name(relation).lower())
        return None if usual == "name" and self.name else usual

    def names_by(self, relation: str) -> bool:
        return relation in _listed(self.name)

    def check(self, relations: set[str]) -> None:
        given = (self.type, self.subclass, self.gender, *_listed(self.name), *_listed(self.alias))
        if unknown := [
            each for each in (*given, *_listed(self.single)) if each and each not in relations
        ]:
            raise LinkedWikitextError(
                f"--roles names the relation {unknown[0]!r}, which the graph does not use. "
                "Spell it as the graph does: an RDF relation by its whole IRI."
            )


def read_roles(path: Path) -> Roles:
    text = "\n".join(line for _, line in read_lines(path))
    try:
        return msgspec.toml.decode(text, type=Roles)
    except msgspec.DecodeError as error:
        raise LinkedWikitextError(
            f'{path} cannot be read: {error}. Write lines such as: type = "category". '
            f"The keys are {', '.join(Roles.__struct_fields__)}."
        ) from error


def schema_for(
    roles: Roles,
    labels: Mapping[str, str],
    dated: set[str],
    marked: Mapping[str, str],
    functional: set[str],
) -> Schema:
    """`labels` has every relation's, and `marked` those of the entities called `male` or such."""

    def named(*names: str) -> str:
        found = (each for name in names for each in sorted(labels) if labels[each].lower() == name)
        return next(found, "")

    def having(wanted: frozenset[str]) -> set[str]:
        return {each for each, label in labels.items() if wanted & set(label.lower().split())}

    like = {known: frozenset(having(wanted) & dated) for known, wanted in _LIKE.items()}
    gender = roles.gender or named("gender", "sex", "sex or gender")
    return Schema(
        relations=frozenset(labels),
        type_relation=roles.type or (_RDF_TYPE if _RDF_TYPE in labels else named(*_TYPE_NAMES)),
        subclass_relation=roles.subclass or named(*_SUBCLASS_NAMES),
        gender_relation=gender,
        genders={each: GENDERS[label] for each, label in marked.items() if label in GENDERS},
        human_types=frozenset(each for each, label in marked.items() if label in HUMANS),
        personal=frozenset(filter(None, [*having(_PERSONAL), gender])),
        openings=like["P569"] | like["P571"] | like["P577"],
        closings=like["P570"] | like["P576"],
        life_events=like["P569"] | like["P570"],
        single_valued=frozenset(functional & labels.keys()).union(_listed(roles.single)) or UNSET,
        cues={each: WIKIDATA.cues[known] for known, own in like.items() for each in own},
    )


def _listed(given: str | tuple[str, ...]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else given
