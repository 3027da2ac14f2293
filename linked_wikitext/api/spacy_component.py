"""The spaCy component `linked_wt2`, which sets `doc.ents` and `doc._.facts`."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import asdict
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from linked_wikitext.api.annotator import Annotator
from linked_wikitext.core.corpus import Record
from linked_wikitext.core.facts import kind_of
from linked_wikitext.core.settings import Settings

Doc.set_extension("facts", default=None, force=True)


@dataclass
class Component:
    annotator: Annotator

    def __call__(self, doc: Doc) -> Doc:
        """spaCy's tokens differ from ours, so a mention takes in each token that it touches."""
        record = self.annotator(doc.text)
        spans = {each.span: _span(doc, record, each.span, each.id) for each in record.annotations}
        doc.ents = filter_spans(spans.values())
        # Plain values let a `DocBin` store the facts, and a worker send them back.
        doc._.facts = [
            {
                **asdict(fact),
                "subject_span": (spans[fact.subject_span].start, spans[fact.subject_span].end),
                "object_span": (spans[fact.object_span].start, spans[fact.object_span].end),
            }
            for fact in record.facts
        ]
        return doc


def _span(doc: Doc, record: Record, span: tuple[int, int], identifier: str) -> Span:
    assert record.offsets is not None
    start, end = record.offsets[span[0]][0], record.offsets[span[1] - 1][1]
    label = kind_of(identifier).upper()
    return doc.char_span(start, end, label, identifier, alignment_mode="expand")


def make_component(
    nlp: Language, name: str, kb: str | None, anchors: str | None, settings: dict[str, Any]
) -> Component:
    return Component(Annotator(kb, settings=Settings(**settings), anchors=anchors))


Language.factory(
    "linked_wt2",
    default_config={"kb": None, "anchors": None, "settings": {}},
    assigns=["doc.ents", "doc._.facts"],
    func=make_component,
)
