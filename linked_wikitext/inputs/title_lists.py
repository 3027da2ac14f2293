"""Lists of titles, one a line, as people save them."""

import csv
import logging
import re
from pathlib import Path

from linked_wikitext.core.corpus import SPLITS
from linked_wikitext.core.titles import parse_title
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import read_lines

_log = logging.getLogger(__name__)
# A spreadsheet quotes a cell for its comma or its quotes. The quotes of '"Heroes"' are the title's.
_QUOTED_CELL = re.compile(r'"(?=.*[,"].*")(?:[^"]|"")+"')


def read_titles(path: Path) -> list[str]:
    """The normalised titles of a file, in order, each once. A line that starts with # is a note."""
    titles: dict[str, None] = {}
    repeats = 0
    for number, line in read_lines(path):
        typed = line.strip().strip("\ufeff\u200b\x1a")
        if not typed or typed.startswith("#"):
            continue
        try:
            title = parse_title(_only_cell(typed))
        except LinkedWikitextError as error:
            raise LinkedWikitextError(f"{path}, line {number}: {error}") from error
        if title in titles:
            repeats += 1
        titles[title] = None
    if repeats:
        _log.warning("%s repeats a title on %d of its lines. Each is taken once.", path, repeats)
    return list(titles)


def read_splits(folder: Path) -> dict[str, list[str]]:
    """The titles of `train.txt`, `valid.txt` and `test.txt`. A missing file is an empty split."""
    if not folder.is_dir():
        raise LinkedWikitextError(
            f"{folder} is no folder. Name one that holds train.txt, valid.txt and test.txt."
        )
    files = {path.name.lower(): path for path in sorted(folder.iterdir())}
    paths = {split: files[f"{split}.txt"] for split in SPLITS if f"{split}.txt" in files}
    splits = {split: read_titles(path) for split, path in paths.items()}
    if not any(splits.values()):
        raise LinkedWikitextError(
            f"{folder} lists no titles. Put one on each line of train.txt, valid.txt and test.txt."
        )
    for split in SPLITS:
        if split not in splits:
            _log.warning("%s has no %s.txt, so that split is empty.", folder, split)
    homes: dict[str, str] = {}
    for split, titles in splits.items():
        for title in titles:
            if (home := homes.setdefault(title, split)) != split:
                raise LinkedWikitextError(
                    f"{title!r} is in both {paths[home]} and {paths[split]}. "
                    "A page belongs to one split: remove it from the other."
                )
    return {split: splits.get(split, []) for split in SPLITS}


def _only_cell(line: str) -> str:
    if "\t" in line:
        raise LinkedWikitextError("it has several columns. Keep only the column of titles.")
    return next(csv.reader([line]))[0] if len(line) < 999 and _QUOTED_CELL.fullmatch(line) else line
