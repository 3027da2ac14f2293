"""The built-in linker: gives each unlinked name its likeliest entity and a score."""

from collections.abc import Iterator, Sequence
from itertools import chain

from linked_wikitext.core.document import Document, Mention, Span
from linked_wikitext.core.graph import Graph
from linked_wikitext.lang.en.name_runs import Capitals, NameRun, after_title, readings
from linked_wikitext.lang.en.word_lists import (
    GENERIC_NAME_WORDS,
    GROUP_NOUNS,
    TITLE_MODIFIERS,
    TITLES,
)
from linked_wikitext.mentions.anchors import AnchorCounts
from linked_wikitext.mentions.engines import Linker
from linked_wikitext.mentions.lead import opening_name
from linked_wikitext.mentions.linker.occupations import occupations
from linked_wikitext.mentions.linker.own_names import OwnNames, Sense, is_too_plain
from linked_wikitext.mentions.linker.ranking import Ranker
from linked_wikitext.mentions.linker.repeats import repeats
from linked_wikitext.mentions.links import linked_ids
from linked_wikitext.mentions.nationalities import (
    COUNTRIES,
    COUNTRY_OF,
    is_out_of_its_time,
    names_language,
)
from linked_wikitext.mentions.people import known_as_person
from linked_wikitext.mentions.rules import SHORT_NAMES, Rule
from linked_wikitext.util.words import words

_STRONG = 0.75
_BEFORE_PLACES = words("in In near")
_NOT_BEFORE_SURNAMES = _BEFORE_PLACES | words("the The")
_UNKNOWN = Sense(None, Rule.UNKNOWN_NAME, 0.0)


class BuiltinLinker(Linker):
    def propose(self, document: Document, editors: Sequence[Mention]) -> list[Mention]:
        counts = self.anchors.without(document) if self.anchors else None
        return _Linking(document, editors, self.graph).link(counts, self.name_spans(document))

    def name_spans(self, document: Document) -> Sequence[Span] | None:
        """Where the names are. None leaves that to capital letters."""
        return None


