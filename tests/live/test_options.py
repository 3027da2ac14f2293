import pickle
import subprocess
import sys
from datetime import date

import click
import pytest
from click.testing import CliRunner

from linked_wikitext.cli.live_options import live_options, pop_live_options
from linked_wikitext.inputs.title_lists import read_splits
from linked_wikitext.live.options import LiveOptions, read_token
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.paths import PACKAGE_DATA


def parse(*arguments):
    @click.command()
    @live_options
    def command(**keywords):
        return pop_live_options(keywords), keywords

    return CliRunner().invoke(command, arguments, standalone_mode=False)


def test_flags_win_over_the_environment(server):
    flags = ("--contact", "me@example.org", "--offline", "--as-of", "26 Sep 2016")
    options, rest = parse(*flags, "--max-lag", "9", "--max-lag-wait", "0").return_value
    assert (options.contact, options.offline, rest) == ("me@example.org", True, {})
    assert (options.as_of, options.max_lag, options.max_lag_wait) == (date(2016, 9, 26), 9, 0)
    assert options.sites == (server.wikipedia_url, server.wikidata_url)
    assert pickle.loads(pickle.dumps(options)) == options
    assert parse("--contact", " ").return_value[0].contact == "tester@example.org"


@pytest.mark.parametrize("day", ["01/02/2016", "2016", "1999-01-01", "2999-01-01", "yesterday"])
def test_a_bad_day_is_misuse(day):
    assert isinstance(parse("--as-of", day).exception, click.BadParameter)


@pytest.mark.parametrize("ending", ["/", "/w/api.php", " \r"])
def test_base_urls_as_people_paste_them(server, monkeypatch, ending):
    monkeypatch.setenv("LINKED_WT2_WIKIDATA_URL", server.wikidata_url + ending)
    assert LiveOptions.from_environment().wikidata_url == server.wikidata_url


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("WIKIPEDIA_URL", "127.0.0.1:8080"),
        ("WIKIPEDIA_URL", "http://127.0.0.1:port"),
        ("WIKIDATA_URL", "http://me:secret@127.0.0.1"),
        ("RATE", "0"),
        ("RATE", "fast"),
        ("TOKEN", "Bearer secret"),
    ],
)
def test_a_bad_variable_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"LINKED_WT2_{name}", value)
    with pytest.raises(LinkedWikitextError, match=f"LINKED_WT2_{name}") as caught:
        LiveOptions.from_environment(), read_token()
    assert "secret" not in str(caught.value)


def test_the_options_load_no_heavy_library():
    script = (
        "import sys, linked_wikitext.cli.live_options\n"
        "print({'requests', 'dateparser', 'lmdb'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_the_title_lists_are_those_of_wikitext_2(shared):
    ours = read_splits(PACKAGE_DATA / "wikitext-2")
    released = read_splits(shared / "linked-wikitext-2" / "titles")
    assert [len(titles) for titles in ours.values()] == [600, 60, 60]
    assert all(set(ours[split]) == set(released[split]) for split in released)
