import pytest

from linked_wikitext.inputs.sample import sample_kb_path
from tests.run.builds import write_pages


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def pages(tmp_path):
    """Three shards of pages."""
    return write_pages(tmp_path / "pages", 40)


@pytest.fixture
def build(cli, out):
    """Run a build command in this process, on the sample's knowledge base."""

    def run(*options, command="dataset", code=0):
        places = ("--kb", sample_kb_path(), "--out", out, "--jobs", 1)
        return cli(command, *places, *options, code=code)

    return run
