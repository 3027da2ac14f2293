"""A few made-up entities and pages for the stand-in."""

import json

from tests.live.saved_pages import version
from tests.live.wiki import Wiki


def entity_json(identifier, label, *aliases, title=None, edges=(), amounts=(), sitelinks=0):
    claims = {}
    values = [
        *((name, "wikibase-entityid", {"entity-type": "item", "id": to}) for name, to in edges),
        *(
            (name, "quantity", {"amount": amount, "unit": f"http://www.wikidata.org/entity/{unit}"})
            for name, amount, unit in amounts
        ),
    ]
    for name, kind, value in values:
        snak = {"snaktype": "value", "property": name, "datavalue": {"type": kind, "value": value}}
        claims.setdefault(name, []).append({"mainsnak": snak, "rank": "normal"})
    sites = {f"x{number}wiki": label for number in range(sitelinks)}
    sites |= {"enwiki": title} if title else {}
    entity = {
        "type": "item",
        "id": identifier,
        "labels": {"en": {"language": "en", "value": label}},
        "aliases": {"en": [{"language": "en", "value": alias} for alias in aliases]},
        "claims": claims,
        "sitelinks": {site: {"site": site, "title": name} for site, name in sites.items()},
    }
    return json.dumps(entity).encode()


def small_wiki():
    wiki = Wiki()
    wiki.add_entities(
        [
            entity_json(
                "Q1",
                "Ada Lovelace",
                "Ada Byron",
                title="Ada Lovelace",
                edges=[("P19", "Q2"), ("P22", "Q3")],
                amounts=[("P2048", "+1.65", "Q4")],
            ),
            entity_json("Q2", "London", title="London", edges=[("P17", "Q5")], sitelinks=9),
            entity_json("Q3", "George Byron", "Lord Byron"),
            entity_json("Q4", "metre", edges=[("P31", "Q6")]),
            entity_json("Q5", "United Kingdom", "UK", title="United Kingdom"),
            entity_json("Q6", "unit of length"),
        ]
    )
    wiki.pages["Ada Lovelace"] = [version("Ada Lovelace", 11)]
    return wiki
