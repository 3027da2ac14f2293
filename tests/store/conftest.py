from tests.wikidata.conftest import build, shrink, write  # noqa: F401
