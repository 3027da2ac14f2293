"""What holds for every document, whatever it was read from."""

from itertools import pairwise


def assert_sound(document):
    tokens, ends = document.tokens, document.sentence_ends
    document.text.encode()
    for token, start in zip(tokens, document.starts, strict=True):
        assert token.strip() and document.text.startswith(token, start)
    assert all(first < second for first, second in pairwise((0, *ends)))
    assert ends[-1] == document.paragraph_ends[-1] == len(tokens)
    assert set(document.paragraph_ends) <= set(ends)
    assert all(first.end <= second.start for first, second in pairwise(document.links))
    for start, end in (*((link.start, link.end) for link in document.links), *document.bold):
        assert 0 <= start < end <= len(tokens)
        assert not any(inner in ends for inner in range(start + 1, end))
