import pytest


@pytest.fixture
def load_dataset(tmp_path, monkeypatch):
    """Hugging Face's `load_dataset`, kept off the network and out of the home folder."""
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_DATASETS_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
    import datasets
    import huggingface_hub.constants

    # Another test may have imported them before the environment was set.
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    return lambda folder, *name: datasets.load_dataset(
        str(folder), *name, cache_dir=str(tmp_path / "hf")
    )
