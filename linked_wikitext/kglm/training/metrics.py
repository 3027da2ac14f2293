"""A run's metrics log, and the plot of its loss."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from linked_wikitext.kglm.run import LOSS_PLOT, METRICS
from linked_wikitext.util.files import write_atomically

_WIDTH, _HEIGHT, _MARGIN = 640, 360, 50
_COLOURS = {"train": "#0072b2", "valid": "#d55e00"}


class Metric(Struct, frozen=True, omit_defaults=True):
    split: str
    step: int
    passes: float
    loss: float
    """The loss is in nats for each token, of the words and their annotations together."""
    tokens_per_second: int | None = None


def write_metrics(folder: Path, metrics: Sequence[Metric]) -> None:
    with write_atomically(folder / METRICS) as stream:
        stream.write(msgspec.json.Encoder().encode_lines(metrics))
    if metrics:
        with write_atomically(folder / LOSS_PLOT) as stream:
            stream.write(_plot(metrics).encode())


def _plot(metrics: Sequence[Metric]) -> str:
    passes = max(metric.passes for metric in metrics)
    low, high = min(m.loss for m in metrics) * 0.98, max(m.loss for m in metrics) * 1.02 + 1e-6
    right, bottom = _WIDTH - _MARGIN, _HEIGHT - _MARGIN

    def x(value: float) -> float:
        return round(_MARGIN + value / passes * (right - _MARGIN), 1)

    def y(value: float) -> float:
        return round(bottom - (value - low) / (high - low) * (bottom - _MARGIN), 1)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
        'font-family="sans-serif" font-size="12"><title>Loss by pass</title>',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{_MARGIN}" y="30">Loss, nats a token</text>',
        f'<text x="{_WIDTH / 2}" y="{bottom + 38}" text-anchor="middle">Passes</text>',
    ]
    for share in (0, 0.25, 0.5, 0.75, 1):
        loss, done = low + share * (high - low), share * passes
        parts += (
            f'<path d="M{_MARGIN} {y(loss)}H{right}" stroke="#ddd"/>',
            f'<text x="{_MARGIN - 6}" y="{y(loss) + 4}" text-anchor="end">{loss:.2f}</text>',
            f'<text x="{x(done)}" y="{bottom + 18}" text-anchor="middle">{done:.3g}</text>',
        )
    for number, (split, colour) in enumerate(_COLOURS.items()):
        points = [(x(m.passes), y(m.loss)) for m in metrics if m.split == split]
        line = " ".join(f"{left},{top}" for left, top in points)
        parts += (
            f'<polyline points="{line}" fill="none" stroke="{colour}"/>',
            *(f'<circle cx="{left}" cy="{top}" r="2" fill="{colour}"/>' for left, top in points),
            f'<text x="{right - 90 + 50 * number}" y="30" fill="{colour}">{split}</text>',
        )
    return "\n".join([*parts, "</svg>\n"])
