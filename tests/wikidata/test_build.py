"""Dumps in every form, sound and broken."""

import bz2
import codecs
import gzip
import json
import lzma
import os
import threading

import pytest

from linked_wikitext.store import writer
from linked_wikitext.store.reader import open_store
from linked_wikitext.util import pool as workers
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import read_lines
from linked_wikitext.util.zstd import zstd
from linked_wikitext.wikidata.build import build_store
from linked_wikitext.wikidata.dump import blocks
from tests.wikidata.dump_files import amount, dump_bytes, entity, web

ENTITIES = web(40)
DUMP = dump_bytes(ENTITIES)
JSONL = "\n".join(map(json.dumps, ENTITIES)).encode()
COMPRESSORS = {
    "gzip": gzip.compress,
    "bzip2": bz2.compress,
    "xz": lzma.compress,
    "zstd": zstd.compress,
}
FORMS = {
    **{name: compress(DUMP) for name, compress in COMPRESSORS.items()},
    **{f"{name} members": c(DUMP[:999]) + c(DUMP[999:]) for name, c in COMPRESSORS.items()},
    "JSONL": JSONL,
    "BOM and CRLF": codecs.BOM_UTF8 + DUMP.replace(b"\n", b"\r\n"),
    "JSONL with a BOM": codecs.BOM_UTF8 + JSONL,
    "blank lines and spaces": b"\n" + DUMP.replace(b"\n", b" \n\n\t"),
    "trailing comma": DUMP.replace(b"\n]", b",\n]"),
    "one line": json.dumps(ENTITIES).encode(),
    "brackets beside entities": DUMP.replace(b"[\n", b"[").replace(b"\n]", b"]"),
    "two arrays": dump_bytes(ENTITIES[:9]) + dump_bytes(ENTITIES[9:]),
    "reversed": dump_bytes(ENTITIES[::-1]),
}


def content(store):
    return (store.path / "data.mdb").read_bytes()


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_bytes(build, caplog, form):
    assert content(build(FORMS[form])) == content(build(DUMP))
    assert not caplog.messages


@pytest.mark.parametrize("jobs", [1, 2])
def test_blocks_runs_and_workers_change_no_byte(build, shrink, jobs):
    dump = dump_bytes(web(1500))
    expected = content(build(dump))
    shrink()
    assert content(build(dump, jobs=jobs)) == expected
    assert content(build(bz2.compress(dump, 1), jobs=jobs)) == expected


def test_blocks_too_large_to_share_go_through_the_pipe(build, shrink, monkeypatch):
    expected = content(build(DUMP))
    shrink()
    monkeypatch.setattr(workers, "_SLOT_BYTES", blocks.BLOCK_BYTES)  # About half of them fit.
    assert content(build(DUMP, jobs=2)) == expected


def test_the_digest_follows_the_content_and_not_the_transactions(build, monkeypatch):
    digest = build(DUMP).digest
    assert build(DUMP.replace(b"Item 7", b"Item seven")).digest != digest
    monkeypatch.setattr(writer, "_COMMIT_BYTES", 500)
    assert build(DUMP).digest == digest


def test_a_dump_may_come_through_a_pipe(build, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=(tmp_path / "pipe").write_bytes, args=[FORMS["bzip2"]]).start()
    assert build_store([tmp_path / "pipe"], tmp_path / "kb").summary == build(DUMP).summary


def test_the_last_copy_of_an_entity_wins_and_the_others_leave_no_trace(build):
    copies = [entity("Q1", name, title=name, P1=f"Q{n}") for n, name in enumerate("ZAM", 2)]
    assert content(build(copies[:1], copies[1:])) == content(build(copies[2:]))


def test_only_reachable_keeps_articles_their_tails_and_the_units_of_both(build, shrink):
    shrink()
    kept = [
        entity("P1", "property"),
        entity("Q1", title="Article", P1=["Q3", "Q404"], P2=amount("+1", "Q4")),
        entity("Q3", "neighbour", P1="Q6", P2=amount("+1", "Q5")),
        entity("Q4", "unit"),
        entity("Q5", "neighbour's unit"),
    ]
    dropped = [entity("Q2", P1="Q1", P2=amount("+1", "Q7")), entity("Q6"), entity("Q7")]
    assert content(build(kept + dropped, only_reachable=True)) == content(build(kept))


