"""The card's two plots, as small SVG files."""

from collections.abc import Collection, Mapping
from html import escape
from math import ceil, log10

_WIDTH = 640
_BLUE, _INK, _GRID = "#2f6fb0", "#222", "#ddd"
_ROW_HEIGHT = 22
_MAX_POINTS = 200


def bar_plot(groups: Mapping[str, Mapping[str, int]]) -> str:
    """Under each heading, a bar for each name's share of that group."""
    left, room, y = 250, 260, 0
    shapes = []
    for heading, counts in groups.items():
        y += _ROW_HEIGHT + 6
        shapes.append(_text(12, y, heading, 'font-weight="bold"'))
        total = sum(counts.values()) or 1
        for name, count in counts.items():
            y += _ROW_HEIGHT
            length = room * count / total
            shapes += [
                _text(24, y, name),
                f'<rect x="{left}" y="{y - 12}" width="{length:.1f}" height="15" fill="{_BLUE}"/>',
                _text(left + length + 6, y, f"{count:,} ({count / total:.1%})"),
            ]
    return _svg(y + 16, shapes)


def long_tail_plot(counts: Collection[int]) -> str:
    """Each item's number of mentions against its rank, on logarithmic axes."""
    ranked = sorted(counts, reverse=True) or [1]
    left, right, top, bottom = 84, _WIDTH - 40, 20, 260
    x_decades, y_decades = (max(1, ceil(log10(most))) for most in (len(ranked), ranked[0]))

    def x_of(rank: int) -> float:
        return left + (right - left) * log10(rank) / x_decades

    def y_of(count: int) -> float:
        return bottom - (bottom - top) * log10(count) / y_decades

    shapes = []
    for rank in (10**power for power in range(x_decades + 1)):
        shapes.append(f'<path d="M{x_of(rank):.1f} {top}V{bottom}" stroke="{_GRID}"/>')
        shapes.append(_text(x_of(rank), bottom + 18, f"{rank:,}", 'text-anchor="middle"'))
    for count in (10**power for power in range(y_decades + 1)):
        shapes.append(f'<path d="M{left} {y_of(count):.1f}H{right}" stroke="{_GRID}"/>')
        shapes.append(_text(left - 8, y_of(count) + 4, f"{count:,}", 'text-anchor="end"'))
    ranks = sorted({round(len(ranked) ** (step / _MAX_POINTS)) for step in range(_MAX_POINTS + 1)})
    points = " ".join(f"{x_of(rank):.1f},{y_of(ranked[rank - 1]):.1f}" for rank in ranks)
    shapes += [
        f'<polyline points="{points}" fill="none" stroke="{_BLUE}" stroke-width="2"/>',
        _text((left + right) / 2, bottom + 40, "Items, by rank", 'text-anchor="middle"'),
        _text(-(top + bottom) / 2, 20, "Mentions", 'text-anchor="middle" transform="rotate(-90)"'),
    ]
    return _svg(bottom + 54, shapes)


def _text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {attributes}>{escape(words)}</text>'


def _svg(height: int, shapes: list[str]) -> str:
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" '
            f'viewBox="0 0 {_WIDTH} {height}" font-family="sans-serif" font-size="12" '
            f'fill="{_INK}">',
            '<rect width="100%" height="100%" fill="#fff"/>',
            *shapes,
            "</svg>\n",
        ]
    )
