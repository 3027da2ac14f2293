import pytest

from linked_wikitext import open_kb
from linked_wikitext.lang.names import label_of


@pytest.fixture
def build_files(cli, tmp_path):
    """Builds a store from files given by name and content, and returns the command's result."""

    def run(files, *options, code=0):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        paths = [tmp_path / name for name in files]
        return cli(
            "kb", "build", *paths, "--kb", tmp_path / "kb", "--overwrite", *options, code=code
        )

    return run


@pytest.fixture
def facts_of(build_files, tmp_path):
    """Builds a store, and gives each of its facts as `subject | relation | object`, by name."""

    def run(files, *options):
        build_files(files, *options)
        kb = open_kb(tmp_path / "kb")
        return {
            " | ".join(label_of(kb, each) for each in (entity.id, *edge))
            for entity in kb.entities()
            for edge in (*entity.edges, *entity.literal_edges())
        }

    return run
