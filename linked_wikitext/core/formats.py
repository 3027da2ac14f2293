"""Every stored format, with its version. All released versions stay readable."""

from linked_wikitext.migrations import upgrade_build, upgrade_run, upgrade_settings
from linked_wikitext.util.stored import FolderFormat, Format

_SPLIT_FILES = tuple(
    f"{split}{shard}.jsonl*" for split in ("train", "valid", "test") for shard in ("", "-?????")
)

RECORD = Format(
    name="corpus",
    version=1,
    remedy="Each line must be a JSON object with `tokens` and `annotations`.",
)
CLAIMS = Format(name="claims", version=1, remedy="Run `linked-wt2 check` again.")
RECIPE = Format(name="recipe", version=1, remedy="Mend the recipe.")
SAVED_BUILD = Format(
    name="build",
    version=2,
    remedy="Run `linked-wt2 dataset` with its options again.",
    upgrade=upgrade_build,
)
REVISION = Format(
    name="revisions", version=1, remedy="Give --revisions the revisions.jsonl of a dataset folder."
)
VECTORS = Format(name="TransE vectors", version=1, remedy="Make them again with: linked-wt2 embed")
ANCHOR_TABLE = Format(
    name="anchor table", version=1, remedy="Make one with: linked-wt2 anchors PAGES -o FILE"
)
WORD_VECTORS = Format(name="word vectors", version=1, remedy="Install linked-wt2 again.")
MENTION_WEIGHTS = Format(name="mention weights", version=1, remedy="Install linked-wt2 again.")
VOCABULARY = Format(name="vocabulary", version=1, remedy="Install linked-wt2 again.")
QUESTION_ENCODER = Format(
    name="question encoder", version=1, remedy="Copy it again, or install linked-wt2 again."
)
BACKBONE_STATES = Format(
    name="backbone states", version=1, remedy="Delete it, and run the same command again."
)
LIVE_CACHE = Format(
    name="cache",
    version=1,
    remedy="Check the disk and the permissions, or delete that folder to fetch its content again.",
)

STORE = FolderFormat(
    name="knowledge base",
    version=2,
    remedy="Build it again with: linked-wt2 kb build DUMP --kb DIR",
    header_file="data.mdb",
    marker="data.mdb",
    lock_file="data.mdb.building/lock",
    owns=("*.mdb", "data.mdb.building*"),  # The live cache has the same files.
)
DATASET = FolderFormat(
    name="dataset",
    version=1,
    remedy="Name a dataset folder, copy it again, or build it with: linked-wt2 dataset",
    upgrade=upgrade_settings,
    tag="linked-wt2 dataset",
    header_file="manifest.json",
    marker=".linked-wt2",
    lock_file=".linked-wt2/lock",
    owns=(
        *_SPLIT_FILES, "manifest.json", "readme.md", "errors.jsonl", "revisions.jsonl", "kb",
        "kb/*", "anchors.sqlite", "tables/entities.jsonl", "tables/relations.jsonl",
        "plots/*.svg", ".linked-wt2*",
    ),
)  # fmt: skip
RUN = FolderFormat(
    name="run",
    version=3,
    remedy="Name a run folder, copy it again, or start afresh with: linked-wt2 train --overwrite",
    upgrade=upgrade_run,
    header_file="run.json",
    marker="linked-wt2-run",
    lock_file=".training.lock",
    owns=(
        "run.json", "lexicon.json", "*.safetensors", "metrics.jsonl", "loss.svg", "kb", "kb/*",
        "proposal*", "states*", "words.npz", "linked-wt2-run",
    ),
)  # fmt: skip
EXPORT = FolderFormat(
    name="export",
    version=1,
    remedy="Name a new or empty folder for --out.",
    tag="linked-wt2 export",
    header_file="export.json",
    lock_file=".export.lock",
    owns=("export.json", "readme.md", "*.parquet", "*.spacy", "corpus.jsonl", *_SPLIT_FILES),
)
BUNDLE = FolderFormat(
    name="2019 bundle",
    version=1,
    remedy="Copy it again.",
    header_file="alias.pkl",
    marker="alias.pkl",
    lock_file=".export.lock",
    owns=(*_SPLIT_FILES, "*.pkl", "embeddings.*.txt", "vocab*"),
)

FOLDERS = (DATASET, RUN, EXPORT, BUNDLE, STORE)
