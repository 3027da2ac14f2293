import json

import pytest

from linked_wikitext.reports.export.folder import export_folder
from linked_wikitext.util.errors import LinkedWikitextError


def export(out, files, to="parquet"):
    with export_folder(out, to, sample=False) as folder:
        for name, text in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)


def content(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_a_new_export_replaces_the_last_and_keeps_what_was_added(tmp_path):
    export(tmp_path, {"train": "old", "parts/0": "old"})
    (tmp_path / "notes").write_text("mine")
    export(tmp_path, {"train": "new"})
    assert sorted(path.name for path in tmp_path.iterdir()) == ["export.json", "notes", "train"]
    assert (tmp_path / "train").read_text() == "new"


def edit_receipt(out, **fields):
    (out / "export.json").write_text(
        json.dumps(json.loads((out / "export.json").read_text()) | fields)
    )


@pytest.mark.parametrize(
    ("meddle", "message"),
    [
        (lambda out: (out / "export.json").unlink(), "no export folder"),
        (lambda out: (out / "export.json").write_text("{}"), "no export folder"),
        (lambda out: (out / "train").write_text("edited"), "would be lost"),
        (lambda out: (out / "test").write_text("mine"), "would be lost"),
        (lambda out: edit_receipt(out, to="spacy"), "another kind"),
        (lambda out: edit_receipt(out, version=99), "Upgrade"),
    ],
)
def test_what_is_not_the_exports_own_is_refused_and_kept(tmp_path, meddle, message):
    export(tmp_path, {"train": "old"})
    meddle(tmp_path)
    before = content(tmp_path)
    with pytest.raises(LinkedWikitextError, match=message):
        export(tmp_path, {"train": "new", "test": "new"})
    assert content(tmp_path) == before


def test_a_receipt_cannot_claim_a_file_outside_its_folder(tmp_path):
    out = tmp_path / "out"
    export(out, {"train": "same"})
    (tmp_path / "mine").write_text("same")
    edit_receipt(
        out, files={"../mine": json.loads((out / "export.json").read_text())["files"]["train"]}
    )
    with pytest.raises(LinkedWikitextError, match="would be lost"):
        export(out, {})
    assert (tmp_path / "mine").exists()


def test_a_failure_leaves_the_last_export_or_no_folder(tmp_path):
    export(tmp_path / "old", {"train": "old"})
    before = content(tmp_path)
    for name in ("old", "new"):
        with pytest.raises(TypeError):
            export(tmp_path / name, {"train": "new", "test": None})
    assert content(tmp_path) == before
    assert not (tmp_path / "new").exists()


def test_a_second_export_at_once_is_refused(tmp_path):
    with export_folder(tmp_path, "parquet", sample=False) as folder:
        (folder / "train").write_text("first")
        with pytest.raises(LinkedWikitextError, match="Another process"):
            export(tmp_path, {"train": "second"})
    assert (tmp_path / "train").read_text() == "first"


def test_a_file_is_no_place_for_an_export(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LinkedWikitextError, match="is a file"):
        export(tmp_path / "file", {})
