"""The rules that propose mentions. Code tests the members, and `explain` prints their values."""

from enum import StrEnum


class Rule(StrEnum):
    LINK = "link"
    BOLD_TITLE = "bold title"
    OPENING_NAME = "opening name"
    SUBJECT = "subject"
    SUBJECTS_SURNAME = "subject's surname"
    SUBJECTS_SHORT_NAME = "subject's short name"
    SURNAME = "surname"
    FIRST_NAME = "first name"
    FIRST_AND_LAST_NAME = "first and last name"
    ALIAS = "alias"
    ACRONYM = "acronym"
    DEFINED_ACRONYM = "defined acronym"
    LINKED_NAME = "linked name"
    LINKED_TERM = "linked term"
    LINKED_STATE = "linked state"
    PIPED_LINK = "piped link"
    NAME_INDEX = "name index"
    NAME_WITH_REGION = "name with its region"
    UNKNOWN_NAME = "unknown name"
    NATIONALITY = "nationality"
    LANGUAGE = "language"
    OCCUPATION = "occupation"
    OUTSIDE_LINKER = "outside linker"


NAMES_OF_SUBJECT = frozenset(
    (
        Rule.BOLD_TITLE,
        Rule.OPENING_NAME,
        Rule.SUBJECT,
        Rule.SUBJECTS_SURNAME,
        Rule.SUBJECTS_SHORT_NAME,
    )
)
SHORT_NAMES = frozenset((Rule.SUBJECTS_SURNAME, Rule.SURNAME, Rule.FIRST_NAME))
NOT_REFERRING = frozenset((Rule.NATIONALITY, Rule.LANGUAGE, Rule.OCCUPATION))
"""Their words describe something else, so no pronoun refers back to them."""