def test_bad_lines_are_counted_and_placed(write, tmp_path, shrink, caplog):
    shrink()
    lines = DUMP.split(b"\n")
    lines[30:30] = [b'{"id": "Q99", "claims": 3},', *[b"{oops},"] * 7]
    report = build_store([write(b"\n".join(lines))], tmp_path / "kb", jobs=2)
    assert (report.summary.counts.items, report.bad_lines) == (40, 8)
    assert "line 31 was skipped: not a Wikidata entity" in caplog.messages[0]
    assert "line 32 was skipped: broken JSON" in caplog.messages[1]
    assert "3 more bad lines" in caplog.messages[-1]


@pytest.mark.parametrize("position", [0, 20, 40])
def test_a_line_over_the_limit_is_refused_alone(build, shrink, monkeypatch, caplog, position):
    shrink()
    monkeypatch.setattr(blocks, "MAX_LINE_BYTES", 20_000)
    lines = JSONL.split(b"\n")
    lines.insert(position, json.dumps(entity("Q99", "x" * 50_000)).encode())
    assert content(build(b"\n".join(lines))) == content(build(DUMP))
    (warning,) = caplog.messages
    assert f"line {position + 1} was skipped: longer than the limit of 20,000" in warning


def test_a_missing_bracket_is_a_warning(build, caplog):
    assert build(DUMP.removesuffix(b"]\n")).entity_count == 40
    assert "without the closing ]" in caplog.text


def test_a_cut_at_any_byte_of_a_line_fails(write, tmp_path):
    start, line = b'[\n{"id":"Q1"},\n', '{"id":"Q2","x":[1],"labels":{"en":{"value":"é\\u00e9"}}}'
    for size in range(1, len(line.encode())):
        with pytest.raises(LinkedWikitextError, match="cut short inside its last line, 3"):
            build_store([write(start + line.encode()[:size])], tmp_path / "kb")


BROKEN = {
    "cut in a line": (DUMP[:-200], "cut short inside its last line, 41"),
    "cut, then saved with a newline": (DUMP[:-200] + b"\n", "cut short inside"),
    "JSONL cut in a line": (JSONL[:-200], "cut short inside"),
    **{f"cut {n}": (c(DUMP)[:-30], "cut short or damaged") for n, c in COMPRESSORS.items()},
    "empty": (b"", "holds no entity"),
    "empty array": (b"[\n]\n", "holds no entity"),
    "only lexemes": (b'{"id": "L1"}', "only lexemes"),
    "indented": (json.dumps(ENTITIES, indent=1), "one whole entity on each line"),
    "triples": ("<a> <b> <c> .\n" * 20_000, "not a Wikidata JSON dump"),
    "UTF-16": (DUMP.decode().encode("utf-16"), "Save it as UTF-8"),
    "zip": (b"PK\x03\x04" + DUMP, "is an archive"),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_dump_fails_and_changes_nothing(build, write, tmp_path, fault):
    broken, message = BROKEN[fault]
    earlier = build(web(3))
    before = content(earlier)
    for folder in (earlier.path, tmp_path / "new"):
        with pytest.raises(LinkedWikitextError, match=f"input-1.*{message}|input-2.*{message}"):
            build_store([write(broken)], folder)
    assert [file.read_bytes() for file in earlier.path.iterdir()] == [before]
    assert not (tmp_path / "new").exists()


def test_every_real_dump_builds_with_all_its_items_and_properties(shared, tmp_path):
    dumps = sorted((shared / "wikidata" / "dumps").iterdir())
    assert len(dumps) >= 7
    for dump in dumps:
        lines = [line.rstrip(",") for _, line in read_lines(dump)]
        ids = [json.loads(line)["id"] for line in lines if line not in "[]"]
        report = build_store([dump], tmp_path / dump.name)
        stored = {item.id for item in open_store(tmp_path / dump.name).entities()}
        assert stored == {name for name in ids if name[0] in "QP"}
        assert (report.lexemes, report.bad_lines) == (len(ids) - len(stored), 0)
    adams = open_store(tmp_path / "recent-mul-labels.jsonl.gz").entity("Q42")
    assert (adams.label, adams.title, adams.tails("P19")) == ("Douglas Adams",) * 2 + (["Q350"],)
