"""Whether a pronoun or a nominal agrees with a referent in gender, number and type."""

from linked_wikitext.mentions.coref.referents import (
    A_PERSON,
    FEMALE_PRONOUNS,
    MALE_PRONOUNS,
    NO_PERSON,
    UNNAMED,
    Referent,
)

NOMINAL, HE_OR_SHE = "the noun", "he/she"
KIND_OF_PRONOUN = {
    form: kind
    for kind, pronouns in {
        HE_OR_SHE: MALE_PRONOUNS | FEMALE_PRONOUNS,
        "it": ("it", "its", "itself"),
        "they": ("they", "their", "them"),
        "I": ("me", "my", "myself"),
    }.items()
    for word in pronouns
    for form in (word, word.capitalize())
} | {"I": "I"}

_SETTLEMENTS = ("city", "town", "village")


def agreement(kind: str, word: str, referent: Referent) -> list[str] | None:
    """Return the features of the agreement, or None where the word cannot mean this referent."""
    nature = referent.nature
    if kind == NOMINAL:
        if word in referent.nouns:
            return [f"can be called so, and is {kind_of_thing(referent)}"]
        is_untyped_place = referent.is_place and not referent.nouns and word in _SETTLEMENTS
        return ["is a place of unknown type"] if is_untyped_place else None
    if kind in ("it", "they"):
        if nature in (A_PERSON, UNNAMED) or (
            kind == "it" and referent.is_plural and not referent.id
        ):
            return None
        if kind == "they" and not (referent.is_plural or referent.is_group):
            return None
        thing = kind_of_thing(referent) if nature == NO_PERSON else nature
        return [f"is {thing}, for `{kind}`"]
    gender = None if kind == "I" else "male" if word in MALE_PRONOUNS else "female"
    if nature == NO_PERSON:
        return ["is a ship, for `she`"] if gender == "female" and referent.is_ship else None
    found = [f"is {nature}, for `{kind}`"]
    if gender and referent.gender:
        return [*found, f"is {nature} of this gender"] if referent.gender == gender else None
    if gender and referent.gender_by_name:
        found.append(f"has a given name of {_same(referent.gender_by_name, gender)} gender")
    if gender and referent.gender_by_pronoun:
        found.append(f"had a pronoun of {_same(referent.gender_by_pronoun, gender)} gender")
    return found


def kind_of_thing(referent: Referent) -> str:
    if referent.is_group:
        return "a group"
    number = "plural" if referent.is_plural else "singular"
    if referent.is_term:
        return f"a {number} linked term"
    return f"a {number} {'name' if referent.id or referent.nouns else 'unknown thing'}"


def _same(own: str, wanted: str) -> str:
    return "this" if own == wanted else "another"
