"""The file of `complete --prompts`."""

from pathlib import Path

import msgspec

from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import read_lines
from linked_wikitext.util.stored import UNREADABLE


class PromptLine(msgspec.Struct, frozen=True):
    prompt: str
    entity: str | None = None


def read_prompt_lines(path: Path) -> dict[str, PromptLine]:
    """Return the lines by their places in the file, which messages name."""
    lines = {}
    for number, line in read_lines(path):
        try:
            lines[f"{path}, line {number}"] = msgspec.json.decode(line, type=PromptLine)
        except UNREADABLE as error:
            raise LinkedWikitextError(
                f"{path}, line {number} is no prompt: {error}. Each line must be a JSON object "
                'such as {"prompt": "Ada Lovelace was born in", "entity": "Q7259"}.'
            ) from error
    if not lines:
        raise LinkedWikitextError(f"{path} is empty. Put a prompt on each line.")
    return lines
