"""The dataset card: the README.md of a dataset folder, and its plots."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from textwrap import indent

from linked_wikitext.core.corpus import SPLITS
from linked_wikitext.core.facts import NEW, REFLEXIVE, kind_of
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.core.settings import Settings
from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.dataset.manifest import ERRORS, MANIFEST, Manifest
from linked_wikitext.dataset.tables import ENTITIES, RELATIONS
from linked_wikitext.dataset.tally import NO_LICENCE, Tally, commonest
from linked_wikitext.inputs.sample import SAMPLE_NOTICE
from linked_wikitext.reports.card.front_matter import front_matter
from linked_wikitext.reports.card.guide import EDGES_AND_FACTS, GUIDE
from linked_wikitext.reports.card.plots import bar_plot, long_tail_plot
from linked_wikitext.reports.credit import GraphCredit, credit_for, escaped
from linked_wikitext.reports.schema import RECORD_COLUMNS
from linked_wikitext.reports.statistics import (
    Cells,
    mention_breakdowns,
    percentage,
    statistics_of,
    table_sections,
    tally_splits,
)
from linked_wikitext.util.files import write_atomically

CARD = "README.md"
KINDS_PLOT = "plots/mention-kinds.svg"
LONG_TAIL_PLOT = "plots/long-tail.svg"

_INTRODUCTION = """\
Text in which mentions of entities, dates and quantities have the ids of a knowledge graph, with
the facts of the graph that each sentence states. It was built by linked-wt2, in the layout of
Linked WikiText-2 (Logan et al., ACL 2019). `WIKI` mentions come from the text's own links and
title. All others, and all stated facts, were found automatically, and some are wrong.

