"""The pretrained model, from the hub or from a folder, and the file that holds its head."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save

from linked_wikitext.core.formats import JUDGE_WEIGHTS
from linked_wikitext.stated.neural.network import Entailer
from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import write_atomically
from linked_wikitext.util.hub import load_pretrained, model_digest

MODEL = "cross-encoder/nli-deberta-v3-xsmall"
FOLDER_VARIABLE = "LINKED_WT2_JUDGE_MODEL"


_REMEDY = (
    f"With a network, run `hf download {MODEL} --local-dir DIR --include '*.json' "
    f"--include '*.safetensors'`, and set {FOLDER_VARIABLE} to that folder."
)


class HeadHeader(msgspec.Struct, frozen=True, kw_only=True):
    version: int = JUDGE_WEIGHTS.version
    model: str
    model_digest: str
    fitted_on: str


def model_folder() -> Path | None:
    """Not a setting: a head accepts one model, so where that lies cannot change a corpus."""
    chosen = os.environ.get(FOLDER_VARIABLE)
    return Path(chosen).expanduser() if chosen else None


def pretrained(folder: Path | None) -> tuple[Any, Any]:
    if folder and not (folder / "config.json").is_file():
        raise LinkedWikitextError(
            f"{FOLDER_VARIABLE} is {folder}, which is no folder with a config.json. {_REMEDY}"
        )
    source, kind = str(folder or MODEL), "AutoModelForSequenceClassification"
    model, tokenizer = load_pretrained(source, kind, "neural judge's model", _REMEDY)
    return model.float(), tokenizer


def save_head(network: Entailer, header: HeadHeader, path: Path) -> None:
    weights = {name: each.detach().half() for name, each in network.head().items()}
    with write_atomically(path) as stream:
        stream.write(save(weights, {"header": msgspec.json.encode(header).decode()}))


@lru_cache(maxsize=1)
def fitted_network(head_file: Path, folder: Path | None) -> Entailer:
    """One a process, on the GPU where there is one."""
    try:
        with safe_open(head_file, "pt") as stored:
            header = JUDGE_WEIGHTS.decode(
                (stored.metadata() or {}).get("header", ""), HeadHeader, head_file
            )
    except SafetensorError as error:
        raise JUDGE_WEIGHTS.damaged(head_file, error) from error
    model, tokenizer = pretrained(folder)
    if model_digest(model, tokenizer) != header.model_digest:
        raise LinkedWikitextError(
            f"{folder or MODEL} is not the model that the neural judge was fitted for: its weights "
            f"or its tokenizer differ from those of {header.model}. {_REMEDY}"
        )
    network = Entailer(model, tokenizer)
    network.load_head(load_file(head_file))
    return network.to("cuda" if torch.cuda.is_available() else "cpu")
