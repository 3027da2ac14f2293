"""Pretrained models from the Hugging Face Hub or from a folder."""

from hashlib import sha256
from pathlib import Path
from typing import Any

from linked_wikitext.util.errors import LinkedWikitextError


def load_pretrained(source: str, auto_class: str, role: str, remedy: str) -> tuple[Any, Any]:
    """The model and its tokenizer. The hub is asked only if its cache lacks them."""
    import transformers

    transformers.logging.disable_progress_bar()  # It would draw one even under --quiet.
    for offline in (True,) if Path(source).is_dir() else (True, False):
        options = {"local_files_only": offline, "trust_remote_code": False}
        try:
            model = getattr(transformers, auto_class).from_pretrained(source, **options)
            return model.eval(), transformers.AutoTokenizer.from_pretrained(source, **options)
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
