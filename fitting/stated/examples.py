"""What each stage is fitted on: people's judgments, model-labelled ones, and made sentences."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from random import Random
from zlib import crc32

from fitting.stated.labelled import Judgment
from fitting.stated.labels import Example, Label
from fitting.stated.synthetic.frames import read_frames, read_meanings
from fitting.stated.synthetic.passages import read_passages
from fitting.stated.synthetic.sentences import Writer
from linked_wikitext.stated.candidates import CandidateFact
from linked_wikitext.stated.question import Question, ask, predicate_of, relation_words

RENAMED_SHARE, FALSIFIED_SHARE = 0.45, 0.22

# Partner, relative, diplomacy, sameness, difference and connection. The frames know of the others.
_SYMMETRIC = frozenset({"P451", "P1038", "P530", "P460", "P1889", "P2789", "P197", "P190"})


class Mixer:
    """Draws examples of the properties that `admits` lets in."""

    def __init__(self, admits: Callable[[str], bool], seed: int) -> None:
        self._admits, self._random = admits, Random(seed)
        frames = [each for each in read_frames() if admits(each.property or each.names[0])]
        self._frames = {each.property: each for each in frames}
        self._writer = Writer(frames, self._random)

    def made(self, count: int) -> list[Example]:
        return list(self._writer.examples(count))

    def of_meanings(self, count: int) -> list[Example]:
        """Relations known by their words alone, each beside its closest rivals."""
        writers = [Writer(rivals, self._random, false_share=0.35) for rivals in read_meanings()]
        return [next(self._random.choice(writers).examples(1)) for _ in range(count)]

    def of_passages(self) -> list[Example]:
        frames = {name: each for each in reversed(read_frames()) for name in each.names}
        examples = []
        for name, (question, label) in read_passages():
            frame = frames.get(name)
            if frame and self._random.random() < 0.75:
                question = self._writer.named(question, frame)
            if self._admits((frame and frame.property) or ""):
                examples.append(Example(question, label))
        return examples

    def balanced(self, judgments: Sequence[Judgment], spare: int) -> list[Example]:
        """Each property's noes, and as many yeses plus `spare`, so that it gives little away."""
        groups: dict[tuple[str, str], list[Judgment]] = defaultdict(list)
        for judgment in judgments:
            groups[judgment.source, relation_of(judgment)].append(judgment)
        chosen = []
        for group in groups.values():
            yeses = [each for each in group if each.stated]
            noes = [each for each in group if not each.stated]
            chosen += noes + self._random.sample(yeses, min(len(yeses), len(noes) + spare))
        return self.all_of(chosen)

    def all_of(self, judgments: Sequence[Judgment]) -> list[Example]:
        return [
            example
            for each in judgments
            if each.candidates and self._admits(relation_of(each))
            for example in self._examples(each)
        ]

    def some(self, examples: Sequence[Example], count: int) -> list[Example]:
        return self._random.sample(examples, min(count, len(examples)))

    def _examples(self, judgment: Judgment) -> Iterator[Example]:
        """A stated fact may come with a false twin, which makes the network read the claim."""
        random, writer = self._random, self._writer
        question = question_of(judgment, min(judgment.candidates, key=_distance))
        frame = self._frames.get(relation_of(judgment))
        is_renamed = frame and random.random() < RENAMED_SHARE
        asked = writer.named(question, frame) if frame and is_renamed else question
        yield Example(asked, Label.STATED if judgment.stated else Label.UNSTATED)
        if judgment.stated and random.random() < FALSIFIED_SHARE:
            if frame and random.random() < 0.7:
                false = writer.falsified(question, frame, writer.types_for(frame))
                yield Example(false, Label.UNSTATED)
            elif not (frame and frame.symmetric) and relation_of(judgment) not in _SYMMETRIC:
                yield Example(asked.reversed(), Label.UNSTATED)


def question_of(judgment: Judgment, candidate: CandidateFact) -> Question:
    predicate = predicate_of(relation_words(judgment.graph.kb, candidate.relation))
    return ask(judgment.record, candidate, predicate)


def relation_of(judgment: Judgment) -> str:
    return judgment.candidates[0].relation if judgment.candidates else ""


def is_left_out(relation: str) -> bool:
    """The first stage sees no example of a fifth of the relations, to be scored on them."""
    return bool(relation) and crc32(relation.encode()) % 5 == 0


def is_held_back(judgment: Judgment) -> bool:
    """A fifth of the real articles are kept for scoring."""
    return crc32(judgment.record.title.encode()) % 5 == 0


def _distance(candidate: CandidateFact) -> int:
    return abs(candidate.subject.span[0] - candidate.object.span[0])
