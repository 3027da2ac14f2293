import pyarrow.parquet as pq
from msgspec.structs import replace

from linked_wikitext.core.corpus import SPLITS, Record
from linked_wikitext.inputs.sample import SAMPLE_NOTICE
from tests.reports.records import ADA, write_file
from tests.run.builds import lines


def test_datasets_reads_back_every_record(cli, sample_dataset, tmp_path, load_dataset):
    out = tmp_path / "out"
    cli("export", sample_dataset, "--to", "parquet", "--out", out)
    loaded = load_dataset(out)
    assert tuple(loaded) == SPLITS
    for split in SPLITS:
        assert list(loaded[split]) == lines(sample_dataset / f"{split}.jsonl")
    for name in ("entities", "relations"):
        stored = lines(sample_dataset / "tables" / f"{name}.jsonl")
        assert list(load_dataset(out, name)["train"]) == stored
    assert SAMPLE_NOTICE in (out / "README.md").read_text()


def test_the_schema_does_not_depend_on_the_data(cli, tmp_path):
    for name, record in (("full", ADA), ("bare", Record(tokens=()))):
        source = write_file(tmp_path / f"{name}.jsonl", record)
        cli("export", source, "--to", "parquet", "--out", tmp_path / name)
    full, bare = (pq.read_schema(tmp_path / name / "corpus.parquet") for name in ("full", "bare"))
    assert full == bare


def test_an_empty_corpus_or_a_huge_number_is_refused(cli, tmp_path):
    for records, message in (([], "no documents"), ([replace(ADA, revision=2**63)], "too large")):
        source = write_file(tmp_path / "a.jsonl", *records)
        result = cli("export", source, "--to", "parquet", "--out", tmp_path / "out", code=1)
        assert message in result.stderr
        assert not (tmp_path / "out").exists()
