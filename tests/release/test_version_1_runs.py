"""Runs of release 1.0.0 keep no digests and no list of unknown words."""

import shutil
import struct
from pathlib import Path

import pytest

from tests.kglm.toy import printed_json

pytestmark = pytest.mark.usefixtures("released")


@pytest.mark.parametrize("name", ["weights.safetensors", "vectors.safetensors"])
def test_numbers_that_are_not_finite_are_refused(name, cli):
    content = bytearray(Path("runs/kglm", name).read_bytes())
    first = 8 + int.from_bytes(content[:8], "little")
    content[first : first + 4] = struct.pack("<f", float("nan"))
    Path("runs/kglm", name).write_bytes(content)
    assert "not finite" in cli("evaluate", "runs/kglm", code=1).stderr


def test_unknown_types_are_counted_again_or_else_bounded(cli):
    def count(data):
        result = cli("evaluate", "runs/awd-lstm", "--data", data, "--json")
        return printed_json(result)["unknown_types"]

    Path("own.txt").write_text("Nintendo wibble wobble")
    assert count("dataset") == count("dataset/test.jsonl") == 202
    assert count("own.txt") == 204
    shutil.move("dataset", "moved")
    assert count("moved") == 202 and count("own.txt") >= 204


def test_a_split_that_differs_from_its_manifest_is_refused(cli):
    shutil.copy("dataset/train.jsonl", "dataset/test.jsonl")
    assert "differs from the data" in cli("evaluate", "runs/kglm", code=1).stderr


def test_a_live_run_keeps_the_graph_that_it_was_trained_on(cli):
    assert printed_json(cli("evaluate", "runs/live", "--json"))["upp"] == pytest.approx(
        170.819, 1e-4
    )
