"""Made-up entities in the dump's JSON, and dump files of them."""

import json

from linked_wikitext.core.facts import ENTITY_URL


def snak(value):
    """`"Q5"` is an item, a dict is any other value as it stands, and None is `somevalue`."""
    if value is None:
        return {"snaktype": "somevalue"}
    if isinstance(value, str):
        value = {"entity-type": "item", "numeric-id": int(value[1:]), "id": value}
    return {"snaktype": "value", "datavalue": {"value": value}}


def statement(value, rank="normal", **qualifiers):
    qualifiers = {name: [snak(value)] for name, value in qualifiers.items()}
    return {"mainsnak": snak(value), "rank": rank, "qualifiers": qualifiers}


def time(text, precision=11, calendar="Q1985727"):
    return {"time": text, "precision": precision, "calendarmodel": ENTITY_URL + calendar}


def amount(text, unit=None):
    return {"amount": text, "unit": ENTITY_URL + unit if unit else "1"}


def entity(identifier, *names, title=None, sitelinks=0, **claims):
    """Each claim is a value, a statement or a list of either."""
    terms = [{"language": "en", "value": name} for name in names]
    links = {f"wiki{number}": {"title": "x"} for number in range(sitelinks)}
    return {
        "id": identifier,
        "labels": {"en": terms[0]} if terms else {},
        "aliases": {"en": terms[1:]},
        "claims": {
            name: [
                value if isinstance(value, dict) and "mainsnak" in value else statement(value)
                for value in (values if isinstance(values, list) else [values])
            ]
            for name, values in claims.items()
        },
        "sitelinks": links | ({"enwiki": {"title": title}} if title else {}),
    }


def dump_bytes(entities):
    return ("[\n" + ",\n".join(map(json.dumps, entities)) + "\n]\n").encode()


def web(count):
    """Items out of order, with shared names, a hub (Q1) and edges to items that do not exist."""
    return [
        entity(
            f"Q{n}",
            f"Item {n}",
            f"Alias {n % 37}",
            title=f"Article {n}" if n % 3 else None,
            sitelinks=n % 5,
            P31="Q1",
            P361=[
                f"Q{n * n % (count + 200) + 1}",
                statement(f"Q{n // 2 + 1}", P642=f"Q{n % 9 + 1}"),
            ],
            P571=time(f"+{1000 + n % 900}-00-00T00:00:00Z", 9),
            P2048=amount(f"+{n}", f"Q{count - n % 2}"),
        )
        for n in sorted(range(1, count + 1), key=lambda n: n * 7919 % 10007)
    ]
