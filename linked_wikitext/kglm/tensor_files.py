"""Safetensors files with a typed header. The run that holds them carries the version."""

from pathlib import Path
from typing import TypeVar

import msgspec
import safetensors.torch
from safetensors import SafetensorError, safe_open
from torch import Tensor

from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import write_atomically

_Header = TypeVar("_Header")
_KEY = "linked_wt2"


def save_tensors(path: Path, tensors: dict[str, Tensor], header: object) -> None:
    on_cpu = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    with write_atomically(path) as stream:
        stream.write(safetensors.torch.save(on_cpu, {_KEY: msgspec.json.encode(header).decode()}))


def load_tensors(path: Path, form: type[_Header]) -> tuple[dict[str, Tensor], _Header]:
    try:
        with safe_open(path, "pt") as file:
            header = msgspec.json.decode((file.metadata() or {})[_KEY], type=form)
            return {name: file.get_tensor(name).clone() for name in file.offset_keys()}, header
    except (OSError, SafetensorError, KeyError, msgspec.MsgspecError) as error:
        raise LinkedWikitextError(
            f"{path} is damaged, or is no file of a run ({error}). "
            "Copy it again, or start afresh with: linked-wt2 train --overwrite"
        ) from error
