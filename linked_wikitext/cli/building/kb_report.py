"""What `kb build` says that it took and skipped."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import msgspec

from linked_wikitext.triples.build import GraphReport
from linked_wikitext.triples.sorting import MAX_STRING_CHARACTERS
from linked_wikitext.util.printable import printable
from linked_wikitext.wikidata.build import BuildReport

_WORDS = {
    "titles": "article titles",
    "names": "distinct names",
    "edges": "edges between items",
    "dangling": "of those dangling: their tail is not in the store",
    "lexemes": "lexemes skipped",
    "bad_lines": "bad lines skipped",
    "left_out": "entities left out, as repeated or out of reach",
    "labels": "labels and aliases",
    "named_by_id": "items named by their ids",
    "strings": "short string values",
    "blank_nodes": "skipped: they have a blank node with no name",
    "other_languages": "skipped: they are in another language than English",
    "long_texts": f"skipped: texts that are empty or over {MAX_STRING_CHARACTERS} characters",
    "ambiguous_dates": "skipped: dates whose day and month could be swapped. Give --date-order",
    "impossible_dates": "skipped: dates that no calendar has",
    "gaps": "skipped: words such as `unknown` among dates or amounts",
    "flags_and_addresses": "skipped: cells that say yes or no, or hold a web address",
    "bookkeeping": "skipped: an ontology's bookkeeping and logic",
    "hidden": "retired terms, unused relations and other things that no text mentions, left out",
    "left_out_by_option": "skipped: --leave-out names their column or relation",
    "about_relations": "skipped: a relation is their subject or their object",
    "loops": "skipped: their subject is their object",
}
_TAKEN = ("labels", "named_by_id", "edges", "dates", "quantities", "strings")


def dump_report(report: BuildReport, folder: Path, as_json: bool) -> str:
    counts = msgspec.structs.asdict(report.summary.counts) | {
        "lexemes": report.lexemes,
        "bad_lines": report.bad_lines,
        "left_out": report.left_out,
    }
    if as_json:
        return _json(folder, report.summary.digest, counts)
    return "\n".join(_lines(folder, counts))


def graph_report(report: GraphReport, folder: Path, as_json: bool) -> str:
    summary, schema = report.summary, report.summary.schema
    assert schema is not None
    counts = {"items": summary.counts.items, "properties": summary.counts.properties}
    counts |= {name: report.taken[name] for name in _TAKEN}
    roles = {
        "names": report.name_relations,
        "types": [schema.type_relation] if schema.type_relation else [],
        "genders": [schema.gender_relation] if schema.gender_relation else [],
    }
    if as_json:
        return _json(folder, summary.digest, {**counts, "skipped": report.skipped, "roles": roles})
    lines = [*_lines(folder, counts | dict(sorted(report.skipped.items())))]
    titles = {"names": "Names and descriptions", "types": "Types", "genders": "Genders"}
    lines += [f"{titles[role]} come from: {', '.join(own)}" for role, own in roles.items() if own]
    return "\n".join(map(printable, lines))


def _json(folder: Path, digest: str, facts: Mapping[str, object]) -> str:
    return msgspec.json.encode({"path": str(folder), "digest": digest, **facts}).decode()


def _lines(folder: Path, counts: Mapping[str, int]) -> Iterator[str]:
    yield f"Built {folder}"
    width = len(f"{max(counts.values()):,}")
    for name, count in counts.items():
        if count or name in ("items", "properties"):
            yield f"  {count:>{width},} {_WORDS.get(name, name)}"
