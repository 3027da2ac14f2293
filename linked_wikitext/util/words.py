"""Writing a set of words as one string."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())
