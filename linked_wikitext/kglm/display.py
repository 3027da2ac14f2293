"""The results of `evaluate` and `complete`, as text for a terminal."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import astuple

from linked_wikitext.kglm.evaluation.claims import ClaimTable
from linked_wikitext.kglm.evaluation.compression import Compression
from linked_wikitext.kglm.evaluation.fact_table import Accuracy, FactTable
from linked_wikitext.kglm.evaluation.perplexity import FigureKind, Perplexity
from linked_wikitext.kglm.generation.completion import Completion

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_WHOLE_CORPUS = "The new-entity set is the whole corpus's: valid and test annotations chose it too."
_SLICE = "The search used a slice that valid and test annotations cut. Give --kb the whole graph."


def _text(lines: Iterable[str]) -> str:
    """Prompts and names are users' text, so none of it may act as a terminal's control code."""
    return "\n".join(_CONTROL.sub(" ", line).rstrip() for line in lines)


def _columns(rows: Sequence[Sequence[str]], align: str) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(f"{cell:{a}{w}}" for cell, a, w in zip(row, align, widths, strict=True))


def show_perplexity(result: Perplexity) -> str:
    how = result.kind.value
    if result.beam:
        how += f", from a beam of {result.beam}"
    elif result.samples:
        how += f", from {result.samples} samples, averaged a document at a time"
    elif result.kind is not FigureKind.EXACT:
        how += ", from the corpus's own annotations"
    rows = [
        ("Model", result.model_name),
        ("Data", result.data + (f", {result.split} split" if result.split else "")),
        ("Graph", result.graph or "none"),
        ("Estimator", f"{result.estimator} ({how})"),
        ("PPL", f"{result.ppl:,.2f}"),
        ("UPP", f"{result.upp:,.2f}"),
        ("Documents", f"{result.documents:,}"),
        ("Tokens", f"{result.tokens:,}, of which {result.unknown_tokens:,} are unknown"),
        ("Vocabulary", f"{result.vocabulary:,} words and {result.unknown_types:,} unknown types"),
    ]
    notes = [_WHOLE_CORPUS] if result.new_entities == "corpus" else []
    if result.searches_slice:
        notes.append(_SLICE)
    return _text([*_columns(rows, "<<"), *notes])


def show_compression(result: Compression) -> str:
    about = [
        ("Model", result.model_name),
        ("Data", result.data + (f", {result.split} split" if result.split else "")),
        ("Graph", result.graph or "none"),
        (
            "Documents",
            f"{result.documents:,}, with {result.tokens:,} pieces and {result.bytes:,} bytes",
        ),
    ]
    both = (result, result.backbone)
    figures = [
        ("Upper bounds", "This model", "Backbone alone"),
        ("Bits per byte", *(f"{each.bits_per_byte:.4f}" for each in both)),
        ("Perplexity, in pieces", *(f"{each.ppl:,.2f}" for each in both)),
    ]
    if result.objects:
        name = f"Nats for each of {result.objects:,} stated objects"
        figures.append((name, *(f"{each.object_loss:.2f}" for each in both)))
    notes = [_SLICE] if result.searches_slice else []
    return _text([*_columns(about, "<<"), "", *_columns(figures, "<>>"), *notes])


def show_facts(table: FactTable, with_examples: bool) -> str:
    rows = _fact_rows(table)
    lines = [
        *_columns(rows, "<" + ">" * (len(rows[0]) - 2) + "<"),
        "",
        f"Prompts: {table.data or 'made for items that training never mentions'}",
        f"{table.graph} has the fact for {table.prompts_in_graph:,} of {table.prompts:,} prompts.",
    ]
    if table.new_entities == "corpus":
        lines.append(_WHOLE_CORPUS)
    for example in (row.example for row in table.relations if with_examples):
        answers = [(table.labels[name], text) for name, text in example.completions.items()]
        columns = _columns([("the graph", example.answer), *answers], "<<")
        lines += ("", example.prompt, *(f"  {line}" for line in columns))
    return _text(lines)


def _fact_rows(table: FactTable) -> list[tuple[str, ...]]:
    def cells(accuracies: dict[str, Accuracy], digits: int) -> list[str]:
        pairs = map(astuple, accuracies.values())
        return [f"{one:.{digits}f} / {five:.{digits}f}" for one, five in pairs]

    rows = [("Top-1 / top-5, %", "Prompts", "Training mentions", *table.labels.values(), "")]
    for row in table.relations:
        counts = f"{row.prompts:,}", f"{row.training_mentions:,}"
        rows.append((row.template, *counts, *cells(row.accuracy, 0), row.constant_name))
    rows.append(("Average", "", "", *cells(table.average, 1), ""))
    for name, part in table.by_subject.items():
        rows.append(
            (f"Subjects that {name}", f"{part.prompts:,}", "", *cells(part.accuracy, 1), "")
        )
    return rows


def show_claims(table: ClaimTable) -> str:
    rows: list[tuple[str, ...]] = [("Claims", "Supported", "Contradicted", "Unknown")]
    for each in table.systems.values():
        rows.append((each.label, *(f"{count:,}" for count in astuple(each)[1:])))
    about = f"{table.prompts:,} prompts were continued greedily for {table.words} words."
    return _text([*_columns(rows, "<>>>"), "", about, f"Graph: {table.graph}"])


def show_completion(completion: Completion, *, with_tokens: bool = True) -> str:
    mentions = []
    for named in (*completion.prompt_mentions, *completion.mentions):
        first, *others = [step.fact for step in named.path] or [named.fact or ""]
        mentions.append((named.text, named.id, first or f"{named.label}, in the prompt"))
        mentions += (("", "", fact) for fact in others)
    # A backbone's piece may be blank, such as the space before a number.
    tokens = [
        (entry.token if entry.token.strip() else repr(entry.token), f"{entry.probability:.4f}")
        for entry in completion.tokens
    ]
    table = ["", *_columns([("Next token", "Probability"), *tokens], "<>")]
    facts = (f"  {line}" for line in _columns(mentions, "<<<"))
    return _text([*completion.text.split("\n"), *facts, *(table if with_tokens else ())])
