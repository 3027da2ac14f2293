import pytest

from linked_wikitext.inputs.title_lists import read_splits, read_titles
from linked_wikitext.util.errors import LinkedWikitextError

TYPED = [
    "# From a spreadsheet",
    "  ada_Lovelace ",
    "",
    "https://en.wikipedia.org/wiki/Bj%C3%B6rk#Life",
    '"Paris, Texas"\t',
    '"Heroes"',
    "Ada Lovelace",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_list_as_people_save_it(tmp_path, caplog, encoding, newline):
    path = tmp_path / "titles.txt"
    path.write_bytes(newline.join(TYPED).encode(encoding))
    assert read_titles(path) == ["Ada Lovelace", "Björk", "Paris, Texas", '"Heroes"']
    assert "repeats a title on 1 of" in caplog.text


@pytest.mark.parametrize(
    ("line", "cause"), [(b"A|B", "cannot hold"), (b"Ada\t12", "columns"), (b"Bj\xf6rk", "UTF-8")]
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    path = tmp_path / "titles.txt"
    path.write_bytes(b"York\n" + line)
    with pytest.raises(LinkedWikitextError, match=f"titles.txt, line 2.*{cause}"):
        read_titles(path)


def test_a_missing_split_is_empty_and_is_reported(tmp_path, caplog):
    (tmp_path / "Train.TXT").write_text("Ada")
    assert read_splits(tmp_path) == {"train": ["Ada"], "valid": [], "test": []}
    assert "no valid.txt" in caplog.text


def test_a_title_in_two_splits_is_an_error(tmp_path):
    (tmp_path / "train.txt").write_text("Ada Lovelace")
    (tmp_path / "test.txt").write_text("ada_Lovelace")
    with pytest.raises(LinkedWikitextError, match=r"'Ada Lovelace' is in both .*train.*test\.txt"):
        read_splits(tmp_path)


def test_a_folder_without_lists_is_an_error(tmp_path):
    with pytest.raises(LinkedWikitextError, match="lists no titles"):
        read_splits(tmp_path)
    with pytest.raises(LinkedWikitextError, match="no folder"):
        read_splits(tmp_path / "absent")
