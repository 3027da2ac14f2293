"""The probability of a given continuation of a prompt."""

from collections.abc import Sequence
from math import fsum, log
from typing import NamedTuple

from linked_wikitext.kglm.pretrained.backbone import in_batches
from linked_wikitext.kglm.pretrained.growing import Start, grow
from linked_wikitext.kglm.pretrained.model import Draft, ForwardPass
from linked_wikitext.kglm.pretrained.tokenizer import Pieces


class ScoredText(NamedTuple):
    start: Start
    continuation: Pieces


def scored_text(start: Start, continuation: str) -> ScoredText:
    """A prompt's last spaces belong to the word after them."""
    tokenizer, rest = (
        start.model.backbone.tokenizer,
        start.text[len(start.text.rstrip(" ")) :] + continuation,
    )
    return ScoredText(start, tokenizer.name(rest) if start.pieces else tokenizer.encode(rest))


def log_probabilities(texts: Sequence[ScoredText]) -> list[float]:
    wholes = [start.pieces + continuation for start, continuation in texts]
    found = [0.0] * len(texts)
    for places in in_batches([len(each) + 1 for each in wholes]):
        backbone = texts[places[0]].start.model.backbone
        readouts, _ = backbone.read_batch([wholes[place] for place in places])
        for place, readout in zip(places, readouts, strict=True):
            start = texts[place].start
            prefix = start.prefix(texts[place].continuation)
            probabilities = ForwardPass(start.model, prefix, readout.states).probabilities
            found[place] = fsum(map(log, probabilities[len(start.pieces) :]))
    return found


def are_greedy(texts: Sequence[ScoredText]) -> list[bool]:
    """Say of each continuation whether every piece of it is the likeliest."""

    def follow(number: int, draft: Draft) -> int | None:
        start, continuation = texts[number]
        rest = continuation[len(draft.pieces) - len(start.pieces) :]
        return rest[0] if rest and int(draft.next_piece().argmax()) == rest[0] else None

    sizes = {n: len(draft.pieces) for n, draft in grow([each.start for each in texts], follow)}
    return [sizes[n] == len(start.pieces + rest) for n, (start, rest) in enumerate(texts)]
