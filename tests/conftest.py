import os
import socket
import tarfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from filelock import FileLock
from hypothesis import HealthCheck, settings

from linked_wikitext.cli import main

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"
SLOW_FIXTURES = {"shared", "browser"}
SLOW_PATHS = (
    "tests/kglm",
    "tests/transe",
    "tests/mentions/test_neural.py",
    "tests/release",
    "tests/run/shards/test_executors.py",
    "tests/live/test_end_to_end.py",
    "tests/test_docs.py",
)

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """`make test-quick` leaves out what needs a model, a browser, real data or many processes."""
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames) or item.nodeid.startswith(SLOW_PATHS):
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """In CI with the real data at hand, nothing has a reason to be skipped."""
    report = yield
    if report.skipped and os.environ.get("CI") and SHARED_DATA.is_dir():
        report.outcome = "failed"
        report.longrepr = f"{item.nodeid} was skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory):
    """Keep tests away from the developer's cache, contact and token."""
    with pytest.MonkeyPatch.context() as patch, socket.socket() as closed:
        for name in [name for name in os.environ if name.startswith("LINKED_WT2_")]:
            patch.delenv(name)
        patch.setenv("LINKED_WT2_CACHE", str(tmp_path_factory.mktemp("cache")))
        # Our own port, which never listens: a test that forgets its stand-in reaches no site.
        closed.bind(("127.0.0.1", 0))
        for site in ("WIKIPEDIA", "WIKIDATA"):
            patch.setenv(f"LINKED_WT2_{site}_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        yield


@pytest.fixture(scope="session")
def shared():
    if not SHARED_DATA.is_dir():
        pytest.skip("the real data in ../shared/data is absent")
    return SHARED_DATA


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """`made_once(name, make)` calls `make(path)` once for all processes and returns the path."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if os.environ.get("PYTEST_XDIST_WORKER") else root

    def made(name, make):
        with FileLock(root / f"{name}.once"):
            if not (root / f"{name}.made").exists():
                make(root / name)
                (root / f"{name}.made").touch()
        return root / name

    return made


@pytest.fixture(scope="session")
def cli():
    """Run `linked-wt2` in this process, and check its exit code."""

    def run(*arguments, code=0, **keywords):
        result = CliRunner().invoke(
            main, list(map(str, arguments)), catch_exceptions=False, **keywords
        )
        assert result.exit_code == code, result.output
        return result

    return run


@pytest.fixture(scope="session")
def unpacked(shared, made_once):
    """`unpacked("wikipedia/forms.tar.xz")` is a folder with that archive's content."""

    def unpack(name):
        def extract(path):
            with tarfile.open(shared / name) as archive:
                archive.extractall(path, filter="data")

        return made_once(Path(name).name, extract)

    return unpack


@pytest.fixture(scope="session")
def real_kb(shared, made_once, cli):
    """The folder of the knowledge base built from the shared graph."""
    graph = shared / "wikidata" / "graph.json.gz"
    return made_once("real-kb", lambda path: cli("kb", "build", graph, "--kb", path))


@pytest.fixture(scope="session")
def sample_dataset(made_once, cli):
    """The dataset folder built from the sample. Tests must not change it."""
    return made_once("sample-dataset", lambda path: cli("dataset", "--out", path, "--jobs", 1))
