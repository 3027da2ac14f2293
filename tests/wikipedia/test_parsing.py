from html import unescape

import pytest

from linked_wikitext.util.errors import PageError
from linked_wikitext.wikipedia.parsing import decode_html


@pytest.mark.parametrize(
    ("text", "declared", "saved_as"),
    [
        ("Émile – “Zürich”", "utf-8", "utf-8-sig"),
        ("Émile – “Zürich”", "utf-8", "utf-16"),
        ("Émile – “Zürich”", "utf-8", "utf-32"),
        ("Émile – “Zürich”", "utf-8", "cp1252"),
        ("Émile – “Zürich”", "iso-8859-1", "cp1252"),
        ("Émile – “Zürich”", "iso-8859-1", "utf-8"),
        ("Москва", "koi8-r", "koi8-r"),
        ("東京", "shift_jis", "shift_jis"),
    ],
)
def test_a_page_in_any_encoding(text, declared, saved_as):
    page = f'<meta charset="{declared}"><p>{text}</p>'
    assert unescape(decode_html(page.encode(saved_as))) == page


def test_utf16_without_its_mark_is_named():
    with pytest.raises(PageError, match="UTF-16"):
        decode_html("<p>Ada</p>".encode("utf-16-le"))
