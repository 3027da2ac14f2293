"""The forms of the frames' verbs."""

from typing import NamedTuple

from linked_wikitext.util.words import words

_TABLE = """
arise arose arisen; be was been; beat beat beaten; become became become; break broke broken;
bring brought brought; build built built; buy bought bought; come came come; cost cost cost;
deal dealt dealt; draw drew drawn; drive drove driven; eat ate eaten; feed fed fed;
fight fought fought; give gave given; go went gone; have had had; hold held held; lead led led;
lie lay lain; lose lost lost; make made made; run ran run; sell sold sold; set set set;
sing sang sung; sit sat sat; speak spoke spoken; stand stood stood; take took taken;
lend lent lent; meet met met; pay paid paid; read read read; spin spun spun;
underwrite underwrote underwritten; overtake overtook overtaken; outsell outsold outsold;
forgive forgave forgiven; teach taught taught; tell told told; win won won; write wrote written;
begin began begun; find found found; get got got; grow grew grown; know knew known;
see saw seen; spend spent spent; spring sprang sprung; wear wore worn; fly flew flown;
hang hung hung; keep kept kept; rise rose risen; hit hit hit; broadcast broadcast broadcast
"""
_IRREGULAR = {bare: forms for bare, *forms in map(str.split, _TABLE.split(";"))}
_DOUBLING = words("""
    admit ban control emit expel fit lag overlap pen refer run set shun sit snap spin star stop vet
    wed win wrap occur span tip
""")


class Verb(NamedTuple):
    bare: str
    present: str
    past: str
    participle: str
    gerund: str


def inflect(bare: str) -> Verb:
    stem = bare + bare[-1] if bare in _DOUBLING else bare.removesuffix("e")
    present, past = (
        bare + ("es" if bare.endswith(("s", "x", "ch", "sh", "o")) else "s"),
        stem + "ed",
    )
    if bare.endswith("y") and bare[-2] not in "aeiou":
        present, past = bare[:-1] + "ies", bare[:-1] + "ied"
    gerund = bare[:-2] + "ying" if bare.endswith("ie") else stem + "ing"
    if bare == "be":
        present, gerund = "is", "being"
    past, participle = _IRREGULAR.get(bare, (past, past))
    return Verb(bare, "has" if bare == "have" else present, past, participle, gerund)
