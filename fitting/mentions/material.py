"""The documents that the weights are fitted on, each with the graph that it is read against."""

import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from pathlib import Path
from typing import cast

from fitting.mentions.hidden_links import OfOtherPages, WithImpostors, with_hidden_links
from fitting.mentions.labelled import in_lower_case, read_labelled
from fitting.mentions.model_labels import model_labelled
from fitting.mentions.rounds import Reading
from fitting.stores import corpus_store, store_of
from linked_wikitext.annotator import DocumentAnnotator
from linked_wikitext.cli import main as linked_wt2
from linked_wikitext.core.document import Document
from linked_wikitext.core.knowledge import KnowledgeBase
from linked_wikitext.core.settings import Settings
from linked_wikitext.dataset.folder import open_anchors
from linked_wikitext.inputs.reading import read_document
from linked_wikitext.inputs.sources import iter_raw_pages
from linked_wikitext.mentions.anchors import Anchors
from linked_wikitext.store.reader import Store

_SETTINGS = Settings(judge="none")


@dataclass
class Material:
    data: Path
    scratch: Path

    @cached_property
    def pages(self) -> list[Document]:
        return self._train_split("wikipedia", "pages.tar.xz")

    @cached_property
    def leads(self) -> list[Document]:
        return self._train_split("leads", "texts")

    def store(self, corpus: str) -> Store:
        return corpus_store(self.data, corpus, self.scratch)

    @cached_property
    def plain(self) -> DocumentAnnotator:
        return DocumentAnnotator(self.store("pages"), _SETTINGS)

    @cached_property
    def among_namesakes(self) -> DocumentAnnotator:
        dump, kb = self.scratch / "namesakes.json", self.scratch / "namesakes-kb"
        if not kb.exists():
            tool = self.data.parent / "tools" / "densify.py"
            graph = self.data / "wikidata" / "graph.json.gz"
            subprocess.check_call([sys.executable, tool, graph, "namesakes", dump])
        return DocumentAnnotator(store_of([dump], kb), _SETTINGS)

    @cached_property
    def scored(self) -> dict[str, list[Reading]]:
        """The sets that people labelled."""
        gap_store = store_of([self.data / "gap" / "dev.graph.json.gz"], self.scratch / "gap-kb")
        annotators = {
            "wiki-fair": self.plain,
            "gum": self.plain,
            "gap": DocumentAnnotator(gap_store, _SETTINGS),
        }
        return {
            name: [Reading(each, annotator) for each in read_labelled(self.data, name)]
            for name, annotator in annotators.items()
        }

    def model_labelled(self) -> list[Reading]:
        of_leads = DocumentAnnotator(self.store("leads"), _SETTINGS)
        return [
            *(Reading(each, self.plain) for each in model_labelled("pages", self.pages)),
            *(Reading(each, of_leads) for each in model_labelled("leads", self.leads)),
        ]

    def with_names(self) -> Iterator[Reading]:
        """The labelled names among synthetic rivals, and again with no capitals."""
        for each in (*self.scored["wiki-fair"], *self.scored["gum"]):
            yield Reading(each.labelled, self.among_namesakes)
            yield from (Reading(lower, self.plain) for lower in in_lower_case(each.labelled))

    def with_hidden_links(self) -> Iterator[Reading]:
        """Some among synthetic rivals, some with an anchor table, and some among impostors."""
        table = self.anchors and OfOtherPages(self.anchors, self.pages)
        with_anchors = DocumentAnnotator(self.store("pages"), _SETTINGS, table)
        annotators = cycle([self.among_namesakes, self.plain, with_anchors])
        for number, (page, annotator) in enumerate(zip(self.pages, annotators, strict=False)):
            yield Reading(with_hidden_links(page, annotator.graph, number % 4 == 0), annotator)
        annotator = DocumentAnnotator(
            cast(KnowledgeBase, WithImpostors(self.store("leads"))), _SETTINGS
        )
        for number, lead in enumerate(each for each in self.leads if each.links):
            yield Reading(with_hidden_links(lead, annotator.graph, number % 2 == 0), annotator)

    @cached_property
    def anchors(self) -> Anchors | None:
        """Of the pages' train split."""
        table, folder = self.scratch / "train-anchors.sqlite", self.data / "wikipedia"
        if not table.exists():
            places = [folder / "pages.tar.xz", "--splits", folder / "splits", "-o", table]
            linked_wt2(["anchors", *map(str, places), "-q"], standalone_mode=False)
        return open_anchors(table)

    def _train_split(self, corpus: str, pages: str) -> list[Document]:
        """Valid and test are left for scoring. So are the articles of the labelled sets."""
        listed = (self.data / corpus / "splits" / "train.txt").read_text(encoding="utf-8")
        scored = {each.labelled.document.title for part in self.scored.values() for each in part}
        titles = set(listed.splitlines()) - scored
        documents = map(read_document, iter_raw_pages(self.data / corpus / pages))
        return [document for document in documents if document.title in titles]
