import msgspec
import pytest
import torch

from linked_wikitext.transe.tensor_files import load_tensors, save_tensors


class Header(msgspec.Struct):
    version: int = 1


VIEWS = {
    "one number, expanded": torch.tensor(7).expand(1),
    "no number, expanded": torch.tensor(7).expand(0),
    "a column of one row": torch.arange(3).reshape(1, 3)[:, 1],
    "a column of no rows": torch.zeros(0, 3)[:, 1],
    "transposed": torch.arange(6.0).reshape(2, 3).T,
    "a scalar": torch.tensor(1.5),
}


@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_a_view_of_any_strides_is_stored(view, tmp_path):
    save_tensors(tmp_path / "file", {"view": view, "again": view}, Header())
    tensors, _ = load_tensors(tmp_path / "file", Header)
    assert torch.equal(tensors["view"], view)
    assert torch.equal(tensors["again"], view)
