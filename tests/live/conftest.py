import pytest

from linked_wikitext.live.knowledge import open_live
from linked_wikitext.live.options import LiveOptions
from tests.live.made_up import small_wiki
from tests.live.stand_in import StandIn


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    """Used by every test here, so that none of them can name a real site."""
    with StandIn(small_wiki()) as stand_in:
        for name, value in stand_in.environment.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setenv("LINKED_WT2_CACHE", str(tmp_path / "cache"))
        yield stand_in


@pytest.fixture
def wiki(server):
    return server.wiki


@pytest.fixture
def options(server):
    return LiveOptions.from_environment()


@pytest.fixture
def kb(options):
    return open_live(options)
