"""The file of `complete --prompts`."""

from pathlib import Path

import msgspec

from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import read_lines
from linked_wikitext.util.stored import UNREADABLE

_EXAMPLE = '{"prompt": "Ada was born in", "entity": "Q7259", "edits": ["Q7259 P19 Paris"]}'


class PromptLine(msgspec.Struct, frozen=True):
    prompt: str
    entity: str | None = None
    edits: str | tuple[str, ...] | None = None

    @property
    def own_edits(self) -> tuple[str, ...]:
        return (self.edits,) if isinstance(self.edits, str) else self.edits or ()


def prompt_line(given: object) -> PromptLine:
    """Read a prompt that was given in Python, as a string or as a mapping."""
    try:
        return PromptLine(given) if isinstance(given, str) else msgspec.convert(given, PromptLine)
    except msgspec.ValidationError as error:
        raise LinkedWikitextError(
            f"{repr(given)[:80]} is no prompt: {error}. "
            f"Give a string, or a mapping such as {_EXAMPLE}."
        ) from error


def read_prompt_lines(path: Path) -> dict[str, PromptLine]:
    """Return the lines by their places in the file, which messages name."""
    lines = {}
    for number, line in read_lines(path):
        try:
            lines[f"{path}, line {number}"] = msgspec.json.decode(line, type=PromptLine)
        except UNREADABLE as error:
            raise LinkedWikitextError(
                f"{path}, line {number} is no prompt: {error}. Each line must be a JSON object "
                f"such as {_EXAMPLE}."
            ) from error
    if not lines:
        raise LinkedWikitextError(f"{path} is empty. Put a prompt on each line.")
    return lines
