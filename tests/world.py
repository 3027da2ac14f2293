"""A small made-up graph, and a way to annotate a few sentences against it."""

import re

from linked_wikitext import Settings, annotate_text
from linked_wikitext.core.facts import Date, Entity, Quantity
from tests.memory_kb import MemoryKB


def day(text, precision=11, julian=False):
    return Date(f"{text if text[0] == '-' else '+' + text}T00:00:00Z", precision, julian)


def item(identifier, *names, title=True, edges=(), dates=(), amounts=(), sitelinks=1):
    return Entity(
        identifier,
        names,
        names[0] if title is True else title,
        sitelinks,
        tuple(tuple(edge.split()) for edge in edges),
        tuple(dates),
        tuple((relation, Quantity(amount, unit)) for relation, amount, unit in amounts),
    )


ENTITIES = [
    item("Q5", "human"),
    item("Q515", "city"),
    item("Q188", "German", title="German language"),
    item("Q183", "Germany", edges=["P37 Q188"]),
    item("Q7318", "Nazi Germany", dates=[("P571", day("1933-03-15")), ("P576", day("1945-05-23"))]),
    item("Q145", "United Kingdom", "UK", "Britain"),
    item("Q30", "United States of America", "US", "USA", title="United States", sitelinks=300),
    item("Q170790", "mathematician", title="Mathematician", edges=["P31 Q28640"]),
    item("Q49757", "poet", title="Poet", edges=["P31 Q28640"]),
    item("Q8341", "jazz", title="Jazz"),
    item(
        "Q7259",
        "Ada Lovelace",
        edges=["P31 Q5", "P21 Q6581072", "P19 Q84", "P22 Q5679", "P106 Q170790"],
        dates=[("P569", day("1815-12-10")), ("P570", day("1852-11-27"))],
        amounts=[("P2048", "+180", "Q174728"), ("P1971", "+3", None)],
    ),
    item(
        "Q5679",
        "Lord Byron",
        edges=["P31 Q5", "P21 Q6581097"],
        dates=[("P569", day("1788-01-22")), ("P570", day("1824-04-19"))],
    ),
    item("Q46633", "Charles Babbage", edges=["P31 Q5", "P19 Q84"]),
    item("Q9696", "John F. Kennedy", "Kennedy", "JFK", edges=["P31 Q5", "P27 Q30"]),
    item("Q1048", "Julius Caesar", dates=[("P570", day("-0044-03-15", 11, True))]),
    item("Q935", "Isaac Newton", edges=["P31 Q5"], dates=[("P569", day("1642-12-25", 11, True))]),
    item(
        "Q84",
        "London",
        edges=["P31 Q515", "P17 Q145"],
        dates=[("P1082:P585", day("1976-00-00", 9))],
        amounts=[("P1082", "+3214000", None), ("P2219", "+4.5", "Q11229")],
        sitelinks=200,
    ),
    item("Q92561", "London", title="London, Ontario", edges=["P131 Q1904"]),
    item("Q1904", "Ontario"),
    item("Q42462", "York", edges=["P31 Q515"], dates=[("P571", day("1541-00-00", 9))]),
    item("Q3133", "Kursk"),
    item("Q19686", "River Ouse", amounts=[("P2043", "+150", "Q828224")]),
    item("Q189505", "Jaws", title="Jaws (film)", dates=[("P577", day("1975-06-20"))],
         amounts=[("P2142", "+476512065", "Q4917")]),
    item("Q42262", "European Space Agency"),
    item("Q777", "Quiet Little Place", title=None),
    item("Q778", "Hill Farm", edges=["P131 Q777"]),
    item("P19", "place of birth", title=None),
    item("P2219", "real GDP growth rate", title=None),
]  # fmt: skip
KB = MemoryKB(ENTITIES)

_LINK = re.compile(r"\[\[(?:([^]|]+)\|)?([^]]+)]]")


def annotate(wikitext, title=None, kb=KB, **settings):
    """The record of a text whose links are written `[[Title]]` or `[[Title|words]]`."""
    text, links, position = "", [], 0
    for match in _LINK.finditer(wikitext):
        text += wikitext[position : match.start()]
        target = match[1] or match[2]
        links.append({"start": len(text), "end": len(text) + len(match[2]), "title": target})
        text, position = text + match[2], match.end()
    text += wikitext[position:]
    return annotate_text(text, kb, title=title, links=links, settings=Settings(**settings))


def found(wikitext, title=None, source=None, **settings):
    """Each mention's words and id, in order."""
    record = annotate(wikitext, title, **settings)
    return [
        (record.text_of(annotation.span), annotation.id)
        for annotation in record.annotations
        if source in (None, annotation.source)
    ]
