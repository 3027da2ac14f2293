"""The functions behind the public names of `linked_wikitext`."""

from collections.abc import Iterable, Mapping
from os import PathLike, fspath
from pathlib import Path

import msgspec

from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.core.corpus import Record
from linked_wikitext.core.document import RawPage
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.core.settings import Settings
from linked_wikitext.dataset.folder import Dataset, announce_sample, open_anchors
from linked_wikitext.inputs.reading import read_document, warn_if_foreign
from linked_wikitext.inputs.sample import sample_kb_path
from linked_wikitext.kglm.api import Model, Place
from linked_wikitext.kglm.presets import DEFAULT_BACKBONE
from linked_wikitext.live.options import LiveOptions
from linked_wikitext.store.reader import open_store
from linked_wikitext.util.errors import LinkedWikitextError, require_extra
from linked_wikitext.util.paths import DEFAULT_DATASET, DEFAULT_RUN, default_kb


def open_kb(path: str | PathLike[str] | None = None) -> KnowledgeBase:
    """The knowledge base in a folder: by default, the one that `linked-wt2 kb build` made."""
    return open_store(default_kb() if path is None else path)


def sample_kb() -> KnowledgeBase:
    """The few hundred entities of the sample that ships with the package."""
    return open_store(sample_kb_path())


def live_kb(contact: str | None = None, *, offline: bool = False) -> KnowledgeBase:
    """Live Wikidata, through the cache. `contact` defaults to `LINKED_WT2_CONTACT`."""
    from linked_wikitext.live.knowledge import open_live

    return open_live(LiveOptions.from_environment(contact, offline))


def annotate_html(
    html: str | bytes,
    kb: KnowledgeBase,
    *,
    title: str | None = None,
    settings: Settings | None = None,
    anchors: str | PathLike[str] | None = None,
) -> Record:
    """Annotate the prose of a Wikipedia page. `title` serves where the HTML has none."""
    # The mark keeps a stale `<meta charset>` from misleading the reader about a decoded string.
    content = (
        html.removeprefix("\ufeff").encode("utf-8-sig", "replace")
        if isinstance(html, str)
        else html
    )
    return _annotate(RawPage("html", "html", content, title), kb, settings, anchors)


def annotate_text(
    text: str,
    kb: KnowledgeBase,
    *,
    title: str | None = None,
    id: str | None = None,
    links: Iterable[Mapping[str, object]] = (),
    settings: Settings | None = None,
    anchors: str | PathLike[str] | None = None,
) -> Record:
    """Annotate plain text. `title` or `id` names its subject, if it has one.

    A link has `start` and `end`, in characters, and a `title`, an `id` or both.
    """
    fields = {"text": text, "title": title, "id": id, "links": [dict(link) for link in links]}
    try:
        content = msgspec.json.encode(fields)
    except (TypeError, UnicodeEncodeError) as error:
        raise LinkedWikitextError(
            f"text: {error}. Give valid Unicode and plain numbers."
        ) from error
    return _annotate(RawPage("text", "json", content), kb, settings, anchors)


def _annotate(
    page: RawPage, kb: KnowledgeBase, settings: Settings | None, anchors: str | PathLike[str] | None
) -> Record:
    settings = settings or Settings()
    settings.check_engines()
    document = read_document(page)
    warn_if_foreign(document, f"The {page.origin}")
    table = None if anchors is None else open_anchors(anchors)
    return DocumentAnnotator(kb, settings, table).annotate(document)


def train(
    dataset: Place = DEFAULT_DATASET,
    out: Place = DEFAULT_RUN,
    *,
    backbone: Place = DEFAULT_BACKBONE,
    model: str = "kglm",
    preset: str | None = None,
    passes: int | None = None,
    pieces: int | None = None,
    states: Place | None = None,
    seed: int = 0,
    kb: Place | None = None,
    device: str | None = None,
    overwrite: bool = False,
) -> Model:
    """Train a model into the run folder `out`, or resume the one there.

    `kb` says where the user's own graph now lies, if it has moved since the dataset was built.
    """
    require_extra("train", "torch", "safetensors")
    from linked_wikitext.kglm.devices import choose_device
    from linked_wikitext.kglm.recipe import make_recipe
    from linked_wikitext.kglm.training.prepare import train_run
    from linked_wikitext.run.whole_graph import whole_graph

    chosen, opened = choose_device(device), Dataset.open(dataset)
    announce_sample(opened)
    recipe = make_recipe(opened, model, fspath(backbone), preset, passes, pieces, seed)
    kept = None if states is None else Path(states)
    store = whole_graph(opened, None if kb is None else Path(kb))
    run = train_run(
        opened, recipe, Path(out), chosen, overwrite=overwrite, states=kept, store=store
    )
    return Model(run, device)
