"""Where a model runs, and the settings that make it quick there."""

import ctypes
import platform
from contextlib import AbstractContextManager

import torch

from linked_wikitext.kglm.recipe import RunRecipe
from linked_wikitext.util.errors import LinkedWikitextError

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4


def choose_device(name: str | None) -> torch.device:
    """Return the named device, or with no name CUDA if it is there and else the CPU."""
    if name not in (None, "cpu", "cuda"):
        raise LinkedWikitextError(f"There is no device {name!r}. Give cpu or cuda.")
    if name == "cuda" and not torch.cuda.is_available():
        raise LinkedWikitextError(
            "PyTorch finds no CUDA device. Install a CUDA build of torch, or use --device cpu."
        )
    return torch.device(name or ("cuda" if torch.cuda.is_available() else "cpu"))


def mixed_precision(device: torch.device) -> AbstractContextManager[object]:
    """Use bfloat16 on a GPU that has it. Its range is float32's, so the loss needs no scaling."""
    enabled = device.type == "cuda" and torch.cuda.is_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=enabled)


def suit_cpu_to(recipe: RunRecipe) -> None:
    """These settings hold for the whole process, so only the command line makes them."""
    _keep_freed_memory()
    if recipe.preset.name == "tiny" and not recipe.is_pretrained:
        # Threads gain nothing at this size, and wait on each other when a core is busy.
        torch.set_num_threads(1)


def _keep_freed_memory() -> None:
    """glibc hands each large tensor back to the kernel, which must then zero it again."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_MAX, 0)
        libc.mallopt(_M_TRIM_THRESHOLD, 1 << 30)
