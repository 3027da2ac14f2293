"""Safetensors files with a typed header and a digest: vectors, weights and checkpoints."""

import hashlib
from pathlib import Path

import msgspec
import safetensors.torch
import torch
from safetensors import SafetensorError, safe_open
from torch import Tensor

from linked_wikitext.core.formats import RUN
from linked_wikitext.util.files import write_atomically
from linked_wikitext.util.stored import UNREADABLE, Format, Header

_KEY = "linked_wt2"  # One key, because safetensors writes several in hash order.


def save_tensors(path: Path, tensors: dict[str, Tensor], header: object) -> None:
    # `contiguous()` would leave a view of one number or none with a stride that hides its bytes.
    on_cpu = {
        name: tensor.detach().to("cpu", copy=True, memory_format=torch.contiguous_format)
        for name, tensor in tensors.items()
    }
    fields = msgspec.to_builtins(header)
    sealed = msgspec.json.encode({**fields, "sha256": _digest(on_cpu, fields)})
    with write_atomically(path) as stream:
        stream.write(safetensors.torch.save(on_cpu, {_KEY: sealed.decode()}))


def load_tensors(
    path: Path, form: type[Header], kind: Format = RUN
) -> tuple[dict[str, Tensor], Header]:
    try:
        with safe_open(path, "pt") as file:
            fields = kind.decode((file.metadata() or {})[_KEY], dict[str, object], path)
            tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
        # A file of version 1 may have no digest, and then only gross damage shows.
        if "sha256" in fields and fields.pop("sha256") != _digest(tensors, fields):
            raise ValueError("its content does not match its digest")
        if not all(tensor.isfinite().all() for tensor in tensors.values()):
            raise ValueError("some of its numbers are not finite")
        return tensors, msgspec.convert(fields, form)
    except (OSError, SafetensorError, KeyError, *UNREADABLE) as error:
        raise kind.damaged(path, error) from error


def _digest(tensors: dict[str, Tensor], fields: object) -> str:
    digest = hashlib.sha256(msgspec.json.encode(fields))
    for name, tensor in sorted(tensors.items()):
        digest.update(name.encode() + tensor.flatten().view(torch.uint8).numpy().tobytes())
    return digest.hexdigest()
