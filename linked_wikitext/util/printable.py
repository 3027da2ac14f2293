"""Users' text, made safe to show in a terminal."""

import re

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with escapes in place of the characters that would steer a terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    """Make the text printable, with one space for each line break or run of spaces."""
    return printable(" ".join(text.split()))


def printable_lines(message: str) -> str:
    return "\n".join(map(printable, message.split("\n")))
