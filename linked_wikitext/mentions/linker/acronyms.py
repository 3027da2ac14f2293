"""The short forms that a text defines for a name of the graph: `methamphetamine (METH)`."""

from collections.abc import Sequence

from linked_wikitext.core.document import Document, Mention
from linked_wikitext.core.knowledge import name_key
from linked_wikitext.mentions.rules import Rule

_MOST_TOKENS, _MOST_CHARACTERS = 3, 10


def acronym_mentions(
    document: Document, known: Sequence[Mention], taken: bytearray
) -> list[Mention]:
    """Each free use of a short form, from its definition on."""
    tokens = document.tokens
    definitions = {
        mention.end + 1: (short, mention.id)
        for mention in known
        if mention.id and (short := _short_form(document, mention))
    }
    meanings: dict[tuple[str, ...], str] = {}
    found = []
    for start in document.positions_of({short[0] for short, _ in definitions.values()}):
        if start in definitions:
            short, meanings[short] = definitions[start]
        for end in range(min(start + _MOST_TOKENS, len(tokens)), start, -1):
            if tokens[start:end] in meanings and not any(taken[start:end]):
                identifier = meanings[tokens[start:end]]
                found.append(Mention(start, end, identifier, "NEL", Rule.DEFINED_ACRONYM))
                taken[start:end] = b"\1" * (end - start)
    return found


def _short_form(document: Document, mention: Mention) -> tuple[str, ...] | None:
    """By Schwartz and Hearst's test, a short form starts as its name does, and has its letters."""
    start = mention.end + 1
    following = document.tokens[mention.end : start + _MOST_TOKENS + 1]
    length = next((n for n, token in enumerate(following[1:]) if token in (")", ",", ";")), 0)
    if following[:1] != ("(",) or not length:
        return None
    written = document.text_of(start, start + length)
    short, long = name_key(written), name_key(document.text_of(mention.start, mention.end))
    letters = iter(long)
    is_short = (
        1 < len(short) < len(long) and len(written) <= _MOST_CHARACTERS and " " not in written
    )
    is_spelt = short[:1] == long[:1] and all(letter in letters for letter in short)
    return following[1 : 1 + length] if is_short and is_spelt and not written.islower() else None
