"""Which pieces of a corpus are trained on, and the backbone's states for them, kept on disk."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from heapq import nsmallest
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from linked_wikitext.core.corpus import Record
from linked_wikitext.core.formats import BACKBONE_STATES
from linked_wikitext.kglm.alignment import with_text
from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone, States, in_batches
from linked_wikitext.kglm.pretrained.tokenizer import Pieces, Tokenizer
from linked_wikitext.transe.tensor_files import load_tensors, save_tensors
from linked_wikitext.util.progress import track

_OPENING = 96
_SHARES = (8, 1, 1, 1)
_FEWEST_PIECES_A_DOCUMENT = 16


class Excerpt(NamedTuple):
    record: Record
    pieces: Pieces
    """These are the first pieces of the record's text, or all of them."""


class _Header(Struct):
    version: int = BACKBONE_STATES.version


def choose_excerpts(records: Iterable[Record], tokenizer: Tokenizer, budget: int) -> list[Excerpt]:
    """Take at most `budget` pieces, from documents in an order that their own text decides.

    A text's opening has most of its facts. So where a corpus is too large to take whole, most
    documents give only that, and every fourth gives eight times as much.
    """
    drawn = nsmallest(
        budget // _FEWEST_PIECES_A_DOCUMENT + 1,
        map(with_text, records),
        key=lambda record: sha256((record.text or "").encode()).digest(),
    )
    whole = [tokenizer.encode(record.text or "") for record in drawn]

    def cut(opening: int) -> list[Pieces]:
        limits = (min(opening * _SHARES[n % len(_SHARES)], budget) for n in range(len(whole)))
        return [pieces[:limit] for pieces, limit in zip(whole, limits, strict=True)]

    opening = _OPENING
    while opening < budget and sum(map(len, cut(2 * opening))) <= budget:
        opening *= 2
    parts = cut(opening)
    return [
        Excerpt(record, pieces)
        for record, pieces, total in zip(drawn, parts, accumulate(map(len, parts)), strict=True)
        if pieces and total <= budget
    ]


class StateFiles:
    """Each text has a file, named by its pieces and the backbone, so that runs can share it."""

    def __init__(self, backbone: FrozenBackbone, folder: Path) -> None:
        self._backbone, self.folder = backbone, folder

    def path(self, pieces: Pieces) -> Path:
        key = f"{BACKBONE_STATES.version} {self._backbone.digest} {pieces}"
        return self.folder / f"{sha256(key.encode()).hexdigest()[:32]}.safetensors"

    def fill(self, texts: Sequence[Pieces]) -> None:
        """Write the missing files. A batch is the same after a kill, and so are its states."""
        size = sum(len(text) for text in texts if not self.path(text).exists())
        with track("Running the backbone", size) as advance:
            for places in in_batches([len(text) + 1 for text in texts]):
                batch = [texts[place] for place in places]
                if missing := [text for text in batch if not self.path(text).exists()]:
                    readouts, _ = self._backbone.read_batch(batch)
                    for text, readout in zip(batch, readouts, strict=True):
                        save_tensors(self.path(text), readout.states._asdict(), _Header())
                    advance(sum(map(len, missing)))

    def read(self, pieces: Pieces) -> States:
        path = self.path(pieces)
        if not path.exists():
            save_tensors(path, self._backbone.read(pieces).states._asdict(), _Header())
        tensors, _ = load_tensors(path, _Header, BACKBONE_STATES)
        return States(**{name: each.to(self._backbone.device) for name, each in tensors.items()})
