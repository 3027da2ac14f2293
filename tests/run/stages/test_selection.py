import json
import tarfile

from linked_wikitext.core.corpus import SPLITS
from linked_wikitext.dataset.folder import read_corpus
from linked_wikitext.dataset.manifest import StageCounts, read_manifest
from tests.run.builds import lines, page, titles, write_files, write_pages, write_splits


def causes(out):
    return [(error["cause"], error["title"]) for error in lines(out / "errors.jsonl")]


def test_without_splits_every_page_is_train(build, pages, out):
    build("--pages", pages)
    assert read_manifest(out).documents == {"train": 40, "valid": 0, "test": 0}
    assert titles(out) == sorted(titles(out))
    assert titles(out, "valid") == titles(out, "test") == causes(out) == []


def test_titles_without_a_page_and_pages_without_a_split_are_reported(build, pages, out, tmp_path):
    splits = write_splits(tmp_path / "s", ["Town_001", "Atlantis"], ["town 002"], ["Town 039"])
    warnings = build("--pages", pages, "--splits", splits).stderr
    assert [titles(out, split) for split in SPLITS] == [["Town 001"], ["Town 002"], ["Town 039"]]
    assert causes(out) == [("missing", "Atlantis")]
    assert "Atlantis" in warnings
    assert "no split, and so left out: 37" in warnings
    stages = read_manifest(out).stages
    assert stages["fetch"] == StageCounts(40, {"missing": 1})
    assert stages["extract"] == StageCounts(3, {"unlisted": 37})


def test_a_title_matches_the_name_that_its_page_was_filed_under(build, out, tmp_path):
    pages = write_files(tmp_path / "p", {"Edo.html": page("Tokyo", 7), "1.html": page("Kyoto", 8)})
    splits = write_splits(tmp_path / "s", ["Kyoto"], ["Edo"])
    assert "'Edo' is now 'Tokyo'" in build("--pages", pages, "--splits", splits).stderr
    assert (titles(out), titles(out, "valid")) == (["Kyoto"], ["Tokyo"])
    pins = [(pin["name"], pin["title"], pin["revision"]) for pin in lines(out / "revisions.jsonl")]
    assert pins == [("Kyoto", "Kyoto", 8), ("Edo", "Tokyo", 7)]


def test_two_titles_of_one_page_never_put_it_in_two_splits(build, out, tmp_path):
    files = {"Edo.html": page("Tokyo"), "Tokyo.html": page("Tokyo"), "Miyako.html": page("Kyoto")}
    files |= {"Heian.html": page("Kyoto"), "Naniwa.html": page("Osaka")}
    splits = write_splits(
        tmp_path / "s", ["Tokyo", "Heian", "Osaka"], ["Edo", "Naniwa"], ["Miyako"]
    )
    build("--pages", write_files(tmp_path / "p", files), "--splits", splits)
    assert [titles(out, split) for split in SPLITS] == [["Osaka", "Tokyo"], [], ["Kyoto"]]
    assert [cause for cause, _ in causes(out)] == ["repeat"] * 3
    assert ("repeat", "Naniwa") in causes(out)


def test_the_highest_revision_of_a_repeated_page_wins_across_shards(build, pages, out):
    write_files(pages, {"A.html": page("Nara", 5), "Town_020b.html": page("Nara", 9)})
    write_files(pages, {"Z.html": page("Nara", 7)})
    build("--pages", pages)
    assert [record.revision for record in read_corpus(out) if record.title == "Nara"] == [9]
    errors = lines(out / "errors.jsonl")
    assert [error["origin"] for error in errors] == ["A.html", "Z.html"]
    assert all("Town_020b.html" in error["reason"] for error in errors)


def test_a_users_texts_may_share_a_title(build, out, tmp_path):
    shared = {"title": "Nara", "url": "https://en.wikipedia.org/wiki/Nara", "revision": 1}
    texts = "\n".join(json.dumps(shared | {"text": f"Part {n}."}) for n in range(3))
    build("--pages", write_files(tmp_path / "p", {"notes.jsonl": texts}))
    assert [record.text for record in read_corpus(out)] == ["Part 0.", "Part 1.", "Part 2."]


def test_a_hash_keeps_a_page_in_its_split_as_the_input_grows(build, out, tmp_path):
    recipe = write_files(tmp_path, {"r.toml": "[held_out]\nvalid = 0.2\ntest = 0.3"}) / "r.toml"
    found = []
    for count in (30, 200):
        build(recipe, "--pages", write_pages(tmp_path / "p", count))
        found.append({split: set(titles(out, split)) for split in SPLITS})
    assert all(found[0][split] < found[1][split] for split in SPLITS)
    for split, share in zip(SPLITS, (0.5, 0.2, 0.3), strict=True):
        assert abs(len(found[1][split]) / 200 - share) < 0.1


def test_splits_that_name_no_page_fail(build, pages, out, tmp_path):
    result = build("--pages", pages, "--splits", write_splits(tmp_path / "s", ["Mu"]), code=1)
    assert "None of the input's 40 pages" in result.stderr
    assert not (out / "train.jsonl").exists()


def test_the_enwiki_recipe_reads_an_enterprise_snapshot(build, cli, out, tmp_path):
    def article(title, revision):
        html = f'<html><body><section><p>{title} is in <a rel="mw:WikiLink" href="./Japan">Japan'
        fields = {"name": title, "identifier": ord(title[0]), "version": {"identifier": revision}}
        return json.dumps(fields | {"article_body": {"html": f"{html}</a>.</p></section>"}})

    articles = [article("Nara", 3), article("Kobe", 4), "{broken", article("Nara", 5)]
    write_files(tmp_path, {"enwiki_0.ndjson": "\n".join(articles)})
    with tarfile.open(tmp_path / "enwiki.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "enwiki_0.ndjson", "enwiki_0.ndjson")
    assert "names no pages" in build("enwiki", code=1).stderr
    build("enwiki", "--pages", tmp_path / "enwiki.tar.gz")
    assert (out / "train-00000.jsonl.zst").is_file()
    assert [(each.title, each.revision) for each in read_corpus(out)] == [("Kobe", 4), ("Nara", 5)]
    assert [cause for cause, _ in causes(out)] == ["repeat", "failed"]
    cli("verify", out)
