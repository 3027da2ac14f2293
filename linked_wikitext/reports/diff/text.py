"""What `diff` prints for people."""

from collections.abc import Iterable, Iterator, Sequence

from linked_wikitext.core.facts import NEW, REFLEXIVE
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.lang.names import label_of, relation_label
from linked_wikitext.reports.diff.differences import (
    Change,
    DiffSummary,
    DocumentDiff,
    Side,
    Totals,
    comparable_explanations,
)
from linked_wikitext.reports.diff.facts import FactChange
from linked_wikitext.util.printable import printable

Line = tuple[str, str | None]
"""Text, and its colour."""


class DiffText:
    """Names come from the first knowledge base that has them, since each slice lacks some."""

    def __init__(self, kbs: Sequence[KnowledgeBase | None]) -> None:
        self._kbs = kbs

    def lines(self, document: DocumentDiff) -> Iterator[Line]:
        title = printable(document.title) or "(no title)"
        if document.status in ("added", "lost"):
            side, colour = ("B", "green") if document.status == "added" else ("A", "red")
            yield f"{title}: only in {side}, annotations: {len(document.changes):,}", colour
            return
        notes = ["the tokens differ"] if document.tokens_differ else []
        if document.moved:
            notes.append("moved from {} to {}".format(*document.splits))
        yield f"{title}: {', '.join(notes)}" if notes else title, None
        for change in document.changes:
            text, colour_of_change = self._change(change)
            yield f"  {printable(text)}", colour_of_change
        yield from map(self._fact, document.fact_changes)

    def _fact(self, change: FactChange) -> Line:
        fact, (start, end) = change.fact, max(change.fact.spans)
        sign, colour = ("+", "green") if change.status == "added" else ("-", "red")
        edge = f"{self._explanation(fact.relation, fact.subject)}, {self._label(fact.object)}"
        return printable(f"  {sign} {start}:{end} fact  {edge} (score {fact.score:.2f})"), colour

    def _change(self, change: Change) -> Line:
        before, after = change.before, change.after
        if before and after:
            parts = "; ".join(self._field(name, before, after) for name in change.fields)
            return f"~ {_place(after)}  {parts}", "yellow"
        side = before or after
        assert side is not None
        mention = side.annotation
        whole = f"{self._name(mention.id)}, {mention.source}: {self._listed(mention.explanations)}"
        return (
            (f"- {_place(side)}  {whole}", "red")
            if before
            else (f"+ {_place(side)}  {whole}", "green")
        )

    def _field(self, name: str, before: Side, after: Side) -> str:
        old, new = before.annotation, after.annotation
        if name == "span":
            return f"was {_place(before)}"
        if name == "id":
            return f"{self._name(old.id)} -> {self._name(new.id)}"
        if name == "source":
            return f"{old.source} -> {new.source}"
        had, has = comparable_explanations(old), comparable_explanations(new)
        lost = [pair for pair in had if pair not in has]
        gained = [pair for pair in has if pair not in had]
        parts = [
            f"{verb} {self._listed(pairs)}"
            for verb, pairs in (("lost", lost), ("gained", gained))
            if pairs
        ]
        return "; ".join(parts) or "explanations in another order"

    def _listed(self, explanations: Iterable[tuple[str, str]]) -> str:
        return " ".join(f"[{self._explanation(*pair)}]" for pair in explanations)

    def _explanation(self, relation: str, parent: str) -> str:
        bare = relation_label(None, relation)
        labels = (relation_label(kb, relation) for kb in self._kbs)
        label = next((label for label in labels if label != bare), bare)
        return label if relation in (NEW, REFLEXIVE) else f"{self._label(parent)}, {label}"

    def _label(self, identifier: str) -> str:
        labels = (label_of(kb, identifier) for kb in self._kbs)
        return next((label for label in labels if label != identifier), identifier)

    def _name(self, identifier: str) -> str:
        label = self._label(identifier)
        return label if label == identifier else f"{label} ({identifier})"


def summary_text(summary: DiffSummary) -> str:
    def listed(totals: Totals) -> str:
        return ", ".join(f"{getattr(totals, name):,} {name}" for name in totals.__struct_fields__)

    lines = [
        f"Documents: {listed(summary.documents)}",
        f"Annotations: {listed(summary.annotations)}",
    ]
    if (facts := summary.facts) != Totals():
        lines.append(f"Facts: {facts.added:,} added, {facts.lost:,} lost, {facts.same:,} same")
    return "\n".join(lines)


def _place(side: Side) -> str:
    start, end = side.annotation.span
    return f'{start}:{end} "{side.text}"'
