"""A record for the terminal: its marked text, then tables of what it states and of its mentions."""

from collections.abc import Sequence

from click import style

from linked_wikitext.core.corpus import Annotation, Fact, Record
from linked_wikitext.core.facts import NEW, REFLEXIVE, kind_of, relation_parts
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.lang.names import label_of, relation_label
from linked_wikitext.util.printable import one_line, printable

_COLOURS = {"WIKI": "blue", "NEL": "green", "COREF": "magenta", "KG": "yellow"}
_EXPLANATIONS_SHOWN = 3
_WIDEST_COLUMN = 40


def render_text(record: Record, kb: KnowledgeBase) -> str:
    """The text has colour codes, which `click.echo` removes where they are not wanted."""
    prefetch_labels(kb, record)
    facts = [_fact_row(fact, kb) for fact in record.facts]
    mentions = [_mention_row(record, annotation, kb) for annotation in record.annotations]
    parts = (
        style(printable(record.title), bold=True),
        _marked(record),
        _table(("Subject", "Relation", "Object", "Score"), facts) or "No stated fact was found.",
        _table(("Mention", "Source", "Entity", "Edges"), mentions) or "No mention was found.",
    )
    return "\n\n".join(parts) + "\n"


def prefetch_labels(kb: KnowledgeBase, record: Record) -> None:
    """Ask for the relations' properties together, since the live site charges by the request."""
    relations = {relation for annotation in record.annotations for relation in annotation.relation}
    relations.update(fact.relation for fact in record.facts)
    kb.prefetch(
        sorted({part for name in relations - {NEW, REFLEXIVE} for part in relation_parts(name)})
    )


def entity_name(kb: KnowledgeBase, identifier: str, *, brief: bool = False) -> str:
    """`London (Q84)`, `spouse (P26)`, or `10 December 1815` for a literal."""
    label = label_of(kb, identifier)
    is_entity = kind_of(identifier) == "entity"
    return printable(_with_id(label, identifier, brief) if is_entity else label)


def explanation_text(kb: KnowledgeBase, relation: str, parent: str, *, brief: bool = False) -> str:
    """`Ada Lovelace, place of birth (P19)`."""
    label = relation_label(kb, relation)
    if relation in (NEW, REFLEXIVE):
        return label
    return printable(f"{label_of(kb, parent)}, {_with_id(label, relation, brief)}")


def _with_id(label: str, identifier: str, brief: bool) -> str:
    """A table is brief: it has no room for IRIs."""
    is_shown = label != identifier and not (brief and "://" in identifier)
    return f"{label} ({identifier})" if is_shown else label


def _marked(record: Record) -> str:
    text, offsets = record.text or "", record.offsets or ()
    parts: list[str] = []
    position = 0
    for annotation in record.annotations:
        start, end = offsets[annotation.span[0]][0], offsets[annotation.span[1] - 1][1]
        mention = style(f"[{_prose(text[start:end])}]", fg=_COLOURS[annotation.source])
        parts += (_prose(text[position:start]), mention)
        position = end
    return "".join([*parts, _prose(text[position:])]).strip()


def _prose(text: str) -> str:
    lines = text.replace("\r\n", "\n").replace("\t", " ").split("\n")
    return "\n".join(map(printable, lines))


def _fact_row(fact: Fact, kb: KnowledgeBase) -> tuple[str, ...]:
    parts = (fact.subject, fact.relation, fact.object)
    return *(entity_name(kb, each, brief=True) for each in parts), f"{fact.score:.2f}"


def _mention_row(record: Record, annotation: Annotation, kb: KnowledgeBase) -> tuple[str, ...]:
    explanations = annotation.explanations
    shown = [explanation_text(kb, *pair, brief=True) for pair in explanations[:_EXPLANATIONS_SHOWN]]
    if hidden := len(explanations) - len(shown):
        shown.append(f"and {hidden} more")
    words = one_line(record.text_of(annotation.span))
    return words, annotation.source, entity_name(kb, annotation.id, brief=True), "; ".join(shown)


def _table(header: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> str:
    """Each row is one line, so that grep works. A long article's thousand rows would slow rich."""
    widths = [
        min(max(len(row[column]) for row in (header, *rows)), _WIDEST_COLUMN) for column in range(3)
    ]

    def line(row: tuple[str, ...]) -> str:
        return "  ".join(
            [*(cell.ljust(width) for cell, width in zip(row, widths, strict=False)), row[3]]
        )

    return "\n".join([style(line(header), bold=True), *map(line, rows)]) if rows else ""
