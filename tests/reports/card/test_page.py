from xml.etree import ElementTree

import pandas
import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from linked_wikitext.core.corpus import Record
from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.dataset.manifest import PagesSource
from linked_wikitext.dataset.tables import EntityRow, RelationRow
from linked_wikitext.inputs.sample import SAMPLE_NOTICE, sample_splits
from linked_wikitext.reports.card.page import KINDS_PLOT, LONG_TAIL_PLOT, write_card
from linked_wikitext.reports.schema import RECORD_COLUMNS, TABLE_COLUMNS
from linked_wikitext.reports.statistics import tally_splits
from tests.reports.records import ADA, LONDON, STATING_ADA, record, write_folder
from tests.run.builds import lines


def card_of(folder, files, **manifest):
    write_card(write_folder(folder, files, **manifest))
    return (folder / "README.md").read_text()


def test_the_columns_are_the_records_fields():
    assert tuple(RECORD_COLUMNS) == Record.__struct_fields__


def test_the_card_gives_counts_overlap_credit_and_the_command(tmp_path):
    files = {"train.jsonl": [ADA], "test.jsonl": [LONDON]}
    card = card_of(tmp_path, files, command="linked-wt2 dataset --window 30")
    for expected in (
        "license:\n- cc-by-sa-4.0\n- unknown",
        "| Mention spans | 4 | 3 |",
        "| Links that resolved | 75.0% | n/a |",
        "| Distinct items | 66.7% of 3 |",
        "| Distinct edges cited | 50.0% of 2 |",
        "revision id: 1 of 2",
        "the work of its editors",
        "\n    linked-wt2 dataset --window 30\n",
    ):
        assert expected in card
    assert SAMPLE_NOTICE not in card


def test_given_tallies_write_the_same_card_whatever_their_order(tmp_path):
    card = card_of(tmp_path, {"train.jsonl": [ADA], "test.jsonl": [LONDON]})
    write_card(tmp_path, dict(reversed(tally_splits(Dataset.open(tmp_path)).items())))
    assert (tmp_path / "README.md").read_text() == card


@pytest.mark.parametrize("records", [[ADA, LONDON], [record("Bare", "Nothing here .")], []])
def test_the_plots_are_well_formed_even_with_nothing_to_plot(tmp_path, records):
    card_of(tmp_path, {"train.jsonl": records})
    for plot in (KINDS_PLOT, LONG_TAIL_PLOT):
        assert ElementTree.parse(tmp_path / plot).getroot().tag.endswith("svg")


def test_users_words_stay_text(tmp_path):
    words = "<b>x</b> | [a](b) *c* `d` \\ &amp;\n# e"
    card = card_of(
        tmp_path,
        {"train.jsonl": [replace(ADA, license=words)]},
        recipe=words,
        command=f"linked-wt2\n\n{words}",
        pages=PagesSource(name=words),
    )
    _, header, body = card.split("---\n", 2)
    assert "license:\n- other" in header
    html = MarkdownIt().enable("table").render(body)
    assert html.count("&lt;b&gt;x&lt;/b&gt; | [a](b) *c* `d` \\ &amp;amp;") == 4
    assert html.count("<h1>") == 1


def test_datasets_loads_shards_nulls_and_an_empty_split(tmp_path, load_dataset):
    bare = record("Bare", "Nothing here .")
    files = {
        "train-00000.jsonl.gz": [bare, bare],
        "train-00001.jsonl.gz": [ADA],
        "valid.jsonl": [],
        "test.jsonl": [LONDON],
    }
    card_of(tmp_path / "set", files)
    loaded = load_dataset(tmp_path / "set")
    assert loaded.num_rows == {"train": 3, "test": 1}
    assert list(loaded["train"]["revision"]) == [None, None, 12]
    assert list(loaded["train"]["title"]) == ["Bare", "Bare", "Ada"]
    assert loaded["train"][2]["annotations"][3]["relation"] == ["@@REFLEXIVE@@", "R:P19"]


def test_datasets_loads_the_sample_whose_card_says_what_it_is(sample_dataset, load_dataset):
    counts = {split: len(titles) for split, titles in sample_splits().items()}
    assert load_dataset(sample_dataset).num_rows == counts
    card = (sample_dataset / "README.md").read_text()
    assert SAMPLE_NOTICE in card
    assert "place of birth (P19)" in card
    assert "its editors" not in card


def test_the_card_counts_edges_and_stated_facts_apart(tmp_path):
    card = card_of(tmp_path, {"train.jsonl": [STATING_ADA, LONDON]})
    assert "Edges cited: 5. Facts stated: 1." in card
    assert all(f"`{name}`" in card for columns in TABLE_COLUMNS.values() for name in columns)


@pytest.mark.parametrize(("name", "row"), [("entities", EntityRow), ("relations", RelationRow)])
def test_datasets_and_pandas_load_each_table(sample_dataset, load_dataset, name, row):
    path = sample_dataset / "tables" / f"{name}.jsonl"
    assert tuple(TABLE_COLUMNS[name]) == row.__struct_fields__
    assert list(load_dataset(sample_dataset, name)["train"]) == lines(path)
    assert list(pandas.read_json(path, lines=True)["id"]) == [each["id"] for each in lines(path)]
