"""The text that a run is scored on, and how it stands to the data that trained the run."""

import logging
from collections.abc import Sequence
from pathlib import Path

from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.core.corpus import SPLIT_FILE, Record, to_record
from linked_wikitext.dataset.folder import Dataset
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.sample import SAMPLE_NOTICE, sample_page, sample_splits
from linked_wikitext.inputs.sources import iter_raw_pages
from linked_wikitext.kglm.data.examples import marked_tokens
from linked_wikitext.kglm.data.lexicon import unknown_words
from linked_wikitext.kglm.run import Run
from linked_wikitext.util.errors import LinkedWikitextError

_log = logging.getLogger(__name__)


def read_text(run: Run, data: Path | None, split: str) -> list[Record]:
    """The documents of a `.txt` file, a corpus file or a split, by default of the run's dataset."""
    path = data or run.data
    if data is None and not path.exists() and run.is_ready:
        return _sample_records(run, split)
    if data is None and not path.exists():
        raise LinkedWikitextError(
            f"{run.folder} was trained on {path}, which is gone. Name the text with --data."
        )
    place = f"The {split} split of {path}" if path.is_dir() else path
    if path.is_file() and path.suffix.lower() == ".txt":
        records = [to_record(read_document(page), ()) for page in iter_raw_pages(path)]
    else:
        dataset = Dataset.open(path, allow_changes=True)
        if not run.is_ready and _differs(run, dataset, split):
            change = f"{place} differs from the data that {run.folder} was trained with."
            if data is None:
                raise LinkedWikitextError(f"{change} Put it back, or score it with: --data {path}")
            _log.warning(change)
        records = list(dataset.records(split))
    if not (records := [record for record in records if len(marked_tokens(record)) > 1]):
        raise LinkedWikitextError(f"{place} has no text. Choose another with --split or --data.")
    return records


def _sample_records(run: Run, split: str) -> list[Record]:
    _log.warning("There is no dataset in %s, so the sample is scored. %s", run.data, SAMPLE_NOTICE)
    annotator = DocumentAnnotator(run.world.graph.kb, run.config.settings)
    pages = filter(None, map(sample_page, sample_splits()[split]))
    return [annotator.annotate(read_document(page)) for page in pages]


def _differs(run: Run, dataset: Dataset, split: str) -> bool:
    if dataset.path.is_file():
        own = dataset.folder.resolve() == run.data and SPLIT_FILE.fullmatch(dataset.path.name)
        return _differs(run, Dataset.open(run.data), own[1]) if own else False
    if run.config.splits:
        return split in dataset.splits and dataset.digest(split) != run.config.splits.get(split)
    # Version 1 kept only a digest of train and the graph, so the manifest vouches for the rest.
    is_edited = any(map(dataset.change_in, dataset.splits.get(split, ())))
    return is_edited or not run.find_dataset(dataset.path)


def count_unknown_types(run: Run, records: Sequence[Record], data: Path | None) -> int:
    """Count the unknown types of training and of this text, so that their shares sum to one."""
    lexicon = run.lexicon
    types = unknown_words(records, lexicon.words)
    if lexicon.unknown_words is not None:
        types.update(lexicon.unknown_words)
    elif dataset := run.find_dataset(data):
        types.update(unknown_words(dataset.records(), lexicon.words))
    else:  # Version 1 kept only their number, and the sum is no less than the union.
        return len(types) + lexicon.unknown_types
    return max(len(types), 1)
