"""A continuation ends with its sentence, and not inside a name or a number."""

import pytest

from linked_wikitext.kglm.generation.stopping import LONG_SENTENCE, LONGEST_SENTENCE, stops_before


def written(pieces, limit=None):
    parts = ["It was"]
    for count, piece in enumerate(pieces):
        if stops_before(piece, parts, count, limit):
            break
        parts.append(piece)
    return "".join(parts[1:])


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (" in| London|.| Later| it", " in London."),
        (" in| London|.| the| end", " in London."),
        (" in| London|.|[|1|]", " in London."),
        (" by| Paul| T|.| Anderson|.| He", " by Paul T. Anderson."),
        (" in| St|.| Louis|.| It", " in St. Louis."),
        (" in| the| U|.|S|.| It| was", " in the U.S."),
        (" by| Lee| Jr|.|,| an| actor|.| He", " by Lee Jr., an actor."),
        (" 12|.|5| km|.| It", " 12.5 km."),
        (' "|Go|.|"| It', ' "Go."'),
        (" a| title|\n|More", " a title"),
    ],
)
def test_it_ends_with_the_sentence(pieces, expected):
    assert written(pieces.split("|")) == expected


def test_a_long_sentence_ends_at_a_comma_outside_a_number():
    opening = [" a", ","] * (LONG_SENTENCE // 2 - 1)
    rest = [" Johan", " Ol", "sen", " 1", ",", "000", ","]
    assert written([*opening, *rest, " and"]) == "".join(opening + rest)


def test_a_sentence_with_no_end_is_cut():
    assert written([" a"] * 1000) == " a" * LONGEST_SENTENCE


def test_a_limit_ignores_sentences_and_keeps_a_character_whole():
    assert written([" here", ".", " It", "", "é", "x"], limit=4) == " here. Ité"
