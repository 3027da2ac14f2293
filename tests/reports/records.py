"""Small records, and dataset folders made of them."""

import gzip

from msgspec.structs import replace

from linked_wikitext.core.corpus import END, START, Annotation, Fact, Record, encode_record
from linked_wikitext.core.facts import NEW
from linked_wikitext.core.formats import DATASET
from linked_wikitext.core.graph import Graph
from linked_wikitext.dataset.manifest import Manifest
from linked_wikitext.store.slice import write_slice


def mention(start, end, identifier, *explanations, source="WIKI"):
    relations, parents = zip(*(explanations or [(NEW, identifier)]), strict=True)
    return Annotation((start, end), identifier, source, relations, parents)


def record(title, text, *annotations, **fields):
    """Words are parted by white space, and a word that is a full stop ends its sentence."""
    tokens, offsets, done = [START], [(0, 0)], 0
    for word in text.split():
        start = text.index(word, done)
        done = start + len(word)
        tokens += [word, END] if word == "." else [word]
        offsets += [(start, done), (done, done)] if word == "." else [(start, done)]
    return Record(
        title=title,
        text=text,
        tokens=tuple(tokens),
        offsets=tuple(offsets),
        annotations=annotations,
        **fields,
    )


def write_file(path, *records):
    content = b"".join(map(encode_record, records))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)
    return path


def write_folder(folder, files, **manifest):
    for name, records in files.items():
        write_file(folder / name, *records)
    DATASET.save(folder, Manifest(**manifest))
    return folder


def write_dataset(folder, files, kb, **manifest):
    """A folder with its slice of `kb`, and no tables."""
    records = [each for listed in files.values() for each in listed]
    mentioned = (mention.id for each in records for mention in each.annotations)
    write_slice(Graph(kb, 100), mentioned, folder / "kb")
    return write_folder(folder, files, **manifest)


ADA = record(
    "Ada",
    "Ada was born in London in 1815 . She wrote .",
    mention(1, 2, "Q7259"),
    mention(5, 6, "Q84", ("P19", "Q7259")),
    mention(7, 8, "T::9::+1815-00-00T00:00:00Z", ("P569", "Q7259"), source="KG"),
    mention(10, 11, "Q7259", ("@@REFLEXIVE@@", "Q7259"), ("R:P19", "Q84"), source="COREF"),
    id="Q7259",
    url="https://en.wikipedia.org/wiki/Ada",
    revision=12,
    license="CC BY-SA 4.0",
    link_count=4,
    resolved_link_count=3,
)
LONDON = record(
    "London",
    "London gave us Ada and Charles Babbage .",
    mention(1, 2, "Q84"),
    mention(4, 5, "Q7259", ("R:P19", "Q84"), source="NEL"),
    mention(6, 8, "Q46633", ("R:P19", "Q84")),
)
BORN_IN = Fact("Q7259", "P19", "Q84", (1, 2), (5, 6), 0.9)
STATING_ADA = replace(ADA, facts=(BORN_IN,))
IMPLYING = record(
    "Babbage",
    "Charles Babbage , é 😀 . Born in\nLondon .",
    mention(1, 3, "Q46633"),
    mention(10, 11, "Q84", ("P19", "Q46633")),
    facts=(Fact("Q46633", "P19", "Q84", (1, 3), (10, 11), 0.6),),
)
