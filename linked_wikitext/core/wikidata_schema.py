"""The properties and items of Wikidata that have a role in the rules."""

from linked_wikitext.core.schema import Schema
from linked_wikitext.util.words import words

BIRTH_WORDS = words("born birth b.")
DEATH_WORDS = words("""
    assassinated assassination d. death died dying executed killed murdered suicide
""")
_BEGINNING = words("""
    began begun beginning commenced launched outbreak opened start started starting erupted broke
    since from between
""")
_ENDING = words("""
    abolished ceased closed collapse collapsed concluded defunct demolished disbanded
    disestablished dissolution dissolved end ended ending lasted merged until between
""")
FOUNDING_WORDS = words("""
    built chartered constructed created creation establish established establishing establishment
    formation formed found foundation founded founder founding inaugurated incorporated
    independence independent introduced launched opened organised organized proclaimed
""")
_PUBLISHING = words("""
    aired album appeared book debuted film game issued novel premiere premiered publication
    published release released single song
""")

_CUES = {
    "P569": BIRTH_WORDS,
    "P570": DEATH_WORDS,
    "P571": FOUNDING_WORDS | words("began existed started"),
    "P576": _ENDING | words("existed fall"),
    "P577": _PUBLISHING,
    "P580": _BEGINNING,
    "P582": _ENDING,
    "P585": words("fought happened held occurred place signed"),
    "P606": words("flew flight flown"),
    "P1191": words("performed performance premiere premiered"),
    "P1249": words("attested documented mention mentioned recorded"),
    "P1619": words("inaugurated opened opening"),
    "P2031": words("career debut debuted"),
    "P2032": words("disbanded retired retirement"),
    "P26:P580": words("married marriage wed wedding"),
    "P26:P582": words("divorce divorced"),
    "P39:P580": words("appointed became elected from succeeded"),
    "P39:P582": words("resigned retired until"),
    "P54:P580": words("joined signed transferred"),
    "P69:P580": words("enrolled entered matriculated"),
    "P69:P582": words("graduated graduating graduation"),
    "P108:P580": words("hired joined"),
    "P166:P585": words("awarded received won"),
    "P463:P580": words("admitted joined member"),
    "P1082:P585": words("census population"),
    "P1082": words("population inhabitants residents"),
    "P1120": words("dead deaths died killed"),
    "P1128": words("employed employees employs staff workers"),
    "P2043": words("length long"),
    "P2044": words("altitude elevation sea"),
    "P2046": words("area covering covers"),
    "P2047": words("duration runtime running"),
    "P2048": words("height high tall"),
    "P2067": words("mass weighed weighing weighs weight"),
    "P2130": words("budget cost"),
    "P2139": words("revenue revenues sales turnover"),
    "P2142": words("gross grossed grossing"),
    "P2927": words("water"),
    "P2196": words("enrollment enrolment students"),
}

WIKIDATA = Schema(
    type_relation="P31",
    subclass_relation="P279",
    gender_relation="P21",
    occupation_relation="P106",
    inception_relation="P571",
    dissolution_relation="P576",
    genders={"Q6581097": "male", "Q2449503": "male", "Q6581072": "female", "Q1052281": "female"},
    human_types=words("Q5 Q15632617"),
    occupation_types=words("Q28640 Q12737077"),
    word_types=words("""
        Q101352 Q202444 Q3409032 Q4167410 Q4167836 Q11266439 Q11879590 Q12308941 Q15623926 Q22808320
    """),
    personal=words("P19 P20 P21 P22 P25 P26 P27 P39 P54 P69 P102 P106 P569 P570 P734 P735"),
    impersonal=words("P17 P31 P47 P131 P159 P161 P279 P495 P571 P577"),
    placing=words("P30 P36 P47 P131 P150 P206 P403 P706 P1376"),
    creative=words("P50 P57 P58 P86 P161 P175 P178 P264 P400 P449 P577"),
    terms=words("P101 P106 P136 P413 P509 P512 P641 P1050 P1303"),
    languages=words("P37 P103 P364 P407 P1412 P2936 P6886"),
    openings=words("P569 P571 P580 P577 P585 P1191"),
    closings=words("P570 P576 P582"),
    life_events=words("P569 P570"),
    occurrences=words("P577 P580 P585"),
    single_valued=words("""
        P19 P20 P22 P25 P36 P50 P57 P403 P569 P570 P571 P576 P577 P619 P740 P2043 P2044 P2047 P2048
    """),
    cues=_CUES,
)
