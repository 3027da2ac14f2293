"""Errors that a user can mend. Each message names the file, the place and the remedy."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec


class LinkedWikitextError(Exception):
    """The base of every error that is the input's or the set-up's fault, and not a bug."""


class PageError(LinkedWikitextError):
    """One page cannot be used. A build records it and goes on with the rest."""


class NoKnowledgeBaseError(LinkedWikitextError):
    """None was named, there is none in the default place, and the live site was not asked for."""

    def __str__(self) -> str:
        return (
            f"There is no knowledge base at {self.args[0]}. Name one with --kb, build one with "
            "`linked-wt2 kb build DUMP`, or give --contact EMAIL to use live Wikidata."
        )


def require_extra(extra: str, *modules: str) -> None:
    """Stop with the install command unless all of `modules` can be imported."""
    missing = [module for module in modules if find_spec(module) is None]
    if missing:
        raise LinkedWikitextError(
            f"This needs {' and '.join(missing)}, from the '{extra}' extra. "
            f"In a checkout of linked-wt2, run: pip install '.[{extra}]'"
        )


@contextmanager
def failing_alone(note: Callable[[str, bool], None]) -> Iterator[None]:
    """Note what goes wrong with one page, and whether it was expected. A faulty set-up raises."""
    try:
        yield
    except PageError as error:
        note(str(error).encode(errors="backslashreplace").decode(), True)
    except (LinkedWikitextError, OSError, MemoryError, ImportError):
        raise
    except Exception as error:
        note(f"{type(error).__name__}: {error}".encode(errors="backslashreplace").decode(), False)
