"""The manual's commands and examples run. `.ci/try-install` runs those that download a model."""

import gzip
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

import linked_wikitext
from linked_wikitext.cli import main
from linked_wikitext.inputs.sample import SAMPLE_DUMP, SAMPLE_FOLDER
from linked_wikitext.inputs.title_lists import read_splits
from linked_wikitext.util.paths import PACKAGE_DATA
from tests.live.saved_pages import version
from tests.live.stand_in import StandIn
from tests.live.wiki import Wiki

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def commands(group=main):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield from commands(command) if isinstance(command, click.Group) else [command]


def test_the_readmes_commands_for_real_articles(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(SAMPLE_FOLDER / "pages", "pages")
    Path("latest-all.json.gz").write_bytes(gzip.compress(SAMPLE_DUMP.read_bytes()))
    wiki = Wiki.from_dump(SAMPLE_DUMP)
    titles = [
        title for split in read_splits(PACKAGE_DATA / "wikitext-2").values() for title in split
    ]
    for revision, title in enumerate(["Alan Turing", *titles], 1):
        wiki.pages[title] = [version(title, revision, '<p>See <a href="./London">London</a>.</p>')]
    make = [
        "make",
        "-f",
        ROOT / "pipeline" / "stages.mk",
        f"WT2={sys.executable} -m linked_wikitext",
    ]
    with StandIn(wiki) as server:
        for name, value in (
            server.environment | {"LINKED_WT2_CACHE": str(tmp_path / "cache")}
        ).items():
            monkeypatch.setenv(name, value)
        for line in "".join(blocks(ROOT / "README.md", "sh")).splitlines():
            program, *arguments = shlex.split(line.replace("YOUR_EMAIL", "tester@example.org"))
            if program == "make":
                subprocess.run([*make, *arguments], check=True)
            else:
                assert program == "linked-wt2"
                cli(*arguments)
    assert "Q84" in Path("turing.html").read_text()
    assert sum(len(each.annotations) for each in linked_wikitext.read_corpus("wikitext-2")) == 720
    assert Path("corpus-triples", "train.jsonl").is_file()


def run_script(script, folder):
    command = f'linked-wt2() {{ {shlex.quote(sys.executable)} -m linked_wikitext "$@"; }}\n'
    return subprocess.check_output(["bash", "-ec", command + script], cwd=folder, text=True)


def test_the_own_graph_page_up_to_its_model(tmp_path):
    """`.ci/try-install` runs all of it, with the model that ships."""
    output = run_script("".join(blocks(ROOT / "docs" / "own-graph.md", "bash")[:2]), tmp_path)
    # A score's last digit differs between processors.
    shown = blocks(ROOT / "docs" / "own-graph.md", "text")[0]
    assert re.sub(r"[01]\.\d\d\n", "\n", shown) in re.sub(r"[01]\.\d\d\n", "\n", output)


def test_the_example_that_annotates(capsys):
    runpy.run_path(ROOT / "examples" / "annotate_my_text.py")
    assert "Barack Obama | educated at | Columbia University" in capsys.readouterr().out


def test_the_example_that_builds_a_corpus(tmp_path):
    run_script((ROOT / "examples" / "build_a_corpus.sh").read_text(), tmp_path)
    titles = {record.title for record in linked_wikitext.read_corpus(tmp_path / "people")}
    assert "Barack Obama" in titles and "London" not in titles
    assert "date of birth" in (tmp_path / "people-triples" / "train.jsonl").read_text()
    assert "Barack Obama" in (tmp_path / "people.html").read_text()


def test_the_api_pages_examples(sample_dataset, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(sample_dataset, "output/dataset")
    exec("".join(blocks(ROOT / "docs" / "python-api.md", "python")), {})
    assert "She Ada Lovelace" in capsys.readouterr().out


def test_the_api_page_lists_exactly_the_public_names():
    listed = re.findall(r"^\| `(\w+)", (ROOT / "docs" / "python-api.md").read_text(), re.MULTILINE)
    assert sorted(listed) == sorted(linked_wikitext.__all__)
    assert all(getattr(linked_wikitext, name) for name in listed)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for path, fragment in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if fragment:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert fragment in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("command", list(commands()), ids=lambda command: command.name)
def test_each_command_has_examples_that_use_its_own_options(command):
    examples = command.help.partition("Examples:")[2].replace("\\\n", " ")
    own = [
        line
        for line in examples.splitlines()
        if re.search(rf"linked-wt2 (kb )?{command.name}\b", line)
    ]
    options = {name for parameter in command.params for name in parameter.opts}
    assert own
    assert {flag for line in own for flag in re.findall(r" (--?[a-z][a-z-]*)", line)} <= options


def test_version_quiet_and_completion(cli, tmp_path):
    assert linked_wikitext.__version__ in cli("--version").stdout
    build = ("kb", "build", SAMPLE_DUMP, "--kb", tmp_path / "kb")
    assert cli(*build, "--quiet").stderr == cli("--quiet", *build).stderr == ""
    typed = {
        "_LINKED_WT2_COMPLETE": "bash_complete",
        "COMP_WORDS": "linked-wt2 ann",
        "COMP_CWORD": "1",
    }
    assert "annotate" in cli(env=typed).stdout
