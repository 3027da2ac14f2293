import bz2
import gzip
import io
import json
import lzma
import shutil
import tarfile

import pytest

from linked_wikitext.inputs.forms import MAX_PAGE_BYTES
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.sources import iter_raw_pages, raw_pages_from_bytes
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.zstd import zstd

PAGE = b"<p>Ada sang.</p>"
RECORDS = [{"text": "Émile sang."}, {"text": "Ada\u2028left."}]
LINES = [json.dumps(record, ensure_ascii=False) for record in RECORDS]
FILES = {
    ".NET.html": PAGE,
    "AC%2FDC.HTM": PAGE,
    "A._J._Taylor": PAGE,
    "b/Ada_Lovelace.html.gz": gzip.compress(PAGE),
    "b/lines.ndjson": "\n".join(LINES).encode(),
    "text_files/notes.txt": b"Ada sang.",
}
CLUTTER = (".DS_Store", "._Ada.html", ".git/a.html", "__MACOSX/a.html", "a.png", "README.md")


def tar_of(files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return content.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def pages_of(tmp_path, name, content):
    return list(iter_raw_pages(write(tmp_path, {name: content}) / name))


def test_a_folder_is_read_in_order_without_its_clutter(tmp_path):
    write(tmp_path, FILES | dict.fromkeys((*CLUTTER, ".NET_files/frame.html"), PAGE))
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    assert [(raw.origin, raw.kind, raw.name) for raw in iter_raw_pages(tmp_path)] == [
        (".NET.html", "html", ".NET"),
        ("A._J._Taylor", "html", "A. J. Taylor"),
        ("AC%2FDC.HTM", "html", "AC/DC"),
        ("b/Ada_Lovelace.html.gz", "html", "Ada Lovelace"),
        ("b/lines.ndjson, line 1", "json", None),
        ("b/lines.ndjson, line 2", "json", None),
        ("text_files/notes.txt", "text", "notes"),
    ]


@pytest.mark.parametrize(
    "compress", [bytes, gzip.compress, bz2.compress, lzma.compress, zstd.compress]
)
def test_an_archive_gives_what_its_folder_gives(tmp_path, compress):
    files = dict(sorted((FILES | dict.fromkeys(CLUTTER, PAGE)).items()))
    expected = list(iter_raw_pages(write(tmp_path / "folder", files)))
    archive = compress(tar_of(files))
    amounts = []
    path = write(tmp_path, {"pages": archive}) / "pages"
    assert list(iter_raw_pages(path, amounts.append)) == expected
    assert sum(amounts) == len(archive)


TAR = tar_of({"a.html": PAGE, "b.html": PAGE})


@pytest.mark.parametrize(
    "content",
    [TAR[:520], TAR[:1024], TAR[:1100], TAR[:1024] + b"x" * 2048, gzip.compress(TAR)[:-4]],
    ids=["in a member", "between members", "in a header", "broken header", "no checksum"],
)
def test_a_damaged_archive_fails(tmp_path, content):
    with pytest.raises(LinkedWikitextError, match=r"a\.tar is cut short or damaged"):
        pages_of(tmp_path, "a.tar", content)


def test_a_damaged_page_in_a_folder_costs_only_itself(tmp_path):
    write(tmp_path, {"a.html.gz": gzip.compress(PAGE)[:-9], "b.html": PAGE})
    first, second = iter_raw_pages(tmp_path)
    assert "cannot be read" in first.refusal
    assert second.content == PAGE


@pytest.mark.parametrize("name", ["a.jsonl", "a.JSON", "a.txt", "a"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    ["\n".join(LINES), "\r\n\r\n".join(["", *LINES, ""]), "\r".join(LINES), json.dumps(RECORDS)],
    ids=["plain", "blank lines", "CR", "array"],
)
def test_records_however_they_are_saved(tmp_path, name, encoding, text):
    pages = pages_of(tmp_path, name, text.encode(encoding))
    assert [{"text": read_document(raw).text} for raw in pages] == RECORDS


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_an_indented_object_is_one_record(tmp_path, name):
    (raw,) = pages_of(tmp_path, name, b"\n" + json.dumps(RECORDS[0], indent=2).encode())
    assert read_document(raw).text == "Émile sang."


def test_a_bad_line_stays_one_line(tmp_path):
    lines = [b'{"text": "cut,', b'{"text": "\xff"}', b"x" * (MAX_PAGE_BYTES + 9), b'{"text": "A"}']
    pages = pages_of(tmp_path, "a.jsonl", b"\n".join(lines))
    assert [raw.origin for raw in pages] == [f"a.jsonl, line {number}" for number in (1, 2, 3, 4)]
    assert "32 MiB" in pages[2].refusal
    assert read_document(pages[3]).text == "A"


def test_a_page_past_the_limit_is_refused_and_the_next_is_read(tmp_path):
    large = gzip.compress(PAGE + b" " * MAX_PAGE_BYTES, 1)
    first, second = pages_of(tmp_path, "a.tar", tar_of({"a.html.gz": large, "b.html": PAGE}))
    assert "32 MiB" in first.refusal and not first.content
    assert second.content == PAGE


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.zip", b"PK\x03\x04", "zip archive"),
        ("a.html", b"%PDF-1.7", "PDF"),
        ("a.mhtml", b"From: <Saved by Blink>", "HTML only"),
        ("a.dat", b"title,text", "a table .csv"),
        ("a.tar", tar_of({"b.tar": tar_of({"c.tar": TAR})}), "within archives"),
    ],
    ids=["zip", "pdf", "mhtml", "csv", "nested"],
)
def test_another_kind_of_file_is_named(tmp_path, name, content, cause):
    (raw,) = pages_of(tmp_path, name, content)
    assert cause in raw.refusal


def test_nothing_to_read_is_an_error(tmp_path):
    with pytest.raises(LinkedWikitextError, match="holds no pages"):
        list(iter_raw_pages(tmp_path))
    with pytest.raises(LinkedWikitextError, match="does not exist"):
        list(iter_raw_pages(tmp_path / "absent"))


@pytest.mark.parametrize(
    ("content", "kind"),
    [(PAGE, "html"), (b'{"text": "A"}', "json"), (b"<3 Ada", "text"), (TAR, "html")],
    ids=["html", "json", "text", "tar"],
)
def test_standard_input_is_told_by_its_content(content, kind):
    assert next(raw_pages_from_bytes(content, "standard input")).kind == kind


def test_a_backup_is_passed_over_aloud(tmp_path, caplog):
    for name in ("a.jsonl", "a.jsonl.bak", "a.jsonl~"):
        (tmp_path / name).write_text('{"text": "Ada"}')
    assert [page.origin for page in iter_raw_pages(tmp_path)] == ["a.jsonl, line 1"]
    assert "a.jsonl.bak is named like a backup" in caplog.text
    assert len(list(iter_raw_pages(tmp_path / "a.jsonl.bak"))) == 1


def test_the_pages_of_a_dataset_are_the_splits_in_its_manifest(sample_dataset, tmp_path):
    data = shutil.copytree(sample_dataset, tmp_path / "data")
    shutil.copy(data / "test.jsonl", data / "test copy.jsonl")
    files = {page.origin.partition(",")[0] for page in iter_raw_pages(data)}
    assert files == {"train.jsonl", "valid.jsonl", "test.jsonl"}
