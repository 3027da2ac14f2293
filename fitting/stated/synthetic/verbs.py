"""The forms of the frames' verbs."""

from typing import NamedTuple

_TABLE = """
arise arose arisen; be was been; beat beat beaten; become became become; break broke broken;
bring brought brought; build built built; buy bought bought; come came come; cost cost cost;
deal dealt dealt; draw drew drawn; drive drove driven; eat ate eaten; feed fed fed;
fight fought fought; give gave given; go went gone; have had had; hold held held; lead led led;
lie lay lain; lose lost lost; make made made; run ran run; sell sold sold; set set set;
sing sang sung; sit sat sat; speak spoke spoken; stand stood stood; take took taken;
teach taught taught; tell told told; win won won; write wrote written
"""
_IRREGULAR = {bare: forms for bare, *forms in map(str.split, _TABLE.split(";"))}
_DOUBLING = {"admit", "control", "pen", "refer", "run", "set", "sit", "snap", "star", "wed", "win"}


class Verb(NamedTuple):
    bare: str
    present: str
    past: str
    participle: str
    gerund: str


def inflect(bare: str) -> Verb:
    stem = bare + bare[-1] if bare in _DOUBLING else bare.removesuffix("e")
    present, past = bare + ("es" if bare.endswith(("s", "ch", "sh", "o")) else "s"), stem + "ed"
    if bare.endswith("y") and bare[-2] not in "aeiou":
        present, past = bare[:-1] + "ies", bare[:-1] + "ied"
    gerund = bare[:-2] + "ying" if bare.endswith("ie") else stem + "ing"
    if bare == "be":
        present, gerund = "is", "being"
    past, participle = _IRREGULAR.get(bare, (past, past))
    return Verb(bare, "has" if bare == "have" else present, past, participle, gerund)
