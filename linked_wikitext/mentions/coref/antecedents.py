"""What a pronoun or a nominal may refer to, each with its features."""

from collections.abc import Iterator

from linked_wikitext.core.document import Document, Span
from linked_wikitext.mentions.choice import Option
from linked_wikitext.mentions.coref import clauses
from linked_wikitext.mentions.coref.agreement import HE_OR_SHE, NOMINAL, agreement, kind_of_thing
from linked_wikitext.mentions.coref.named import Named
from linked_wikitext.mentions.coref.quotations import Quotations
from linked_wikitext.mentions.coref.referents import NO_PERSON, Referent
from linked_wikitext.mentions.coref.salience import NOUN, Nearby, Reference, Salience
from linked_wikitext.mentions.coref.unnamed import Unnamed
from linked_wikitext.mentions.kinds import TYPE_NOUNS
from linked_wikitext.mentions.rules import Rule
from linked_wikitext.mentions.vocabulary import word_class

_MOST_CHOICES = 6
_LOOK_AHEAD = 14
_LEAD_SENTENCES = 12

_Found = dict[Referent, list[str]]


class Antecedents:
    def __init__(
        self, document: Document, subject: Referent | None, salience: Salience, named: Named
    ) -> None:
        self._tokens, self._paragraph_starts = document.tokens, {0, *document.paragraph_ends}
        self._subject, self._salience, self._named = subject, salience, named
        self._quotations = Quotations(document)
        self.unnamed = Unnamed(document, salience)

    def options(self, reference: Reference) -> tuple[list[Referent], list[Option]]:
        """Return the referents and their options, or nothing if no name can be meant."""
        kind, word, position = reference.kind, reference.word, reference.position
        bounds = self._salience.bounds(reference.sentence)
        quotation = self._quotations.around(position) if kind == "I" else None
        if (kind == "I" and quotation is None) or (
            word == "it" and clauses.is_empty_it(self._tokens, position, bounds[1])
        ):
            return [], []
        found = self._seen_lately(reference, quotation)
        for referent, features in self._from_elsewhere(reference, bounds, quotation, found):
            if agrees := agreement(kind, word, referent):
                found.setdefault(referent, agrees).extend(features)
        if subject_of_verb := self._salience.acts_upon(reference):
            found.pop(subject_of_verb, None)
        if kind == HE_OR_SHE and self._follows_stranger(reference, found):
            return [], []
        if not any(referent.id or referent.nature != NO_PERSON for referent in found):
            return [], []
        self._add_what_follows(reference, bounds[1], found)
        return list(found), [Option(one.id, Rule.COREFERENCE, own) for one, own in found.items()]

    def _seen_lately(self, reference: Reference, quotation: Span | None) -> _Found:
        found: _Found = {}
        is_behind_stranger = False
        for referent, seen in self._nearby(reference).items():
            if own := agreement(reference.kind, reference.word, referent):
                own += self._salience.features(reference, seen, len(found))
                if quotation:
                    own += self._quotations.features(quotation, seen)
                elif seen[0].form == NOUN and not referent.id:
                    own += self.unnamed.features(reference, seen[0], not found)
                if not found:
                    is_behind_stranger = self.unnamed.is_stranger(seen[-1])
                elif is_behind_stranger and referent is not self._subject:
                    own.append("lies behind a new unnamed person")
                found[referent] = own
                if len(found) == _MOST_CHOICES:
                    break
        return found

    def _follows_stranger(self, reference: Reference, found: _Found) -> bool:
        """`A plumber came. He left.` No name is meant, or none surely enough to be linked."""
        nearest = next(iter(found), None)
        seen = self._salience.nearby(reference.sentence).get(nearest) if nearest else None
        if not seen or not self.unnamed.is_stranger(seen[-1]):
            return False
        is_apposition = self._tokens[seen[0].span[1] : reference.position] == (",",)
        if is_apposition or reference.sentence - seen[0].sentence > 1:
            return False
        # An article keeps coming back to its subject, so there only an actor takes the pronoun.
        is_actor = self._salience.role(seen[0]) == clauses.SUBJECT
        return is_actor or (self._subject is None and reference.role == clauses.SUBJECT)

    def _nearby(self, reference: Reference) -> Nearby:
        kind, word = reference.kind, reference.word
        if kind not in ("it", "they"):
            return self._salience.nearby(reference.sentence)
        nearby = self._salience.nearby(reference.sentence, back=2)
        items = (one for one in (self._subject, *nearby) if one and one.id)
        if kind == "they" and not any(agreement(kind, word, one) for one in items):
            return {}
        return self.unnamed.with_things(reference, nearby)

    def _from_elsewhere(
        self, reference: Reference, bounds: Span, quotation: Span | None, lately: _Found
    ) -> Iterator[tuple[Referent, list[str]]]:
        """The article's subject, a name far back that a noun fits, and a name that is to come."""
        kind = reference.kind
        if self._subject:
            unseen = [] if self._subject in lately else [f"was not seen lately, for `{kind}`"]
            yield self._subject, [*unseen, *self._as_subject(reference, bounds[0])]
        called = self._salience.called.get(reference.word) if kind == NOMINAL else None
        if called and (last := next(reversed(called))) not in lately:
            yield last, [f"is the {'only' if len(called) == 1 else 'last'} such name, far back"]
        if quotation and (speaker := self._quotations.speaker_after(quotation, self._named)):
            yield speaker, ["is said to speak, after the quotation"]
        if kind in (HE_OR_SHE, "it"):
            yield from self._named_next(reference.position, bounds)

    def _as_subject(self, reference: Reference, first: int) -> Iterator[str]:
        kind = reference.kind
        yield "is the article's subject"
        yield f"is the article's subject, for `{kind}`"
        if kind == "it":
            yield f"is the article's subject, for `it` as {reference.role}"
        if kind in ("it", NOMINAL) and not self._salience.has_name_since(first):
            yield f"is the article's subject, for `{kind}` before any name of its sentence"
        if reference.sentence < _LEAD_SENTENCES:
            yield f"is the article's subject early in the text, for `{kind}`"
        if reference.position == first:
            place = "paragraph" if first in self._paragraph_starts else "sentence"
            yield f"is the article's subject, for the first word of a {place}"

    def _named_next(self, position: int, bounds: Span) -> Iterator[tuple[Referent, list[str]]]:
        """The name that follows an opening phrase: `In his youth, Smith ...`"""
        tokens, (first, stop) = self._tokens, bounds
        if position == first or position - first > _LOOK_AHEAD or "," in tokens[first:position]:
            return
        for start in range(position + 2, min(position + _LOOK_AHEAD, stop)):
            if start in self._named and tokens[start - 1] == ",":
                referent, end = self._named[start]
                role = clauses.role_of(tokens, (start, end), bounds)
                is_phrase = word_class(tokens[first]) not in ("a name", "`the`", "`a`")
                phrase = "an opening phrase" if is_phrase else "a comma"
                yield referent, [f"comes next as {role}, after {phrase}"]
                return

    def _add_what_follows(self, reference: Reference, stop: int, found: _Found) -> None:
        kind, word, role = reference.kind, reference.word, reference.role
        after = reference.position + 1
        if kind == HE_OR_SHE:
            # In `he died before Ivor was born`, he is not Ivor.
            names = filter(None, map(self._named.get, range(after, min(stop, after + _LOOK_AHEAD))))
            for referent in found.keys() & {referent for referent, _ in names}:
                found[referent].append(f"is named again in this sentence, after {role}")
        elif kind == NOMINAL:
            for features in found.values():
                features.append(f"is called `the {word if word in TYPE_NOUNS else '…'}`")
        elif kind != "I" and role == clauses.SUBJECT:
            verb = clauses.verb_form(self._tokens, after, stop)
            for referent, features in found.items():
                features.append(f"is {kind_of_thing(referent)}, for the subject of {verb}")
        if word.endswith("self"):
            for features in found.values():
                features += [f"{each}, which is reflexive" for each in features if "clause" in each]
