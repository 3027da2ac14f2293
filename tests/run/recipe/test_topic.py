import json

import pytest

from linked_wikitext import open_kb
from tests.live.saved_pages import version
from tests.live.stand_in import StandIn
from tests.live.wiki import Wiki
from tests.run.builds import page, titles, write_files, write_splits

FILMS = ["Alpha", "Beta", "Gamma"]


def item(number, label, **claims):
    def claim(relation, tail):
        value = {"type": "wikibase-entityid", "value": {"entity-type": "item", "id": f"Q{tail}"}}
        snak = {"snaktype": "value", "property": relation, "datavalue": value}
        return {"mainsnak": snak, "rank": "normal"}

    return {
        "type": "item",
        "id": f"Q{number}",
        "labels": {"en": {"language": "en", "value": label}},
        "sitelinks": {"enwiki": {"title": label.capitalize()}},
        "claims": {relation: [claim(relation, tail)] for relation, tail in claims.items()},
    }


ITEMS = [
    item(1, "film"),
    item(2, "silent film", P279=1),
    item(3, "silent short", P279=2),
    item(4, "egg", P279=5),
    item(5, "hen", P279=4),
    *(item(10 + kind, title, P31=kind) for kind, title in enumerate([*FILMS, "Delta"], 1)),
]


@pytest.fixture
def build(cli, tmp_path):
    (tmp_path / "dump.json").write_text("".join(json.dumps(each) + "\n" for each in ITEMS))
    cli("kb", "build", tmp_path / "dump.json", "--kb", tmp_path / "kb")
    write_files(tmp_path / "pages", {f"{t}.html": page(t) for t in (*FILMS, "Delta", "Film")})
    common = ("--kb", tmp_path / "kb", "--out", tmp_path / "out", "--jobs", 1)
    return lambda *options, **keywords: cli("dataset", *common, *options, **keywords)


@pytest.mark.parametrize(
    ("options", "found"),
    [
        (("--instance-of", "film"), FILMS),
        (("--instance-of", "q2"), FILMS[1:]),
        (("--instance-of", "hen"), ["Delta"]),
        (("--instance-of", "Film", "--limit", 2), FILMS[:2]),
        (("--limit", 3), ["Alpha", "Beta", "Delta"]),
    ],
)
def test_saved_pages_of_a_class_and_its_subclasses(build, tmp_path, options, found):
    build("--pages", tmp_path / "pages", *options)
    assert titles(tmp_path / "out") == found


def test_a_snapshot_with_splits(build, tmp_path):
    def line(title):
        return json.dumps({"name": title, "article_body": {"html": page(title)}}) + "\n"

    (tmp_path / "a.ndjson").write_text("".join(map(line, [*FILMS, "Delta"])))
    splits = write_splits(tmp_path / "splits", ["Alpha", "Delta"], ["Beta"], ["Gamma"])
    result = build("--pages", tmp_path / "a.ndjson", "--splits", splits, "--instance-of", "film")
    assert "1 train, 1 valid, 1 test" in result.stdout
    assert (tmp_path / "out" / "errors.jsonl").read_text() == ""


def test_with_no_pages_the_stores_titles_are_fetched(build, tmp_path):
    wiki = Wiki.from_dump(tmp_path / "dump.json")
    for revision, title in enumerate([*FILMS, "Delta"], 1):
        wiki.pages[title] = [version(title, revision, "<p>It is about something.</p>")]
    with StandIn(wiki) as server:
        environment = server.environment | {"LINKED_WT2_CACHE": str(tmp_path / "cache")}
        build("--instance-of", "film", "--contact", "tester@example.org", env=environment)
    assert titles(tmp_path / "out") == FILMS


def test_a_class_with_no_members_or_no_pages_is_an_error(build, tmp_path):
    pages = ("--pages", tmp_path / "pages" / "Delta.html", "--instance-of")
    assert "is an instance or a subclass of 'Alpha'" in build(*pages, "Alpha", code=1).stderr
    assert "is about any film (Q1)" in build(*pages, "film", code=1).stderr


@pytest.mark.parametrize("indent", [None, 2])
def test_replies_of_entity_data_build_the_same_store(build, cli, tmp_path, indent):
    replies = [{"entities": {each["id"]: each for each in part}} for part in (ITEMS[:1], ITEMS[1:])]
    (tmp_path / "Q1.json").write_text(
        "\n".join(json.dumps(each, indent=indent) for each in replies)
    )
    cli("kb", "build", tmp_path / "Q1.json", "--kb", tmp_path / "replies")
    assert len({open_kb(tmp_path / kb).digest for kb in ("kb", "replies")}) == 1
