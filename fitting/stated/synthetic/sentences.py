"""Filling the templates, and asking a claim of each sentence."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from string import ascii_uppercase

import yaml

from fitting.stated.labels import Example, Label
from fitting.stated.synthetic.frames import Frame
from fitting.stated.synthetic.verbs import inflect
from linked_wikitext.mentions.vocabulary import word_classes
from linked_wikitext.stated.question import Question, predicate_of
from linked_wikitext.util.words import words

_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
_SLOT = re.compile(r"\$([A-Za-z_]+2?)")
_MARKED = re.compile(r"([^<]*)<([SO])>([^<]*)<[SO]>([^<]*)")
_SYLLABLES = sorted(
    words("""
    al an ar bel bor bra cal car dan del dor el en fal fer gar gol har hel in jor kal kel kor lan
    lin lo mar mel mon na nor ol or pel pra quin ra ren ros sal sen sor ta tel tor ul val ver wes
""")
)

FILLERS = yaml.safe_load(Path(__file__).with_name("fillers.yaml").read_bytes())
CONSTRUCTIONS = yaml.safe_load(Path(__file__).with_name("constructions.yaml").read_bytes())

_GIVEN_NAMES = sorted(word_classes().male_names | word_classes().female_names)

Slots = Mapping[str, str]


class Writer:
    def __init__(self, frames: Sequence[Frame], random: Random, false_share: float = 0.24) -> None:
        self.frames, self.random, self._false_share = frames, random, false_share

    def examples(self, count: int) -> Iterator[Example]:
        while count:
            if example := self._example(self.random.choice(self.frames)):
                count -= 1
                yield example

    def named(self, question: Question, frame: Frame) -> Question:
        """The same claim under any of the frame's names, which may read the other way."""
        name = self.random.choice(frame.names + frame.inverse)
        if name not in frame.names or (frame.symmetric and self.random.random() < 0.5):
            question = question.reversed()
        predicate = predicate_of(name)
        # The rule that tells a verb from a noun errs, so the judge must read either as the other.
        if self.random.random() < 0.08:
            predicate = f" {name}" if predicate.startswith("'s") else f"'s {name} is"
        return question._replace(predicate=predicate)

    def falsified(self, question: Question, frame: Frame, types: Sequence[str]) -> Question:
        """A true claim turned round, or under a rival relation, best one between the same types."""
        is_alike = set(frame.types(0)) & set(frame.types(1))
        if not frame.symmetric and is_alike and self.random.random() < 0.45:
            return self.named(question.reversed(), frame)
        rivals = [each for each in self.frames if each.is_rival_of(frame)]
        fitting = [(question, each) for each in rivals if each.fits(*types)]
        fitting += [(question.reversed(), each) for each in rivals if each.fits(*types[::-1])]
        if fitting and self.random.random() < 0.85:
            return self.named(*self.random.choice(fitting))
        return self.named(question, self.random.choice(rivals))

    def types_for(self, frame: Frame) -> tuple[str, str]:
        subject = self.random.choice(frame.types(0))
        is_alike = frame.ends[0] == frame.ends[1]
        return subject, subject if is_alike else self.random.choice(frame.types(1))

    def _example(self, frame: Frame) -> Example | None:
        """None where the frame has no words for the kind of sentence that was drawn."""
        types = self.types_for(frame)
        kind, label = self.random.choices(list(_SHARES), list(_SHARES.values()))[0]
        drawn = self._template(frame, kind, label, types)
        if drawn is None:
            return None
        question = self._question(*drawn, types)
        if kind in ("former", "current"):
            return self._timed(question, frame, kind)
        if label == Label.STATED and self.random.random() < self._false_share:
            return Example(self.falsified(question, frame, types), Label.UNSTATED)
        return Example(self.named(question, frame), label)

    def _template(
        self, frame: Frame, kind: str, label: Label, types: tuple[str, str]
    ) -> tuple[str, Slots] | None:
        choice = self.random.choice
        if kind == "sentences":
            templates = frame.stated if label == Label.STATED else frame.unstated
            return (choice(templates), {}) if templates else None
        if kind == "together":
            template = choice(CONSTRUCTIONS[kind])
            one, other = self.random.sample(["$S", "$O"], 2)
            return template, _ends(one, other, types)
        if kind == "roles":
            if not frame.roles:
                return None
            first, *role, second = choice(frame.roles).split()
            slots = {"role": " ".join(role), **_ends(first, second, types)}
            return choice(CONSTRUCTIONS[kind][label.name.lower()]), slots
        clauses = frame.does if kind in ("former", "current") else frame.did + frame.does
        if not clauses:
            return None
        slots = self._verb_slots(frame, choice(clauses), types)
        templates = CONSTRUCTIONS[kind]
        template = choice(templates[label.name.lower()] if kind == "verbs" else templates)
        return None if "$other" in template and "other" not in slots else (template, slots)

    def _verb_slots(self, frame: Frame, clause: str, types: tuple[str, str]) -> dict[str, str]:
        first, bare, rest = clause.split(" ", 2)
        second = "$O" if first == "$S" else "$S"
        if rest == second and bare != "be" and self.random.random() < 0.25:
            first, second, bare, rest = (
                second,
                first,
                "be",
                f"{inflect(bare).participle} by {first}",
            )
        verb, rest = inflect(bare), rest.replace(second, "$B")
        is_past = clause in frame.did and (clause not in frame.does or self.random.random() < 0.5)
        finite = verb.past if is_past else verb.present
        auxiliary, after = (finite, "") if bare == "be" else ("did" if is_past else "does", bare)
        denial = auxiliary + self.random.choice((" not", " not", "n't"))
        phrases = {
            "did": f"{finite} {rest}",
            "did_then": f"{verb.past} {rest}",
            "does_now": f"{verb.present} {rest}",
            "do": f"{bare} {rest}",
            "done": f"{verb.participle} {rest}",
            "doing": f"{verb.gerund} {rest}",
            "did_not": f"{denial} {after} {rest}",
            "asks": f"{auxiliary} $A {after} {rest}",
        }
        for name, objects in _COORDINATED.items():
            phrases[name] = phrases["did"].replace("$B", objects)
        others = [
            (other, other in rival.did)
            for rival in self.frames
            if rival.is_rival_of(frame)
            for other in rival.did + rival.does
            if rival.fits(*(types if other.startswith(first) else types[::-1]))
        ]
        if others:
            other, is_past = self.random.choice(others)
            _, bare, rest = other.split(" ", 2)
            verb, rest = inflect(bare), re.sub(r"\$[SO]\b", "$B", rest)
            phrases["other"] = f"{verb.past if is_past else verb.present} {rest}"
            phrases["other_doing"] = f"{verb.gerund} {rest}"
        twins = {f"{name}2": re.sub(r"\$B\b", "$B2", each) for name, each in phrases.items()}
        return phrases | twins | _ends(first, second, types)

    def _question(self, template: str, slots: Slots, types: tuple[str, str]) -> Question:
        if "?" not in template:
            if template.startswith(("$A", "$S", "$O", "$B")) and self.random.random() < 0.35:
                template = f"$opening {template}"
            template += "$closing." if self.random.random() < 0.3 else "."
        text = " ".join(self._fill(template, {"S": "<S>", "O": "<O>", **slots}).split())
        marked = _MARKED.fullmatch(text[0].upper() + text[1:])
        assert marked, f"{template} gave {text}"
        before, first_end, between, after = marked.groups()
        subject, object_ = (self._fill(f"${each}", {}) for each in types)
        first, second = (subject, object_) if first_end == "S" else (object_, subject)
        # An article is no part of a mention.
        if first.startswith("the "):
            before, first = before + ("the" if before else "The"), first[4:]
        if second.startswith("the "):
            between, second = between + ("" if between == "'s " else "the"), second[4:]
        return Question(before, first, between, second, after, first_end == "S", "")

    def _timed(self, question: Question, frame: Frame, time: str) -> Example | None:
        """A plain name holds at any time, as in Wikidata. `former` and `current` do not."""
        nouns = [each for each in frame.names if predicate_of(each).startswith("'s")]
        if not nouns:
            return None
        asked = self.random.choice(("former", "current", ""))
        predicate = predicate_of(f"{asked} {self.random.choice(nouns)}".strip())
        label = Label.STATED if asked in (time, "") else Label.UNSTATED
        return Example(question._replace(predicate=predicate), label)

    def _fill(self, template: str, slots: Slots) -> str:
        filled = _SLOT.sub(lambda match: self._fill(self._filler(match[1], slots), slots), template)
        return _CHOICE.sub(lambda match: self.random.choice(match[1].split("|")), filled)

    def _filler(self, slot: str, slots: Slots) -> str:
        random = self.random
        if slot in ("Name", "word"):
            word = "".join(random.choices(_SYLLABLES, k=random.choice((2, 2, 3))))
            if slot == "Name" and random.random() < 0.5:
                return random.choice(_GIVEN_NAMES)
            return word.capitalize() if slot == "Name" else word
        if slot == "Given":
            return random.choice(_GIVEN_NAMES)
        if slot == "CODE":
            return "".join(random.choices(ascii_uppercase, k=3))
        if slot == "digit":
            return str(random.randint(1, 9))
        return slots[slot] if slot in slots else str(random.choice(FILLERS[slot]))


_SHARES = {
    ("verbs", Label.STATED): 27,
    ("verbs", Label.DENIED): 7,
    ("verbs", Label.UNSTATED): 14,
    ("roles", Label.STATED): 12,
    ("roles", Label.DENIED): 1,
    ("roles", Label.UNSTATED): 4,
    ("sentences", Label.STATED): 22,
    ("sentences", Label.UNSTATED): 15,
    ("together", Label.UNSTATED): 3,
    ("former", Label.STATED): 1.5,
    ("current", Label.STATED): 1.5,
}
_COORDINATED = {
    "did_both": "($B and $B2|$B2 and $B|$B2, $B2 and $B|$B2 as well as $B)",
    "did_first": "$B and $B2",
    "did_second": "$B2 and $B",
}


def _ends(first: str, second: str, types: tuple[str, str]) -> dict[str, str]:
    first_type, second_type = types if first == "$S" else types[::-1]
    return {"A": first, "B": second, "A2": f"${first_type}", "B2": f"${second_type}"}
