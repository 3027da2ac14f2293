"""Inputs that invite quadratic work, each beside a tenth of itself."""

import gzip
import random
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from benchmarks.measure import Figure, measure, measure_wt2

_CAPPED = 'ulimit -d 2097152; "$@" >/dev/null 2>"$0" || grep -q "which is the limit" "$0"'


def scaling_figures(scratch: Path) -> Iterator[Figure]:
    makers: dict[str, tuple[Callable[[Path, int], Path], int]] = {
        "towns in a list": (_towns, 5000),
        "attributes in a tag": (_attributes, 100_000),
        "combining marks in a word": (_marks, 100_000),
        "blank lines": (_blank_lines, 300_000_000),
    }
    for name, (make, size) in makers.items():
        with TemporaryDirectory(dir=scratch) as temporary:
            folder = Path(temporary)
            _towns(folder, 5000)
            measure_wt2("kb", "build", folder / "towns.json", "--kb", folder / "kb")
            small, large = (_seconds(make(folder, each), folder) for each in (size // 10, size))
        yield Figure(f"{size:,} {name}", large, "a tenth", small, at_most=15)


def _seconds(path: Path, folder: Path) -> float:
    """Under a cap of 2 GiB. A refusal at a stated limit counts as an answer."""
    command = (sys.executable, "-m", "linked_wikitext", "annotate", path, "--kb", folder / "kb")
    return measure("bash", "-c", _CAPPED, folder / "log", *command, "--format", "jsonl").cpu


def _towns(folder: Path, count: int) -> Path:
    chance, items, lines = random.Random(0), [], []
    for number in range(1, count + 1):
        people, area = chance.randrange(1000, 999_999), chance.randrange(1000, 99_999) / 100
        claims = {
            "P1082": _amount("P1082", people, "1"),
            "P2046": _amount("P2046", area, "http://www.wikidata.org/entity/Q712226"),
        }
        sitelinks = {"enwiki": {"title": f"Town {number}"}}
        items.append({"type": "item", "id": f"Q{number}", "claims": claims, "sitelinks": sitelinks})
        lines.append(
            f'<p><a href="/wiki/Town_{number}">Town {number}</a> has a population of {people:,} '
            f"and an area of {area} km2.</p>"
        )
    (folder / "towns.json").write_bytes(msgspec.json.Encoder().encode_lines(items))
    return _page(folder, "".join(lines))


def _amount(relation: str, amount: float, unit: str) -> list[object]:
    value = {"type": "quantity", "value": {"amount": f"+{amount}", "unit": unit}}
    snak = {"snaktype": "value", "property": relation, "datavalue": value}
    return [{"mainsnak": snak, "rank": "normal"}]


def _attributes(folder: Path, count: int) -> Path:
    return _page(folder, f"<p {' '.join(f'a{n}=1' for n in range(count))}>It is a town.</p>")


def _marks(folder: Path, count: int) -> Path:
    return _page(folder, "<p>It is a town" + "\u0301\u0316" * (count // 2) + " by the sea.</p>")


def _blank_lines(folder: Path, count: int) -> Path:
    (path := folder / "blank.jsonl.gz").write_bytes(gzip.compress(b"\n" * count, 1))
    return path


def _page(folder: Path, body: str) -> Path:
    (path := folder / "page.html").write_text(f"<html><body>{body}</body></html>", "utf-8")
    return path