class _Linking:
    def __init__(self, document: Document, editors: Sequence[Mention], graph: Graph) -> None:
        self._document = document
        self._graph = graph
        self._capitals = Capitals.of(document)
        self._own = OwnNames(document, graph)
        self._mentions: list[Mention] = []
        self._taken = bytearray(len(document.tokens))
        for mention in editors:
            self._take(mention)

    def link(self, anchors: AnchorCounts | None, spans: Sequence[Span] | None) -> list[Mention]:
        document, taken = self._document, self._taken
        if (span := opening_name(document)) and not any(taken[slice(*span)]):
            self._own.add_subject_name(document.name_of(*span), document.id)
            self._propose(span, Sense(document.id, Rule.OPENING_NAME, 0.95))
        for mention in list(repeats(document, self._capitals, taken)):
            self._mentions.append(self._take(mention))
        if spans is None:
            runs = list(self._capitals.runs(taken))
        else:
            runs = [[span] for span in spans if not any(taken[slice(*span)])]
        names = dict.fromkeys(chain.from_iterable(map(self._lookups, runs)))
        self._ranker = Ranker(self._graph, names, linked_ids(document), anchors)
        for run in runs:
            index = 0
            while index < len(run):
                index = self._link_piece(run, index)
        return self._mentions + occupations(document, taken, self._graph)

    def _take(self, mention: Mention) -> Mention:
        self._taken[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
        return mention

    def _propose(self, span: Span, sense: Sense) -> None:
        mention = Mention(*span, sense.id, "NEL", sense.proposer, sense.score)
        self._mentions.append(self._take(mention))

    def _lookups(self, run: NameRun) -> Iterator[str]:
        """Every name that `_link_piece` may ask the knowledge base about."""
        for index, piece in enumerate(run):
            is_lone_word = len(run) == 1 and piece[1] - piece[0] == 1
            spans = (
                run if is_lone_word else [*dict(readings(run, index)).values(), *self._parts(piece)]
            )
            for span in spans:
                name = self._document.name_of(*span)
                if name in COUNTRY_OF:
                    is_language = names_language(self._document, span)
                    yield f"{name} language" if is_language else COUNTRY_OF[name]
                elif not is_too_plain(name) and not self._is_settled(name, span):
                    yield name
                    if with_region := self._with_region(span):
                        yield with_region

    def _is_settled(self, name: str, span: Span) -> bool:
        sense = self._own.sense(name, span[0])
        return sense is not None and sense.score >= _STRONG and self._fits(sense, span)

    def _with_region(self, span: Span) -> str | None:
        """`Paris, Texas` for the span of `Paris`."""
        tokens, (start, end) = self._document.tokens, span
        is_list = start > 0 and tokens[start - 1] == ","
        if tokens[end : end + 1] != (",",) or is_list:
            return None
        stop = end + 1
        while stop < min(end + 4, len(tokens)) and tokens[stop].istitle():
            stop += 1
        return self._document.name_of(start, stop) if stop > end + 1 else None

    def _parts(self, piece: Span) -> list[Span]:
        """The names in a piece that is no name as a whole: `British Prime Minister Churchill`."""
        start, end = piece
        if end - start == 1:
            return []
        tokens = self._document.tokens
        if tokens[end - 1].isdigit():
            return [(start, end - 1)] if end - start > 2 else []
        named = after_title(self._document, piece)
        for split in range(start + 1, min(start + 3, end)):
            nation = self._document.name_of(start, split)
            if nation in COUNTRY_OF or nation in COUNTRIES or nation in ("US", "U.S.", "UK"):
                if tokens[split] in TITLES or tokens[split] in TITLE_MODIFIERS:
                    return [(start, split), *filter(None, [named])]
                if not named and nation not in COUNTRIES and tokens[end - 1] not in GROUP_NOUNS:
                    return [(start, split), (split, end)]
        return [named] if named else []

    def _link_piece(self, run: NameRun, index: int) -> int:
        """Link the longest name that starts at a piece, and return the next piece's index."""
        piece = run[index]
        for following, span in readings(run, index):
            sense = self._sense(span)
            if sense and (span == piece or sense.score >= 0.5) and not self._is_part(span, sense):
                self._accept(span, sense)
                return following
        parts = [(span, self._sense(span)) for span in self._parts(piece)]
        if parts and self._splits_cleanly(piece, parts[-1]):
            for span, sense in parts:
                self._accept(span, sense or _UNKNOWN)
        elif not self._capitals.may_be_plain_word(piece):
            self._accept(piece, _UNKNOWN)
        return index + 1

    def _splits_cleanly(self, piece: Span, last: tuple[Span, Sense | None]) -> bool:
        (start, _), sense = last
        tokens = self._document.tokens
        if tokens[piece[1] - 1] in TITLES or (start > piece[0] and tokens[start - 1] in TITLES):
            return True
        return sense is not None and sense.score >= _STRONG

    def _is_part(self, span: Span, sense: Sense) -> bool:
        start, end = span
        tokens = self._document.tokens
        heads_longer_name = (
            tokens[end : end + 1] == ("of",)
            and any(word.istitle() for word in tokens[end + 1 : end + 2])
            and (
                end - start == 1
                or tokens[end - 1] in GENERIC_NAME_WORDS
                or tokens[end - 1] in TITLES
            )
        )
        return self._capitals.is_bound(span) or (heads_longer_name and sense.score < 0.9)

    def _accept(self, span: Span, sense: Sense) -> None:
        self._propose(span, sense)
        name, tokens, end = self._document.name_of(*span), self._document.tokens, span[1]
        identifier = sense.id if sense.score >= 0.5 else None
        if " " in name and sense.proposer in (Rule.NAME_INDEX, Rule.UNKNOWN_NAME):
            self._own.add_short_forms(name, identifier, span[0])
        match tokens[end : end + 3]:
            case ("(", short, ")") if short.isupper() and short[0] == name[0]:
                self._own.add(short, Sense(identifier, Rule.DEFINED_ACRONYM, 0.9, span[0]))

    def _sense(self, span: Span) -> Sense | None:
        name = self._document.name_of(*span)
        if name in COUNTRY_OF:
            return self._nationality(name, span)
        if is_too_plain(name):
            return None
        own = self._own.sense(name, span[0])
        if own and own.proposer != Rule.SUBJECT and self._capitals.may_be_plain_word(span):
            own = None if self._capitals.is_common_word(name) else own
        if own and own.score >= _STRONG:
            if self._fits(own, span):
                return own
            return (
                self._word_before(span) in _BEFORE_PLACES and self._indexed(name, span)
            ) or _UNKNOWN
        if state := self._state(name, span):
            return Sense(state, Rule.LINKED_STATE, 0.8)
        indexed = self._indexed(name, span)
        if own and self._fits(own, span) and not (indexed and indexed.score > own.score):
            return own
        return indexed

    def _fits(self, sense: Sense, span: Span) -> bool:
        """`the Marshall plan` and `born in London` are not about people of those surnames."""
        is_short = sense.proposer in SHORT_NAMES
        return not (is_short and self._word_before(span) in _NOT_BEFORE_SURNAMES)

    def _word_before(self, span: Span) -> str:
        return self._document.tokens[span[0] - 1] if span[0] else ""

    def _indexed(self, name: str, span: Span) -> Sense | None:
        if place := self._ranker.article(self._with_region(span) or ""):
            return Sense(place, Rule.NAME_WITH_REGION, 0.9)
        if (best := self._ranker.best(name)) is None:
            return None
        identifier, score = best
        is_common = " " not in name and self._capitals.is_common_word(name)
        doubts = self._capitals.may_be_plain_word(span) + is_common
        if self._word_before(span) in TITLES:
            doubts += 2 * (not known_as_person(self._graph, identifier))
        return Sense(identifier, Rule.NAME_INDEX, round(score * 0.6**doubts, 3))

    def _state(self, country: str, span: Span) -> str | None:
        """The former state that the article means by this country, unless the year rules it out."""
        state = self._own.states.get(country)
        entity = self._graph.kb.entity(state) if state else None
        is_past = entity and is_out_of_its_time(entity, self._graph.schema, self._document, span)
        return None if is_past else state

    def _nationality(self, adjective: str, span: Span) -> Sense:
        if names_language(self._document, span):
            return Sense(self._ranker.article(f"{adjective} language"), Rule.LANGUAGE, 0.8)
        country = COUNTRY_OF[adjective]
        identifier = self._state(country, span) or self._ranker.article(country)
        return Sense(identifier, Rule.NATIONALITY, 0.8)
