"""The built-in linker: gives each unlinked name its likeliest entity and a probability."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from msgspec.structs import replace

from linked_wikitext.core.document import Document, Link, Mention, Span
from linked_wikitext.core.graph import Graph
from linked_wikitext.lang.en.word_lists import TITLES
from linked_wikitext.mentions.anchors import AnchorCounts
from linked_wikitext.mentions.choice import LIKELY, LINKER_WEIGHTS, Chooser, Option, read_weights
from linked_wikitext.mentions.engines import Linker
from linked_wikitext.mentions.lead import opening_name
from linked_wikitext.mentions.linker import spans
from linked_wikitext.mentions.linker.dictionary import dictionary_mentions
from linked_wikitext.mentions.linker.index import NameIndex
from linked_wikitext.mentions.linker.letter_case import with_usual_case
from linked_wikitext.mentions.linker.meanings import Meanings
from linked_wikitext.mentions.linker.own_names import OwnNames
from linked_wikitext.mentions.linker.repeats import repeats
from linked_wikitext.mentions.linker.spans import NameSpan
from linked_wikitext.mentions.linker.surroundings import Surroundings
from linked_wikitext.mentions.linker.terms import terms
from linked_wikitext.mentions.links import linked_ids
from linked_wikitext.mentions.rules import Rule, whole_name_features
from linked_wikitext.mentions.vocabulary import VOCABULARY_FILE
from linked_wikitext.util.files import file_digest

_START = attrgetter("start")
_Choice = tuple[Option, float]
_UNKNOWN: _Choice = Option(None, Rule.UNKNOWN_NAME, ()), 0.0
_UNKNOWN_SPECIES: _Choice = _UNKNOWN[0], 1.0
"""An unknown species is sure, so that no later rule takes its first word for the genus."""


@dataclass
class BuiltinLinker(Linker):
    key = f"3-{file_digest(LINKER_WEIGHTS)[:12]}-{file_digest(VOCABULARY_FILE)[:12]}"
    chooser: Chooser = field(
        init=False, default_factory=lambda: Chooser(read_weights(LINKER_WEIGHTS))
    )

    def propose(self, document: Document, editor_mentions: Sequence[Mention]) -> list[Mention]:
        counts = self.anchors.without(document) if self.anchors else None
        document, found = document.visible(), []
        if self.graph.policy.scans_for_names:
            found = dictionary_mentions(document, editor_mentions, self.graph)
            # Like links, they give the rest of the text its surnames and short forms.
            links = [Link(each.start, each.end, None, each.id) for each in found if each.id]
            document = replace(document, links=tuple(sorted([*document.links, *links], key=_START)))
        linking = _Linking(document, [*editor_mentions, *found], self.graph, self.chooser)
        return found + linking.link(counts, self.name_spans(document))

    def name_spans(self, document: Document) -> Sequence[Span] | None:
        """Return the spans of the names, or None to leave that to capital letters."""
        return None


class _Linking:
    def __init__(
        self, given: Document, editor_mentions: Sequence[Mention], graph: Graph, chooser: Chooser
    ) -> None:
        self._document = document = with_usual_case(given, graph)
        self._graph, self._chooser = graph, chooser
        self._around = Surroundings(document, graph, given)
        self._own = OwnNames(document, graph)
        self._meanings = Meanings(document, graph, self._own, self._around)
        self._mentions: list[Mention] = []
        self._ending_at: dict[int, Mention] = {}
        self._taken = bytearray(len(document.tokens))
        for mention in editor_mentions:
            self._take(mention)

    def link(
        self, anchors: AnchorCounts | None, name_spans: Sequence[Span] | None
    ) -> list[Mention]:
        document, taken, around = self._document, self._taken, self._around
        if (span := opening_name(document)) and not any(taken[slice(*span)]):
            self._own.add(spans.name_at(document, span), Rule.SUBJECT, document.id)
            self._weigh(
                span, [Option(document.id, Rule.OPENING_NAME, whole_name_features(Rule.SUBJECT))]
            )
        for span, option in list(repeats(document, around, taken)):
            self._weigh(span, [option])
        if name_spans is None:
            runs = list(around.capitals.runs(taken))
            for run in runs:
                if (species := spans.with_epithet(document, run[-1], around)) != run[-1]:
                    run[-1] = run[-1] if taken[species[1] - 1] else species
        else:
            runs = [[span] for span in name_spans if not any(taken[slice(*span)])]
        pieces = [
            (
                piece,
                spans.whole_names(document, run, n, around, taken),
                spans.parts(document, piece),
            )
            for run in runs
            for n, piece in enumerate(run)
            if not spans.is_degree(document, piece)
        ]
        lookups = self._meanings.lookups
        names = {
            name: None
            for _, wholes, parts in pieces
            for found in (*wholes, *parts)
            for name in lookups(found)
        }
        self._meanings.index = NameIndex(
            self._graph,
            names,
            linked_ids(document),
            document.id,
            around.capitals.vocabulary,
            anchors,
        )
        for piece, wholes, parts in pieces:
            if not taken[piece[0]]:
                self._link_piece(piece, wholes, parts)
        for span, options in terms(document, around, taken, self._graph):
            if not any(taken[slice(*span)]):
                self._weigh(span, options)
        return self._mentions

    def _link_piece(self, piece: Span, wholes: list[NameSpan], parts: list[NameSpan]) -> None:
        """Link the longest likely name, else its parts, else a doubtful or unknown name."""
        if long_form := spans.long_form(self._document, piece):
            self._define(piece, long_form)
        doubtful = None
        for found in wholes:
            if not self._taken[found.span[0]] and (choice := self._choose(found)):
                if choice[1] >= LIKELY:
                    return self._accept(found, choice)
                doubtful = (found, choice) if found.span == piece else None
        chosen = [(found, self._choose(found) or _UNKNOWN) for found in parts]
        scores = [score for _, (_, score) in chosen]
        # The piece is split if its last part is likely, or has an honorific before it or in it.
        if chosen and (scores[-1] >= LIKELY or self._follows_title(piece, parts[-1].span)):
            for found, choice in chosen:
                self._accept(found, choice)
        elif doubtful:
            self._accept(*doubtful)
        elif not self._around.capitals.may_be_plain_word(piece):
            is_species = self._document.tokens[piece[1] - 1].islower()
            whole = NameSpan(piece, spans.name_at(self._document, piece))
            self._accept(whole, _UNKNOWN_SPECIES if is_species else _UNKNOWN)
        return None

    def _choose(self, found: NameSpan) -> _Choice | None:
        options = not spans.is_too_plain(found.name) and self._meanings.options(found)
        return self._chooser.best(found.span, options) if options else None

    def _follows_title(self, piece: Span, last: Span) -> bool:
        tokens = self._document.tokens
        return tokens[piece[1] - 1] in TITLES or tokens[max(last[0] - 1, piece[0])] in TITLES

    def _define(self, acronym: Span, long_form: Span) -> None:
        """From here on the acronym means what its long form does, even if the graph lacks that."""
        mention = self._ending_at.get(long_form[1])
        is_named = mention and mention.start <= long_form[0] and mention.score >= LIKELY
        identifier = mention.id if mention and is_named else None
        name = self._document.tokens[acronym[0]]
        self._own.add(name, Rule.DEFINED_ACRONYM, identifier, acronym[0])

    def _accept(self, found: NameSpan, choice: _Choice) -> None:
        self._propose(found.span, choice)
        option, score = choice
        if " " in found.name and option.proposer in (Rule.NAME_INDEX, Rule.UNKNOWN_NAME):
            identifier = option.id if score >= LIKELY else None
            self._own.add_short_forms(found.name, identifier, found.span[0])

    def _weigh(self, span: Span, options: list[Option]) -> None:
        self._propose(span, self._chooser.best(span, options))

    def _propose(self, span: Span, choice: _Choice) -> None:
        option, score = choice
        mention = Mention(*span, option.id, "NEL", option.proposer, score)
        self._mentions.append(mention)
        self._take(mention)

    def _take(self, mention: Mention) -> None:
        self._taken[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
        self._ending_at[mention.end] = mention
