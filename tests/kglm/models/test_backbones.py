"""A backbone is one class and one line of the registry."""

import json

import pytest
from torch import nn

from linked_wikitext.kglm.models.backbones import BACKBONES
from linked_wikitext.kglm.models.backbones.protocol import Encoded
from linked_wikitext.kglm.models.ragged import indices
from linked_wikitext.kglm.presets import ESTIMATORS, MODELS
from tests.kglm.toy import printed_json


class Bigram(nn.Module):
    """It reads one word, and its width is not the preset's."""

    width = 10

    def __init__(self, vocabulary, preset):
        super().__init__()
        self.known = vocabulary.known
        self.table = nn.Embedding(vocabulary.size, self.width)
        self.hidden = nn.Linear(self.width, self.width + 2 * preset.shape.entity_width)
        self.output = nn.Linear(self.width, vocabulary.size)

    def read(self, window, state, shift):
        hidden = self.hidden(self.embed(indices(window.column("words", shift), self.table.weight)))
        return Encoded(hidden, hidden.new_zeros(()), {})

    def embed(self, words):
        return self.table(self.known(words))

    def log_probs(self, queries, words):
        log_probs, normaliser = self.distribution(queries)
        return log_probs.gather(1, words[:, None])[:, 0], normaliser

    def distribution(self, queries):
        logits = self.output(queries)
        return logits.log_softmax(1), logits.logsumexp(1)


@pytest.mark.parametrize("model", MODELS)
def test_another_backbone_trains_evaluates_and_completes(model, bundle, tmp_path, cli, monkeypatch):
    options = ("--model", model, "--backbone", "bigram", "--preset", "tiny", "--passes", 3)
    with monkeypatch.context() as patch:
        patch.setitem(BACKBONES, "bigram", Bigram)
        cli("train", bundle.folder, "--out", tmp_path, *options)
        for estimator in ESTIMATORS:
            result = cli("evaluate", tmp_path, "--estimator", estimator, "--samples", 4, "--json")
            assert 1 < printed_json(result)["upp"] < 5  # A uniform guess gives 15.
        assert printed_json(cli("complete", tmp_path, "send Ann", "--json"))["tokens"]
    assert json.loads((tmp_path / "run.json").read_text())["recipe"]["backbone"] == "bigram"
    assert "names the backbone 'bigram'" in cli("evaluate", tmp_path, code=1).stderr
