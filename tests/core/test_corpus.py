import bz2
import gzip
import json
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext import LinkedWikitextError, read_corpus
from linked_wikitext.core.corpus import encode_record
from linked_wikitext.core.facts import Quantity, parse_literal
from linked_wikitext.util.zstd import zstd
from tests.world import annotate

FLAT = ["@@START@@", "Ada", "sang", ".", "@@END@@", "York", "wept", ".", "@@END@@"]
SENTENCES = [["Ada", "sang", "."], ["York", "wept", "."]]
COMPRESSORS = [gzip.compress, bz2.compress, lzma.compress, zstd.compress]


def line(tokens=FLAT, span=(5, 6), **fields):
    york = {
        "span": span,
        "id": "Q1",
        "source": "WIKI",
        "relation": ["@@NEW@@"],
        "parent_id": ["Q1"],
    }
    return json.dumps(
        {"title": "é", "tokens": tokens, "annotations": [york], **fields}, ensure_ascii=False
    )


def read(tmp_path, content):
    (tmp_path / "corpus").write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_corpus(tmp_path / "corpus"))


@pytest.mark.parametrize(
    ("tokens", "span"),
    [(FLAT, (5, 6)), ([["@@START@@"], *SENTENCES, ["@@END@@"]], (4, 5)), (SENTENCES, (3, 4))],
)
def test_the_three_layouts_read_alike(tmp_path, tokens, span):
    [record] = read(tmp_path, line(tokens, span))
    assert (list(record.tokens), record.annotations[0].span) == (FLAT, (5, 6))


def test_our_record_comes_back_whole(tmp_path):
    record = annotate("[[Ada Lovelace]] was born in 1815.\u2028She wrote.", "Ada Lovelace")
    assert read(tmp_path, encode_record(record)) == [record]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    saved = f"{line()}\r\n\r\n{line()}".encode(encoding)
    assert read(tmp_path, saved) == read(tmp_path, line()) * 2


@pytest.mark.parametrize("compress", COMPRESSORS)
def test_compressed_files_of_several_members(tmp_path, compress):
    assert len(read(tmp_path, compress(f"{line()}\n".encode()) * 2)) == 2


@pytest.mark.parametrize("compress", COMPRESSORS)
def test_a_cut_stream_is_an_error(tmp_path, compress):
    with pytest.raises(LinkedWikitextError, match="cut short or damaged"):
        read(tmp_path, compress(f"{line()}\n".encode() * 50)[:-6])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"{line()}\n{{", "line 2 is no corpus record"),
        (line(span=(5, 60)), "outside its tokens"),
        (line(version=2), "Upgrade linked-wt2"),
        (line(offsets=[[0, 0]]), "differ in length"),
        (line().encode("cp1252"), "line 1 is not UTF-8"),
        ('{"x":' + "[" * 100_000, "line 1 is no corpus record"),
    ],
    ids=range(6),
)
def test_bad_lines_are_named(tmp_path, content, message):
    with pytest.raises(LinkedWikitextError, match=message):
        read(tmp_path, content)


def test_a_folder_is_read_by_split(tmp_path):
    (tmp_path / "train-00001.jsonl").write_text(line(title="b"))
    (tmp_path / "train-00000.jsonl").write_text(line(title="a"))
    (tmp_path / "test.jsonl.gz").write_bytes(gzip.compress(line(title="c").encode()))
    assert [record.title for record in read_corpus(tmp_path)] == ["a", "b", "c"]
    assert [record.title for record in read_corpus(tmp_path, "test")] == ["c"]
    with pytest.raises(LinkedWikitextError, match="no valid split"):
        read_corpus(tmp_path, "valid")


def test_a_quantitys_id_is_that_of_the_release():
    assert Quantity("+152", "Q11573").id == "V::152.0000::http://www.wikidata.org/entity/Q11573"
    assert Quantity("+0.0000012").id == "V::0.0000012::1"


@given(st.decimals(-(10**12), 10**12, places=9), st.none() | st.just("Q7"))
def test_a_quantitys_id_loses_nothing(amount, unit):
    back = parse_literal(Quantity(f"{amount:+f}", unit).id)
    assert (type(amount)(back.amount), back.unit) == (amount, unit)
