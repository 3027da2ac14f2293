"""spaCy's DocBin: mentions become `doc.ents`, with their ids as `kb_id`."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict
from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab

from linked_wikitext.core.corpus import END, START, Record
from linked_wikitext.core.facts import kind_of
from linked_wikitext.reports.export.splits import batches
from linked_wikitext.util.errors import LinkedWikitextError

# A DocBin is held whole in memory, and its format stops at 2 GB.
_FILE_TOKENS = 3_000_000
_ATTRIBUTES = ("ORTH", "SENT_START", "ENT_IOB", "ENT_TYPE", "ENT_KB_ID")
_KEPT_FIELDS = ("title", "id", "url", "revision", "license")
_SPANNED_FIELDS = ("facts", "sections", "unresolved_links")
_MENTION_FIELDS = ("source", "relation", "parent_id", "score")


def write_docbins(splits: Mapping[str, Iterable[Record]], folder: Path) -> None:
    """`train.spacy`, or `train/00000.spacy` and so on for a large split, as `spacy train` reads."""
    for split, records in splits.items():
        parts = folder / split
        parts.mkdir()
        for number, batch in enumerate(batches(records, _FILE_TOKENS)):
            vocab = Vocab()
            docs = (to_doc(record, vocab) for record in batch)
            DocBin(_ATTRIBUTES, True, docs).to_disk(parts / f"{number:05}.spacy")
        if len(files := list(parts.iterdir())) == 1:
            files[0].rename(folder / f"{split}.spacy")


def to_doc(record: Record, vocab: Vocab) -> Doc:
    """A Doc with the record's own text and sentences, and without its markers."""
    words: list[str] = []
    spaces: list[bool] = []
    starts: list[bool | int | None] = []
    places: dict[int, int] = {}
    opens_sentence = False
    for index, gap, word in _words(record):
        if gap.startswith(" ") and words:
            spaces[-1], gap = True, gap[1:]
        if gap:  # spaCy keeps any space but a single one as a token.
            words.append(gap)
            spaces.append(False)
            starts.append(len(words) == 1)
        if word:
            places[index] = len(words)
            opens_sentence = len(places) > 1 and record.tokens[index - 1] == END
            words.append(word)
            spaces.append(False)
            starts.append(len(words) == 1 or opens_sentence)
    doc = Doc(vocab, words=words, spaces=spaces, sent_starts=starts)
    try:
        doc.set_ents([_entity(doc, places, each.span, each.id) for each in record.annotations])
        doc.user_data = {name: getattr(record, name) for name in _KEPT_FIELDS} | {
            name: [_with_doc_spans(each, places) for each in getattr(record, name)]
            for name in _SPANNED_FIELDS
        }
    except ValueError as error:
        raise LinkedWikitextError(
            f"The mentions of {record.title!r} overlap or cover no word, so they cannot be spaCy "
            "entities. Mend that record: `linked-wt2 verify` shows the place."
        ) from error
    doc.user_data["annotations"] = [
        {name: getattr(each, name) for name in _MENTION_FIELDS}
        for each in sorted(record.annotations, key=lambda each: each.span)
    ]
    return doc


def _words(record: Record) -> Iterator[tuple[int, str, str]]:
    """Each word with its index and the characters before it, and then the text's last gap."""
    words = [(index, word) for index, word in enumerate(record.tokens) if word not in (START, END)]
    if record.text is None or record.offsets is None:
        yield from ((index, " " if n else "", word) for n, (index, word) in enumerate(words))
        return
    done = 0
    for index, (start, end) in enumerate(record.offsets):
        if start < end:
            yield index, record.text[done:start], record.text[start:end]
            done = end
    yield len(record.tokens), record.text[done:], ""


def _entity(doc: Doc, places: Mapping[int, int], span: tuple[int, int], identifier: str) -> Span:
    return Span(doc, *_doc_span(span, places), label=kind_of(identifier).upper(), kb_id=identifier)


def _with_doc_spans(part: Struct, places: Mapping[int, int]) -> dict[str, object]:
    return {
        name: _doc_span(value, places) if name.endswith("span") else value
        for name, value in asdict(part).items()
    }


def _doc_span(span: tuple[int, int], places: Mapping[int, int]) -> tuple[int, int]:
    # Sections hold markers, and so do some mentions of the 2019 files.
    covered = [places[index] for index in range(*span) if index in places]
    return min(covered), max(covered) + 1
