"""A made-up graph whose pairs of entities are joined by several relations."""

from tests.memory_kb import MemoryKB
from tests.world import annotate, day, item

RELATIONS = {
    "P19": ("place of birth", "born in"),
    "P20": ("place of death", "died in"),
    "P39": ("position held",),
    "P40": ("child", "son", "daughter"),
    "P47": ("shares border with", "borders"),
    "P166": ("award received", "won"),
    "P530": ("diplomatic relation",),
    "P569": ("date of birth",),
    "P580": ("start time",),
    "P9999": ("structure repaired",),
}
KB = MemoryKB(
    [
        item(
            "Q1",
            "Mara Voss",
            edges=["P31 Q5", "P19 Q2", "P20 Q2", "P166 Q3", "P40 Q4", "P9999 Q9", "P39 Q6"],
            dates=[("P569", day("1901-03-04")), ("P39:P580", day("1950-00-00", 9))],
        ),
        item("Q2", "Ulm"),
        item("Q3", "Lasker Award"),
        item("Q4", "Jon Reed"),
        item("Q6", "mayor", title="Mayor"),
        item("Q7", "France", edges=["P530 Q8", "P47 Q8"]),
        item("Q8", "Spain", edges=["P530 Q7", "P47 Q7"]),
        item("Q9", "Elm Bridge"),
        *(item(identifier, *names, title=None) for identifier, names in RELATIONS.items()),
    ]
)
BORN = "[[Mara Voss]] was born in [[Ulm]]."


def stated(text, title=None, **settings):
    return {fact.relation for fact in annotate(text, title, KB, **settings).facts}
