"""The labelled questions that the question encoder learns from, drawn a batch at a time."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

import msgspec

from fitting.model.grammar import Grammar
from fitting.model.relations import Inventory, Phrases
from linked_wikitext.core.corpus import END, START, Record
from linked_wikitext.core.facts import REVERSE, kind_of
from linked_wikitext.kglm.generation.completion import join_tokens
from linked_wikitext.lang.en.word_lists import ARTICLES, FUNCTION_WORDS, PREPOSITIONS

_SYMMETRIC = ("P26", "P3373", "P47", "P190", "P530", "P451", "P1038")
_PLAIN_WORDS = re.compile(r",?( [a-z]+,?){2,9} ")
_ASIDES = (
    ", a French painter,", " (1901–1974)", ", the well-known one,", " (born 1958)", ", as we know,",
    ", a small company,", " is a 1994 film that", " is an American singer who", " is a town that",
)  # fmt: skip
_VALUES = ("Oslo", "Mara Voss", "4 May 1950", "Kenya", "jazz", "the Elm Group", "French", "1987")
_SEQUELS = (",", ", and", " in", " and the", ", which is", ", who was", ", a", " with", ", but")


class Labelled(NamedTuple):
    text: str
    """X stands for the subject, once."""
    hops: tuple[tuple[str, ...], ...]
    """Each hop has the relations that answer it, best first. A text that asks nothing has none."""

    @property
    def wording(self) -> tuple[str, str]:
        before, after = re.split(r"\bX\b", self.text, maxsplit=1)
        return before, after


def is_left_out(relation: str) -> bool:
    """A sixth of the relations are kept from the first round, which is scored on them."""
    return crc32(relation.removeprefix(REVERSE).encode()) % 6 == 0


def read_lines(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return list(map(json.loads, file))


def edit_questions(data: Path) -> Iterator[Labelled]:
    """Yield the questions of MQuAKE's part of the editing benchmark's train split."""
    graph = read_lines(data / "edits" / "train.graph.jsonl.gz")
    labels = {each["id"]: each["labels"]["en"]["value"] for each in graph}
    for line in read_lines(data / "edits" / "train.jsonl.gz"):
        text = line["prompt"].removeprefix("Question: ").removesuffix("\nAnswer:").strip()
        text = text.replace(labels[line["subject"]], "X", 1)
        relations = [edge[1] for edge in line.get("path", ())] or [line["relation"]]
        if re.search(r"\bX\b", text):
            yield Labelled(text, tuple((each,) for each in relations))


def held_out_questions() -> list[Labelled]:
    content = Path(__file__).with_name("held_out.yaml").read_bytes()
    table = msgspec.yaml.decode(content, type=dict[str, str])
    return [Labelled(text, ((key,),)) for key, line in table.items() for text in line.split(" | ")]


def stated_questions(data: Path) -> Iterator[Labelled]:
    """Cut people's labelled sentences just before a fact's second end."""
    for line in read_lines(data / "stated" / "extra.jsonl.gz"):
        [fact], text = line["facts"], line["text"]
        first, second = sorted([fact["subject_span"], fact["object_span"]])
        between = text[first[1] : second[0]]
        if fact["stated"] and _PLAIN_WORDS.fullmatch(between):
            *_, before_last, last = between.split()
            if last in PREPOSITIONS or (last in ARTICLES and before_last in PREPOSITIONS):
                is_forward = first == fact["subject_span"] or fact["relation"] in _SYMMETRIC
                relation = ("" if is_forward else REVERSE) + fact["relation"]
                before = " ".join(text[: first[0]].rpartition(". ")[2].split()[-6:])
                yield Labelled(f"{before} X{between.rstrip()}", ((relation,),))


def plain_texts(records: Iterable[Record], random: Random) -> Iterator[Labelled]:
    """Cut real sentences where a plain word comes next, so that they ask for nothing."""
    for record in records:
        tokens, starts = record.tokens, {each.span[0] for each in record.annotations}
        names = [each.span for each in record.annotations if kind_of(each.id) == "entity"]
        for start, end in random.sample(names, min(len(names), 3)):
            cut, first = end + random.randint(1, 10), start
            while tokens[first - 1] not in (START, END) and start - first < 8:
                first -= 1
            if cut + 2 >= len(tokens) or END in tokens[end : cut + 1]:
                continue
            is_open = tokens[cut - 1].islower() or tokens[cut - 1] == ","
            is_plain = tokens[cut].islower() and tokens[cut] not in ARTICLES
            if is_open and is_plain and not starts & {cut, cut + 1}:
                yield Labelled(join_tokens([*tokens[first:start], "X", *tokens[end:cut]]), ())


class Drawer:
    """A batch keeps to few relations, since encoding their names costs as much as its texts."""

    def __init__(self, inventory: Inventory, data: Path, records: Iterable[Record]) -> None:
        self.inventory = inventory
        self.edits = list(dict.fromkeys(edit_questions(data)))
        self._plain = list(plain_texts(records, Random(0)))
        self._stated = defaultdict(list)
        for each in stated_questions(data):
            self._stated[each.hops[0][0].removeprefix(REVERSE)].append(each)
        self._by_word = defaultdict(list)
        for phrases in inventory.written + inventory.framed:
            for word in self._label_words(phrases):
                self._by_word[word].append(phrases)
        verbs = (verb for each in inventory.written for verb in each.did + each.does)
        self._whole_verbs = {verb[:3] for verb in verbs if " " not in verb}

    def batch(
        self, random: Random, leaves_out: bool = False, is_loose: bool = False
    ) -> list[Labelled]:
        def is_used(relations: Iterable[str]) -> bool:
            return not (leaves_out and any(map(is_left_out, relations)))

        inventory, batch = self.inventory, list[Labelled]()
        if random.random() < 0.25:
            edits = [each for each in self.edits if is_used(hop[0] for hop in each.hops)]
            batch = random.sample(edits, 30)
            asked = {hop[0] for each in batch for hop in each.hops}
            pool = [each for each in inventory.written if each.answers[0] in asked]
            singles = 10
        else:
            sizes = [len(each.nouns + each.did + each.does) + 2 for each in inventory.written]
            pool = random.choices(inventory.written, sizes, k=12)
            pool += random.sample(inventory.framed, 4) + random.sample(inventory.named, 4)
            for phrases in pool[:5]:  # Relations whose labels share a word are the hard rivals.
                word = random.choice(self._label_words(phrases) or [""])
                pool.append(random.choice(self._by_word.get(word, [phrases])))
            singles = 44
        pool = [each for each in pool if is_used(each.answers[:1])]
        batch += (self.single(random.choice(pool), pool, random) for _ in range(singles))
        batch += (self.chain(pool, random) for _ in range(singles // 4))
        if is_loose:
            loose = random.choices(pool, k=singles // 2)
            batch += (Labelled(Grammar(random).loose(each), (each.answers,)) for each in loose)
            batch += (self.short_chain(pool, random) for _ in range(singles // 3))
        return batch + random.sample(self._plain, singles // 10)

    def single(self, phrases: Phrases, pool: list[Phrases], random: Random) -> Labelled:
        grammar, draw, relation = Grammar(random), random.random(), phrases.answers[0]
        if draw < 0.08 and (real := self._stated.get(relation)):
            return random.choice(real)
        is_entity = self.inventory.relations[relation].kind == "entity"
        can_reverse = is_entity and relation not in _SYMMETRIC
        if 0.08 <= draw < 0.18 and can_reverse and (text := grammar.backwards(phrases)):
            return Labelled(text, ((REVERSE + relation,),))
        if draw < 0.4:
            return Labelled(self._marked(grammar.question(phrases), random), (phrases.answers,))
        text = grammar.unfinished(phrases)
        if draw < 0.5:
            return Labelled(self._spoilt(text, random), ())
        if draw < 0.55 and text.startswith("X ") and (other := random.choice(pool)).did:
            text = f"X {grammar.predicate(other).statement} {random.choice(_VALUES)} and{text[1:]}"
        elif draw < 0.6 and text.startswith("X "):
            text = f"X{random.choice(_ASIDES)}{text[1:]}"
        elif draw < 0.68:  # The words of a heading, or of a sentence with no stop, come first.
            words = random.choice(self._plain).text.replace("X", "Voss").split()
            text = f"{' '.join(words[: random.randint(1, 8)])}{random.choice(['', '', ','])} {text}"
        return Labelled(self._marked(text, random), (phrases.answers,))

    def chain(self, pool: list[Phrases], random: Random) -> Labelled:
        hops = self._hops(pool, random.choice([2, 2, 2, 3, 3, 4]), random)
        is_direct = random.random() < 0.6
        text = Grammar(random).path(hops, is_direct)
        if not is_direct and random.random() < 0.15:
            return Labelled(self._spoilt(text, random), ())
        return Labelled(self._marked(text, random), tuple(each.answers for each in hops))

    def short_chain(self, pool: list[Phrases], random: Random) -> Labelled:
        first, second = self._hops(pool, 2, random)
        return Labelled(Grammar(random).short_path(first, second), (first.answers, second.answers))

    def _hops(self, pool: list[Phrases], length: int, random: Random) -> list[Phrases]:
        """Each relation fits the one before where the pool allows, and is any other if not."""
        usable = [each for each in pool if each.nouns or each.joins]
        inner = [e for e in usable if self.inventory.relations[e.answers[0]].kind == "entity"]
        hops = [random.choice(inner)]
        while len(hops) < length:
            end = hops[-1].joins.partition(" ")[2]
            choices = inner if len(hops) < length - 1 else usable
            fitting = [e for e in choices if end and end in e.joins.partition(" ")[0].split("/")]
            hops.append(random.choice(fitting * 8 + choices))
        return hops

    def _spoilt(self, text: str, random: Random) -> str:
        """Cut an unfinished sentence too early, or go on past its answer."""
        before, after = Labelled(text, ()).wording
        words = after.split(" ")
        kept = words[: random.randrange(max(len(words) - 1, 1)) + 1]
        still_asks = kept[-1] in PREPOSITIONS or kept[-1][:3] in self._whole_verbs
        still_asks |= kept[-1] in ("the", "is", "was") and (len(kept) > 2 or bool(before))
        if 1 < len(kept) < min(len(words), 5) and not still_asks:
            return f"{before}X{' '.join(kept)}"
        return f"{text} {random.choice(_VALUES)}{random.choice(_SEQUELS)}"

    def _marked(self, text: str, random: Random) -> str:
        """A name may stand in quotes, follow an article or a class, or end with a mark."""
        forms = ['"X"', "the X", "X.", "X!", "X (film)", "the company X", "the singer X"]
        return re.sub(r"\bX\b", random.choice(forms), text) if random.random() < 0.15 else text

    def _label_words(self, phrases: Phrases) -> list[str]:
        label = self.inventory.relations[phrases.answers[0]].names[0]
        return [word for word in label.split() if word not in FUNCTION_WORDS]
