"""Growing many drafts together, so that the backbone and the question encoder see batches."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from linked_wikitext.core.document import Link
from linked_wikitext.kglm.pretrained.backbone import Cache, in_batches
from linked_wikitext.kglm.pretrained.model import Draft, PretrainedKGLM, settled_row
from linked_wikitext.kglm.pretrained.prefix import Prefix, Row
from linked_wikitext.kglm.pretrained.tokenizer import Pieces

Chooser = Callable[[int, Draft], int | None]
"""A chooser gets a draft's number and the draft, and gives its next piece, or None to end it."""

_PIECES_A_BATCH, _USUAL_GROWTH = 4096, 12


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


def grow(
    starts: Sequence[Start],
    choose: Chooser,
    is_whole: Callable[[int, Draft], bool] = lambda number, draft: False,
) -> Iterator[tuple[int, Draft]]:
    """Yield each draft with its number when it ends, which is in no fixed order.

    `is_whole` ends a draft before the backbone reads its last piece.
    """
    sizes = [len(start.pieces) + _USUAL_GROWTH for start in starts]
    for numbers in in_batches(sizes, _PIECES_A_BATCH):
        model = starts[numbers[0]].model
        drafts, cache = _begin([starts[number] for number in numbers])
        growing = list(zip(numbers, drafts, strict=True))
        while True:
            places = []
            for place, (number, draft) in enumerate(growing):
                if (piece := choose(number, draft)) is not None:
                    draft.add(piece)
                if piece is None or is_whole(number, draft):
                    yield number, draft
                else:
                    places.append(place)
            if not (growing := [growing[place] for place in places]):
                break
            texts = [draft.pieces for _, draft in growing]
            readouts, cache = model.backbone.read_on(texts, cache.of_texts(places))
            _encode_questions(model, (draft.prefix.rows[-1] for _, draft in growing))
            for (_, draft), readout in zip(growing, readouts, strict=True):
                draft.take(readout)


def _begin(starts: Sequence[Start]) -> tuple[list[Draft], Cache]:
    model, prefixes = starts[0].model, [start.prefix() for start in starts]
    _encode_questions(model, (row for prefix in prefixes for row in prefix.rows))
    firsts = list(map(settled_row, (start.model for start in starts), prefixes))
    scored = max(len(prefix.rows) - first for prefix, first in zip(prefixes, firsts, strict=True))
    readouts, cache = model.backbone.read_batch([prefix.pieces for prefix in prefixes], scored)
    return list(map(Draft, (start.model for start in starts), prefixes, readouts, firsts)), cache


def _encode_questions(model: PretrainedKGLM, rows: Iterable[Row]) -> None:
    if model.reader:
        model.reader.prefetch(question for row in rows for question in row.questions)
