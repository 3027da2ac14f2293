"""The excerpts of the leads that the heads train on, with the facts that they state."""

from pathlib import Path

from msgspec.structs import replace

from fitting.stated.real import Corpus
from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.core.corpus import encode_record, read_records
from linked_wikitext.core.settings import Settings
from linked_wikitext.kglm.pretrained.states import Excerpt, choose_excerpts
from linked_wikitext.kglm.pretrained.tokenizer import Tokenizer
from linked_wikitext.util.files import write_atomically
from linked_wikitext.util.progress import track

_EXCERPTS_A_FILE = 200


def judged_excerpts(
    leads: Corpus, split: str, tokenizer: Tokenizer, budget: int, scratch: Path
) -> list[Excerpt]:
    """Judge only the mentions inside the excerpts, which takes a quarter of the time of all."""
    excerpts = choose_excerpts(leads.dataset.records(split), tokenizer, budget)
    annotator, judged = DocumentAnnotator(leads.store, Settings()), list[Excerpt]()
    with track(f"Judging {split}", len(excerpts)) as advance:
        for first in range(0, len(excerpts), _EXCERPTS_A_FILE):
            some = excerpts[first : first + _EXCERPTS_A_FILE]
            path = scratch / f"judged-{split}-{budget}-{first}.jsonl"
            if not path.exists():
                with write_atomically(path) as file:
                    for record, pieces in some:
                        end = tokenizer.offsets(record.text or "")[len(pieces) - 1][1]
                        offsets = record.offsets or ()
                        inside = [a for a in record.annotations if offsets[a.span[0]][0] < end]
                        cut = replace(record, annotations=tuple(inside))
                        file.write(encode_record(annotator.judge(cut)))
            judged += map(Excerpt, read_records(path), (each.pieces for each in some))
            advance(len(some))
    return judged
