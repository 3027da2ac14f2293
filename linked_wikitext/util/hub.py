"""Pretrained models from the Hugging Face Hub or from a folder."""

from hashlib import sha256
from pathlib import Path
from typing import Any

from linked_wikitext.util.errors import LinkedWikitextError


def load_causal_model(source: str, role: str, remedy: str) -> tuple[Any, Any]:
    """Return the model and its tokenizer. It must have a head, and must not see the future."""
    import torch

    model, tokenizer, missing = _load(source, role, remedy)
    if missing:
        raise LinkedWikitextError(
            f"The {role} {source!r} is no whole language model: its files lack the weights "
            f"{min(missing)}, which would be drawn at random. {remedy}"
        )
    with torch.no_grad():
        one, other = model(torch.tensor([[3, 4, 5], [3, 4, 2]])).logits[:, :2].float()
    if not torch.allclose(one, other, atol=1e-3, rtol=1e-3):
        raise LinkedWikitextError(
            f"The {role} {source!r} is not causal: it sees the words that follow, so its "
            f"figures would be false. {remedy}"
        )
    return model, tokenizer


def _load(source: str, role: str, remedy: str) -> tuple[Any, Any, list[str]]:
    """Also name any missing weights. The hub is asked only if its cache lacks the files."""
    import transformers

    # These would draw a bar and a table of weights, even under --quiet.
    transformers.logging.disable_progress_bar()
    transformers.logging.set_verbosity_error()
    for offline in (True,) if Path(source).is_dir() else (True, False):
        options = {"local_files_only": offline, "trust_remote_code": False}
        try:
            model, report = transformers.AutoModelForCausalLM.from_pretrained(
                source, output_loading_info=True, **options
            )
            tokenizer = transformers.AutoTokenizer.from_pretrained(source, **options)
            return model.eval(), tokenizer, list(report["missing_keys"])
        except Exception as error:  # Missing and damaged files surface as a dozen kinds.
            failure = error
    reason = str(failure).strip().partition("\n")[0][:200].rstrip(".")
    raise LinkedWikitextError(f"Cannot load the {role} {source!r}: {reason}. {remedy}") from failure


def model_digest(model: Any, tokenizer: Any) -> str:
    """Hash the weights and a sample of the vocabulary, whatever files they came in."""
    digest = sha256(str(tokenizer.encode("Ada Lovelace was born in 1815.")).encode())
    for _, weights in sorted(model.named_parameters()):
        digest.update(weights.detach().float().contiguous().numpy())
    return digest.hexdigest()
