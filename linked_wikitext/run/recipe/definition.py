"""A recipe says what to build. It comes from a TOML file, from flags or from both."""

import hashlib
import re
import tomllib
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from linked_wikitext.core.formats import RECIPE
from linked_wikitext.core.settings import Settings
from linked_wikitext.migrations import upgrade_settings
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import read_lines
from linked_wikitext.util.paths import PACKAGE_DATA

MAX_RECIPE_CHARACTERS = 1 << 20
RECIPES = PACKAGE_DATA / "recipes"

SAMPLE = "@sample"
LIVE = "@live"
WIKITEXT_2 = "@wikitext-2"
TRAIN = "@train"
# The keys that hold a path, and the names that each takes in place of one.
PLACES: dict[str, tuple[str, ...]] = {
    "pages": (SAMPLE, LIVE),
    "splits": (SAMPLE, WIKITEXT_2),
    "kb": (SAMPLE, LIVE),
    "anchors": (TRAIN,),
    "revisions": (),
    "out": (),
}
CHOICES = ("columns", "instance_of", "limit")
"""The keys that say which part of the input is taken."""

Place = Annotated[str, Meta(min_length=1)]
Share = Annotated[float, Meta(ge=0, lt=1)]


class HeldOut(Struct, frozen=True):
    """The shares that a hash of the title, or else of the text, sends to valid and to test."""

    valid: Share = 0.0
    test: Share = 0.0

    def __post_init__(self) -> None:
        if self.valid + self.test >= 1:
            raise ValueError("valid and test leave no share for train")

    def split_of(self, title: str) -> str:
        point = int.from_bytes(hashlib.sha256(title.encode()).digest()[:8]) / 2**64
        if point < self.test:
            return "test"
        return "valid" if point < self.test + self.valid else "train"


class FileLayout(Struct, frozen=True):
    compression: Literal["none", "gzip", "zstd"] = "none"
    documents_per_file: Annotated[int, Meta(ge=1)] | None = None
    """None writes each split as one file."""


class Recipe(Struct, frozen=True, kw_only=True):
    """Each place is an absolute path, or one of the names in `PLACES`."""

    version: int = RECIPE.version
    name: str | None = None
    pages: Place | None = None
    splits: Place | None = None
    kb: Place | None = None
    anchors: Place | None = None
    revisions: Place | None = None
    out: Place | None = None
    columns: dict[Literal["text", "title", "id", "links", "url"], str] = {}
    instance_of: Place | None = None
    limit: Annotated[int, Meta(ge=1)] | None = None
    held_out: HeldOut | None = None
    output: FileLayout = field(default_factory=FileLayout)
    settings: Settings = field(default_factory=Settings)


_TABLES = {
    "held_out": HeldOut.__struct_fields__,
    "output": FileLayout.__struct_fields__,
    "settings": tuple(Settings.__dataclass_fields__),
}


def builtin_recipes() -> list[str]:
    return sorted(path.stem for path in RECIPES.glob("*.toml"))


def load_recipe(name_or_path: str) -> Recipe:
    """A recipe of the package by its name, or a TOML file, whose paths start at its own folder."""
    if name_or_path in builtin_recipes():
        path, name = RECIPES / f"{name_or_path}.toml", name_or_path
    else:
        path = Path(name_or_path)
        name = path.name
        if path.is_dir() or not path.exists():
            raise LinkedWikitextError(
                f"{name_or_path} is no recipe. Name a TOML file, or one of: "
                f"{', '.join(builtin_recipes())}. Pages go after --pages."
            )
    table = _read_table(path)
    if isinstance(version := table.get("version"), int):
        RECIPE.check(version, path)
    upgrade_settings(table)
    try:
        recipe = _from_table(table)
        places = {key: _locate(key, getattr(recipe, key), path.parent) for key in PLACES}
    except (ValueError, msgspec.ValidationError, LinkedWikitextError) as error:
        raise LinkedWikitextError(f"{path}: {str(error).rstrip('.')}. {RECIPE.remedy}") from error
    return replace(recipe, name=name, **places)


def with_flags(recipe: Recipe, paths: Mapping[str, Path], settings: Mapping[str, Any]) -> Recipe:
    """The recipe, with what the user gave on the command line in place of its own values."""
    changes: dict[str, Any] = {key: str(path.absolute()) for key, path in paths.items()}
    if str(paths.get("anchors")) == TRAIN:
        changes["anchors"] = TRAIN
    if "splits" in paths:
        changes["held_out"] = None
    if "revisions" in paths:
        changes.setdefault("pages", LIVE)
    return replace(recipe, settings=Settings(**(vars(recipe.settings) | dict(settings))), **changes)


def _read_table(path: Path) -> dict[str, Any]:
    lines: list[str] = []
    size = 0
    for number, line in read_lines(path):
        if (size := size + len(line)) + number > MAX_RECIPE_CHARACTERS:
            raise LinkedWikitextError(
                f"{path} has over {MAX_RECIPE_CHARACTERS:,} characters, so it is no recipe. "
                "Pages go after --pages."
            )
        lines += [""] * (number - len(lines) - 1) + [line]  # TOML's errors count blank lines.
    try:
        return tomllib.loads("\n".join(lines) + "\n")
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        # In ASCII, so that a no-break space or a curly quote shows.
        shown = f", in {lines[int(place[1]) - 1][:80]!a}" if place else ""
        raise LinkedWikitextError(
            f'{path} is not TOML: {error}{shown}. Write each line as key = "value", '
            "in straight quotes, and a path that has backslashes in single quotes."
        ) from error


def _from_table(table: dict[str, Any]) -> Recipe:
    _check_keys(table, ("version", *PLACES, *CHOICES, *_TABLES), "at the top level")
    for name, keys in _TABLES.items():
        if isinstance(table.get(name), dict):
            _check_keys(table[name], keys, f"under [{name}]")
    for key in PLACES:
        if isinstance(table.get(key), str) and not table[key].isprintable():
            raise ValueError(f"{key} holds a control character; put backslashes in single quotes")
    recipe = msgspec.convert(table, Recipe)
    if recipe.splits and recipe.held_out:
        raise ValueError("it has both splits and [held_out], and can follow only one")
    return recipe


def _check_keys(table: Mapping[str, Any], known: Collection[str], where: str) -> None:
    homes = {key: f"under [{name}]" for name, keys in _TABLES.items() for key in keys}
    homes |= dict.fromkeys((*PLACES, *CHOICES), "above the first [table]")
    for key in table:
        if key in known:
            continue
        if key in homes:
            raise ValueError(f"the key {key!r} belongs {homes[key]}")
        close = get_close_matches(key.lower(), known, n=1)
        hint = f"it may be {close[0]!r}" if close else f"the keys are {', '.join(known)}"
        raise ValueError(f"the key {key!r} is unknown {where}; {hint}")


def _locate(key: str, place: str | None, folder: Path) -> str | None:
    if place is None or place in PLACES[key]:
        return place
    if place.startswith("@"):
        raise ValueError(f"{key} cannot be {place!r}; give {' or '.join(('a path', *PLACES[key]))}")
    try:
        return str(folder.absolute() / Path(place).expanduser())
    except RuntimeError as error:
        raise ValueError(f"{key} starts with ~, but names no user's home") from error
