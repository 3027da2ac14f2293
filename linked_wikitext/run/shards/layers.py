"""What a stage leaves for one shard: compressed rows, and then a receipt that vouches for them."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Raw, Struct

from linked_wikitext.util.errors import LinkedWikitextError
from linked_wikitext.util.files import write_atomically
from linked_wikitext.util.zstd import checked, zstd

LAYER_VERSION = 2
_ROWS = "rows"
_LENGTH_BYTES = 4
_DAMAGE = (ValueError, EOFError, msgspec.MsgspecError, zstd.ZstdError)

StageName = Literal["fetch", "extract", "link", "coref", "expand", "judge"]
Row = TypeVar("Row")
Summary = TypeVar("Summary")


class Failure(Struct, frozen=True, kw_only=True):
    """A page that is not in the dataset, and why: a line of `errors.jsonl`."""

    stage: StageName
    cause: Literal["failed", "unexpected", "unavailable", "missing", "repeat", "withdrawn"] = (
        "failed"
    )
    origin: str
    title: str | None = None
    reason: str

    @property
    def is_passing(self) -> bool:
        """Whether it is no known fault of the page, so that the next run tries it again."""
        return self.cause in ("unexpected", "unavailable")


class _File(Struct, frozen=True):
    size: int
    mtime_ns: int
    sha256: str
    """The digest is of the rows before compression."""


class Receipt(Struct, frozen=True):
    key: str
    """The key stands for the stage's version, its settings and its inputs' digests."""
    digest: str
    """The digest stands for the content, so an unchanged result reruns nothing after it."""
    parts: dict[str, _File]
    failures: dict[int, Failure]
    """The failures are listed by the page's number in the shard."""
    summary: Raw

    @property
    def passing_failures(self) -> int:
        return sum(failure.is_passing for failure in self.failures.values())


def make_key(*inputs: object) -> str:
    encoded = msgspec.msgpack.encode((LAYER_VERSION, inputs), order="deterministic")
    return hashlib.sha256(encoded).hexdigest()


@dataclass(frozen=True)
class Layer(Generic[Row, Summary]):
    """A folder of shards. Each has rows, which are streamed, and one small summary."""

    name: str
    row_type: type[Row]
    summary_type: type[Summary]


AnyLayer = Layer[Any, Any]


class Writer(Generic[Row, Summary]):
    """A writer takes a shard's rows, failures and summary."""

    def __init__(self, stem: Path, files: ExitStack, threads: int) -> None:
        self.failures: dict[int, Failure] = {}
        self.summary: Summary | None = None
        self.hashes: dict[str, hashlib._Hash] = {}
        self._stem, self._files, self._threads = stem, files, threads
        self._streams: dict[str, zstd.ZstdFile] = {}

    def add(self, row: Row, part: str = _ROWS) -> None:
        encoded = msgspec.msgpack.encode(row)
        if part not in self._streams:
            file = self._files.enter_context(write_atomically(_part_path(self._stem, part)))
            stream = zstd.ZstdFile(file, "wb", options=checked(1, self._threads))
            self._streams[part] = self._files.enter_context(stream)
            self.hashes[part] = hashlib.sha256()
        for piece in (len(encoded).to_bytes(_LENGTH_BYTES), encoded):
            self._streams[part].write(piece)
            self.hashes[part].update(piece)


@dataclass(frozen=True)
class Shard:
    """A run of the input's pages, in every layer. A layer about the whole build has one shard."""

    work: Path
    number: int = 0

    def receipt(self, layer: AnyLayer) -> Receipt | None:
        """The layer's receipt, if it has one and its files are as the receipt says."""
        stem = self._stem(layer)
        try:
            receipt = msgspec.msgpack.decode(_receipt_path(stem).read_bytes(), type=Receipt)
            whole = all(_is_whole(_part_path(stem, n), file) for n, file in receipt.parts.items())
        except (FileNotFoundError, *_DAMAGE):
            return None
        return receipt if whole else None

    def has(self, layer: AnyLayer, key: str) -> bool:
        receipt = self.receipt(layer)
        return receipt is not None and receipt.key == key and not receipt.passing_failures

    def require(self, layer: AnyLayer) -> Receipt:
        if (receipt := self.receipt(layer)) is None:
            raise LinkedWikitextError(
                f"{_receipt_path(self._stem(layer))} is gone or damaged. Run the build again. "
                "On a cluster, every worker must see the output folder at this path."
            )
        return receipt

    def summary(self, layer: Layer[Row, Summary]) -> Summary:
        return msgspec.msgpack.decode(self.require(layer).summary, type=layer.summary_type)

    def rows(self, layer: Layer[Row, Summary], part: str = _ROWS) -> Iterator[Row]:
        if (file := self.require(layer).parts.get(part)) is None:
            return
        path = _part_path(self._stem(layer), part)
        decoder = msgspec.msgpack.Decoder(layer.row_type)
        try:
            with zstd.open(path) as stream:
                while length := stream.read(_LENGTH_BYTES):
                    yield decoder.decode(stream.read(int.from_bytes(length)))
        except _DAMAGE as error:
            self.discard(layer)
            raise LinkedWikitextError(
                f"{path} ({file.size:,} bytes) is damaged: {error}. "
                "Run the build again, which makes it anew."
            ) from error

    @contextmanager
    def write(
        self, layer: Layer[Row, Summary], key: str | Callable[[], str], threads: int = 0
    ) -> Iterator[Writer[Row, Summary]]:
        """Replace this shard's layer if the block succeeds. A key may be worked out then."""
        stem = self._stem(layer)
        with ExitStack() as files:
            writer: Writer[Row, Summary] = Writer(stem, files, threads)
            yield writer
            self.discard(layer)
        parts = {}
        for part, content in writer.hashes.items():
            status = _part_path(stem, part).stat()
            parts[part] = _File(status.st_size, status.st_mtime_ns, content.hexdigest())
        summary = msgspec.msgpack.encode(writer.summary)
        contents = {part: file.sha256 for part, file in parts.items()}
        digest = make_key(contents, sorted(writer.failures.items()), summary)
        key = key if isinstance(key, str) else key()
        with write_atomically(_receipt_path(stem)) as stream:
            receipt = Receipt(key, digest, parts, writer.failures, Raw(summary))
            stream.write(msgspec.msgpack.encode(receipt))

    def discard(self, layer: AnyLayer) -> None:
        _receipt_path(self._stem(layer)).unlink(missing_ok=True)

    def _stem(self, layer: AnyLayer) -> Path:
        return self.work / layer.name / f"{self.number:05}"


def remove_shards_from(work: Path, number: int) -> None:
    """Remove what an earlier, larger input left in every layer."""
    for path in work.glob("*/[0-9][0-9][0-9][0-9][0-9]*.*"):
        if int(path.name.partition(".")[0]) >= max(number, 1):
            path.unlink()


def _receipt_path(stem: Path) -> Path:
    return stem.with_suffix(".receipt")


def _part_path(stem: Path, part: str) -> Path:
    return stem.with_suffix(f".{part}.zst")


def _is_whole(path: Path, file: _File) -> bool:
    status = path.stat()
    if status.st_size != file.size or status.st_mtime_ns == file.mtime_ns:
        return status.st_size == file.size
    with zstd.open(path) as stream:  # The folder was copied, or the file was changed.
        return hashlib.file_digest(stream, "sha256").hexdigest() == file.sha256
