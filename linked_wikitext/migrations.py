"""Upgrades of what earlier releases stored. Each is applied on opening, and no file is rewritten.

A field that was only added needs no upgrade, since its default stands for the older format.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

Fields = dict[str, Any]
Weights = TypeVar("Weights")

_MODULES_OF_RUN_1 = {
    "encoder": "backbone",
    "softmax": "backbone.softmax",
    "way_out": "outsider_head",
}


def upgrade_settings(header: Fields) -> None:
    """The judge that was called `neural` has become the built-in one."""
    match header:
        case {"settings": {"judge": "neural"}}:
            header["settings"]["judge"] = "builtin"


def upgrade_run(header: Fields) -> None:
    upgrade_settings(header)
    if header.get("version") == 1 and "recipe" in header:
        header["withholds_edges"] = False


def upgrade_build(header: Fields) -> None:
    if isinstance(recipe := header.get("recipe"), dict):
        upgrade_settings(recipe)
        if header.get("version") == 1:  # Such a build counted the anchors of its train split.
            recipe["anchors"] = "@train"


def upgrade_weights(weights: Mapping[str, Weights]) -> dict[str, Weights]:
    """Version 1 of a run has other names for the parts of a model."""
    renamed = {}
    for key, tensor in weights.items():
        module, dot, rest = key.partition(".")
        renamed[_MODULES_OF_RUN_1.get(module, module) + dot + rest] = tensor
    return renamed
