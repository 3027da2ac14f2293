"""Growing many drafts together, so that the backbone and the question encoder see batches."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from linked_wikitext.core.document import Link
from linked_wikitext.kglm.pretrained.backbone import in_batches
from linked_wikitext.kglm.pretrained.model import Draft, PretrainedKGLM
from linked_wikitext.kglm.pretrained.prefix import Prefix, Row
from linked_wikitext.kglm.pretrained.tokenizer import Pieces

Chooser = Callable[[int, Draft], int | None]
"""A chooser gets a draft's number and the draft, and gives its next piece, or None to end it."""

_PIECES_A_BATCH, _USUAL_GROWTH = 2048, 12


@dataclass(frozen=True)
class Start:
    """A start is a prompt. Those of one call share their weights, and each may have its graph."""

    model: PretrainedKGLM
    text: str
    given: Link | None = None

    @cached_property
    def pieces(self) -> Pieces:
        """A space belongs to the word after it, so a last one is dropped."""
        return self.model.backbone.tokenizer.encode(self.text.rstrip(" "))

    def prefix(self, more: Pieces = ()) -> Prefix:
        given, first = self.given, self.model.backbone.tokenizer.text(self.pieces[:1])
        if given and first.startswith(" ") and not self.text.startswith(" "):
            given = replace(
                given, start=given.start + 1, end=given.end + 1
            )  # The tokenizer added it.
        return Prefix(self.model.candidates, self.pieces + more, given)


def grow(starts: Sequence[Start], choose: Chooser) -> Iterator[tuple[int, Draft]]:
    """Yield each draft with its number when it ends, which is in no fixed order."""
    sizes = [len(start.pieces) + _USUAL_GROWTH for start in starts]
    for numbers in in_batches(sizes, _PIECES_A_BATCH):
        model = starts[numbers[0]].model
        prefixes = [starts[number].prefix() for number in numbers]
        readouts, cache = model.backbone.read_batch([prefix.pieces for prefix in prefixes])
        _encode_questions(model, (row for prefix in prefixes for row in prefix.rows))
        growing = [
            (number, Draft(starts[number].model, prefix, readout))
            for number, prefix, readout in zip(numbers, prefixes, readouts, strict=True)
        ]
        while True:
            places = []
            for place, (number, draft) in enumerate(growing):
                if (piece := choose(number, draft)) is None:
                    yield number, draft
                else:
                    draft.add(piece)
                    places.append(place)
            if not (growing := [growing[place] for place in places]):
                break
            texts = [draft.pieces for _, draft in growing]
            readouts, cache = model.backbone.read_on(texts, cache.of_texts(places))
            _encode_questions(model, (draft.prefix.rows[-1] for _, draft in growing))
            for (_, draft), readout in zip(growing, readouts, strict=True):
                draft.take(readout)


def _encode_questions(model: PretrainedKGLM, rows: Iterable[Row]) -> None:
    if model.reader:
        model.reader.prefetch(question for row in rows for question in row.questions)
