"""Which backbones are taken, and that their own logits are the ones used."""

import pytest
import torch
import transformers

from linked_wikitext.kglm.pretrained.backbone import FrozenBackbone
from linked_wikitext.util.errors import LinkedWikitextError
from tests.kglm.pretrained.tiny import word_tokenizer, wrapped

SIZES = {
    "vocab_size": 40,
    "hidden_size": 32,
    "intermediate_size": 32,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "initializer_range": 0.5,
    "bos_token_id": 0,
    "eos_token_id": 0,
    "pad_token_id": 0,
}


def opened(folder, family, kind="ForCausalLM", **options):
    torch.manual_seed(0)
    config = getattr(transformers, f"{family}Config")(**SIZES, **options)
    model = getattr(transformers, family + kind)(config)
    if family == "Phi":
        torch.nn.init.normal_(model.lm_head.bias)
    model.save_pretrained(folder)
    wrapped(word_tokenizer([f" w{n}" for n in range(38)])).save_pretrained(folder)
    return FrozenBackbone(str(folder), torch.device("cpu"))


@pytest.mark.parametrize(
    ("family", "options"),
    [
        ("Cohere", {"logit_scale": 0.25}),
        ("Granite", {"logits_scaling": 4.0}),
        ("Gemma2", {"final_logit_softcapping": 2.0, "num_key_value_heads": 2, "head_dim": 16}),
        ("Phi", {}),
    ],
)
def test_scaled_capped_and_biased_logits_are_recovered_in_a_batch(tmp_path, family, options):
    backbone = opened(tmp_path, family, **options)
    (padded, _), _ = backbone.read_batch([(3, 4), (5, 6, 7, 8)])
    rows, pieces = torch.full([40], 2), torch.arange(40)
    recovered = backbone.first_piece_log_probs(padded.states, rows, pieces)
    assert recovered.tolist() == pytest.approx(backbone.read((3, 4)).following.tolist(), abs=0.02)


def test_a_model_that_sees_the_future_is_refused(tmp_path):
    with pytest.raises(LinkedWikitextError, match="is not causal"):
        opened(tmp_path, "Roberta", "ForMaskedLM")


def test_a_model_with_no_head_is_refused(tmp_path):
    with pytest.raises(LinkedWikitextError, match=r"lack the weights lm_head\.weight"):
        opened(tmp_path, "Llama", "Model", tie_word_embeddings=False)
