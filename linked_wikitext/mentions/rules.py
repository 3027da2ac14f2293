"""The rules that propose mentions. Code tests the members, and `explain` prints their values."""

from enum import StrEnum


class Rule(StrEnum):
    LINK = "link"
    BOLD_TITLE = "bold title"
    OPENING_NAME = "opening name"
    SUBJECT = "subject"
    SUBJECTS_SURNAME = "subject's surname"
    SUBJECTS_FIRST_NAME = "subject's first name"
    SUBJECTS_SHORT_NAME = "subject's short name"
    SURNAME = "surname"
    FIRST_NAME = "first name"
    FIRST_AND_LAST_NAME = "first and last name"
    ALIAS = "alias"
    ONE_WORD_ALIAS = "alias of one word"
    START_OF_NAME = "start of a linked name"
    END_OF_NAME = "end of a linked name"
    ACRONYM = "acronym"
    DEFINED_ACRONYM = "defined acronym"
    LINKED_NAME = "linked name"
    LINKED_PLACE = "linked place without its region"
    LINKED_TERM = "linked term"
    LINKED_STATE = "linked state"
    PIPED_LINK = "piped link"
    NAME_INDEX = "name index"
    NAME_WITH_REGION = "name with its region"
    UNKNOWN_NAME = "unknown name"
    NATIONALITY = "nationality"
    LANGUAGE = "language"
    GRAPHS_NAME = "name in the graph"
    NEIGHBOURS_NAME = "most of a neighbour's name"
    TERM = "term"
    COREFERENCE = "coreference"
    OUTSIDE_LINKER = "outside linker"


NAMES_OF_SUBJECT = frozenset(
    (
        Rule.BOLD_TITLE,
        Rule.OPENING_NAME,
        Rule.SUBJECT,
        Rule.SUBJECTS_SURNAME,
        Rule.SUBJECTS_FIRST_NAME,
        Rule.SUBJECTS_SHORT_NAME,
    )
)
WHOLE_NAMES = frozenset(
    (Rule.SUBJECT, Rule.LINKED_NAME, Rule.ALIAS, Rule.FIRST_AND_LAST_NAME, Rule.DEFINED_ACRONYM)
)
"""Where the document gives a name so, the knowledge base is not asked for others of that name."""
SHORT_NAMES = frozenset(
    (Rule.SUBJECTS_SURNAME, Rule.SUBJECTS_FIRST_NAME, Rule.SURNAME, Rule.FIRST_NAME)
)
NOT_REFERRING = frozenset((Rule.NATIONALITY, Rule.LANGUAGE, Rule.TERM))
"""Their words describe something else, so no pronoun refers back to them."""

BY_RULE = {rule: f"is given by the text as: {rule}" for rule in Rule}
"""The feature that each rule gives its proposals."""


def whole_name_features(rule: Rule) -> tuple[str, str]:
    return "is a whole name from the text", BY_RULE[rule]
