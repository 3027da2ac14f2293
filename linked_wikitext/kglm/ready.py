"""The model that ships, which answers where the user has trained none."""

import logging
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from linked_wikitext.dataset.folder import SLICE
from linked_wikitext.inputs.sample import sample_kb_path
from linked_wikitext.kglm.run import CUE_WORDS, READY_FOLDER, Run, open_run
from linked_wikitext.lang.word_vectors import WORD_VECTORS_FILE
from linked_wikitext.store.reader import holds_store
from linked_wikitext.util.paths import DEFAULT_DATASET, DEFAULT_RUN, default_kb

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ReadyRun(Run):
    """It has no graph and no dataset of its own, so it takes the user's, or else the sample's."""

    slice: Path | None = None
    """This is the graph of the dataset that is being scored."""

    @cached_property
    def graph_folder(self) -> Path:
        if given := self.kb or self.slice:
            return given
        return default_kb() if holds_store(default_kb()) else sample_kb_path()

    @property
    def data(self) -> Path:
        return DEFAULT_DATASET

    @property
    def is_ready(self) -> bool:
        return True

    @property
    def searches_slice(self) -> bool:
        return self.graph_folder == self.slice

    def for_text(self, data: Path | None) -> "ReadyRun":
        folder = (data or self.data) / SLICE
        if holds_store(folder):
            return replace(self, slice=folder)
        is_sample = data is None and not self.data.exists()
        return replace(self, kb=self.kb or sample_kb_path()) if is_sample else self

    def checked(self, name: str) -> Path:
        return WORD_VECTORS_FILE if name == CUE_WORDS else super().checked(name)


def ready_run(kb: Path | None, backbone: str | None) -> ReadyRun:
    shipped = open_run(READY_FOLDER)
    return ReadyRun(READY_FOLDER, shipped.config, shipped.lexicon, kb, backbone)


def choose_run(folder: Path | None, kb: Path | None, backbone: str | None) -> Run:
    """Open the run that is named, or else the default one, or else the one that ships."""
    if folder or DEFAULT_RUN.exists():
        return open_run(folder or DEFAULT_RUN, kb, backbone)
    run = ready_run(kb, backbone)
    name = run.config.recipe.model_name
    _log.info("There is no run in %s, so the model that ships answers: %s.", DEFAULT_RUN, name)
    return run