```python
from datasets import load_dataset

dataset = load_dataset("path/to/this/folder")
entities = load_dataset("path/to/this/folder", "entities", split="train")
relations = load_dataset("path/to/this/folder", "relations", split="train")
```"""


def write_card(folder: Path, tallies: Mapping[str, Tally] | None = None) -> None:
    """Describe a folder that has its manifest and splits. With no `tallies`, it reads them."""
    dataset = Dataset.open(folder)
    manifest, kb = dataset.manifest, dataset.store
    tallies = tally_splits(dataset) if tallies is None else tallies
    tallies = {split: tallies[split] for split in SPLITS if split in tallies}
    filled = {split: tally for split, tally in tallies.items() if tally.documents}
    licences: Counter[str] = sum((Counter(each.licences) for each in filled.values()), Counter())
    files = {split: [path.name for path in dataset.splits[split]] for split in filled}
    tables = [
        name
        for name in (ENTITIES, RELATIONS)
        if name in manifest.files and manifest.files[name].bytes
    ]
    plotted = next(iter(filled or tallies))
    items = _item_counts(tallies[plotted])
    credit = credit_for(kb)
    paragraphs = [
        front_matter(files, licences, RECORD_COLUMNS, credit, tables),
        f"# Text linked to {credit.name}"
        + (f": {escaped(manifest.recipe)}" if manifest.recipe else ""),
        *([f"**{SAMPLE_NOTICE}**"] if manifest.sample else []),
        _INTRODUCTION,
        EDGES_AND_FACTS,
        _fact_counts(tallies.values(), manifest.settings),
        GUIDE,
        *_statistics(filled or tallies, kb, manifest),
        *_plots(plotted, items),
        *_overlap(filled),
        *_sources(manifest, tallies.values(), credit),
        *_licence(licences, credit),
        *_rebuilding(manifest),
    ]
    kinds = mention_breakdowns(statistics_of(tallies[plotted], kb))
    for name, content in (
        (KINDS_PLOT, bar_plot(kinds)),
        (LONG_TAIL_PLOT, long_tail_plot(items.values())),
        (CARD, "\n\n".join(paragraphs) + "\n"),
    ):
        with write_atomically(folder / name) as stream:
            stream.write(content.encode(errors="replace"))


def _fact_counts(tallies: Collection[Tally], settings: Settings) -> str:
    cited = (item for tally in tallies for item in tally.relations.items())
    edges = sum(count for relation, count in cited if relation not in (NEW, REFLEXIVE))
    facts = sum(sum(tally.stated.values()) for tally in tallies)
    judged = (
        "This build had no judge."
        if settings.judge == "none"
        else f"A fact's `score` is the judge's\nprobability that it is "
        f"stated, and those from {settings.fact_threshold} up were kept."
    )
    return f"Edges cited: {edges:,}. Facts stated: {facts:,}. {judged}"


def _statistics(
    tallies: Mapping[str, Tally], kb: KnowledgeBase | None, manifest: Manifest
) -> list[str]:
    rows: list[Cells] = []
    for heading, section in table_sections(tallies, kb).items():
        rows.append([f"**{heading}**", *[""] * len(tallies)])
        rows += ([escaped(name), *cells] for name, *cells in section)
    size = f", which held {manifest.kb.entities:,} entities" if manifest.kb.entities else ""
    return [
        "## Statistics",
        _table(["", *tallies], rows, "--:"),
        "Tokens include two markers a document. Entities include dates and quantities. How many\n"
        f"mentions are found and explained depends on the knowledge base{size}:\n"
        "a part of a graph gives a thinner corpus than the whole does.",
    ]


def _plots(split: str, items: Mapping[str, int]) -> list[str]:
    once = sum(count == 1 for count in items.values())
    return [
        f"![Mentions in the {split} split, by source, kind and explanation]({KINDS_PLOT})",
        f"The {split} split mentions {len(items):,} items, and {once:,} of them only once.",
        f"![Mentions of each item in the {split} split, by rank]({LONG_TAIL_PLOT})",
    ]


def _overlap(tallies: Mapping[str, Tally]) -> list[str]:
    held_out = {split: tally for split, tally in tallies.items() if split != "train"}
    if "train" not in tallies or not held_out:
        return []
    train = tallies["train"]
    columns = []
    for tally in held_out.values():
        items = _item_counts(tally)
        seen = [count for identifier, count in items.items() if identifier in train.mentions]
        sampled = tally.facts.halvings or train.facts.halvings
        columns.append(
            [
                _share(len(seen), len(items)),
                _share(sum(seen), sum(items.values())),
                _share(*tally.facts.found_in(train.facts)) + (" sampled" if sampled else ""),
            ]
        )
    names = ["Distinct items", "Mentions of items", "Distinct edges cited"]
    return [
        "## Overlap with train",
        "How much of each held-out split also occurs in train. An edge and its reverse are one.",
        _table(["", *held_out], zip(names, *columns, strict=True), "--:"),
    ]


def _sources(manifest: Manifest, tallies: Collection[Tally], credit: GraphCredit) -> list[str]:
    pages = {
        "files": escaped(manifest.pages.name) or "Files",
        "live": "English Wikipedia, fetched from the site",
        "sample": "The sample that ships with linked-wt2",
    }[manifest.pages.kind]
    kb = {
        "store": "A store built from Wikidata dump files",
        "live": "Wikidata, fetched from the site",
        "sample": "The sample's facts",
    }[manifest.kb.kind]
    if not credit.is_wikidata:
        kb = f"What the texts mention of {credit.name}"
    elif not manifest.kb.knows_incoming:
        kb += ", with no list of incoming edges"
    shares = ", ".join(f"{share:.1%} {split}" for split, share in manifest.splits.shares.items())
    splits = {
        "lists": "Lists of titles",
        "hash": f"A hash of each title, or of a text that has none: {escaped(shares)}",
        "none": "None",
    }[manifest.splits.kind]
    rows = [
        ["Text", pages, escaped(manifest.pages.digest)],
        ["Knowledge base", kb, escaped(manifest.kb.digest)],
        ["Splits", splits, escaped(manifest.splits.digest or "")],
    ]
    documents = sum(tally.documents for tally in tallies)
    with_revision = sum(tally.with_revision for tally in tallies)
    dropped = sum(sum(stage.dropped.values()) for stage in manifest.stages.values())
    return [
        "## Sources",
        _table(["Input", "Origin", "Digest"], rows),
        f"Documents with a revision id: {with_revision:,} of {documents:,}. "
        f"{escaped(manifest.revisions)} lists each page and its revision.",
        f"Pages left out: {dropped:,}. {MANIFEST} counts them by cause, and {ERRORS} names those "
        "that failed.",
    ]


def _licence(licences: Counter[str], credit: GraphCredit) -> list[str]:
    rows = [
        ["Not recorded" if name == NO_LICENCE else escaped(name), f"{count:,}"]
        for name, count in commonest(licences)
    ]
    notes = []
    if any(name.startswith("CC BY-SA") for name in licences):
        notes.append(
            "Wikipedia's text is the work of its editors, and was changed here by taking out all "
            "but the prose.\nA record's `url` leads to its article, whose history lists them. "
            "Keep that credit, and share\nalike."
        )
    if NO_LICENCE in licences:
        notes.append("Text with no recorded licence stays under its owner's terms.")
    return [
        "## Licence and attribution",
        _table(["Licence of the text", "Documents"], rows, "--:"),
        *notes,
        credit.terms,
    ]


def _rebuilding(manifest: Manifest) -> list[str]:
    def listed(values: Mapping[str, object]) -> str:
        pairs = (f"{name} {'none' if value is None else value}" for name, value in values.items())
        return escaped(", ".join(pairs))

    return [
        "## Rebuilding",
        indent("\n".join(manifest.command.splitlines()), "    "),
        "A word in capitals stands for a path of yours. The same inputs and versions give the same "
        f"bytes,\nand {MANIFEST} has each file's SHA-256.",
        f"- Settings: {listed(asdict(manifest.settings))}\n- Versions: {listed(manifest.versions)}",
    ]


def _item_counts(tally: Tally) -> dict[str, int]:
    return {key: count for key, count in tally.mentions.items() if kind_of(key) == "entity"}


def _share(part: int, whole: int) -> str:
    return f"{percentage(part, whole)} of {whole:,}"


def _table(header: Sequence[str], rows: Iterable[Cells], alignment: str = "---") -> str:
    rule = ["---", *[alignment] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))
