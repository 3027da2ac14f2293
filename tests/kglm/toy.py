"""A world small enough to enumerate, and a source of text whose probabilities are known."""

import math
import pickle
import random
from collections import defaultdict

import msgspec
import torch
from msgspec.structs import replace

from linked_wikitext.core.corpus import END, START, UNKNOWN, Annotation, Record, encode_record
from linked_wikitext.core.facts import NEW, REFLEXIVE, Date, Entity
from linked_wikitext.core.graph import Graph
from linked_wikitext.kglm.data.batches import EntitySpan
from linked_wikitext.kglm.data.lexicon import Lexicon
from linked_wikitext.kglm.data.vocabulary import Vocabulary
from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.models.entity_nlm.model import EntityNLM
from linked_wikitext.kglm.models.entity_nlm.network import MAX_MENTION_TOKENS
from linked_wikitext.kglm.models.kglm.entities import Entities
from linked_wikitext.kglm.models.kglm.model import KGLM
from linked_wikitext.kglm.models.language_model import LanguageModel
from linked_wikitext.kglm.models.lstm import LSTMBackbone
from linked_wikitext.kglm.presets import PRESETS, Shape
from linked_wikitext.transe.vectors import DATE, QUANTITY, Vectors
from tests.memory_kb import MemoryKB

BIRTH = Date("+1815-00-00T00:00:00Z", 9)
# Q2 has two explanations, P551 has two tails, Q4 has no name and no vector, and P26 is unseen.
KB = MemoryKB(
    [
        Entity(
            "Q1",
            ("Ada Lovelace", "Ada"),
            edges=(("P19", "Q2"), ("P551", "Q2"), ("P551", "Q4"), ("P26", "Q3")),
            dates=(("P569", BIRTH),),
        ),
        Entity("Q2", ("York",)),
        Entity("Q3", ("Zed",), edges=(("P19", "Q2"),)),
        Entity("Q4"),
    ]
)
GRAPH = Graph(KB, 100)
KNOWN_WORDS = [START, "Ada", "in", "York"]
UNKNOWN_WORDS = ["Lovelace", "Zed", "1815", "else"]
LEXICON = Lexicon(
    words=[UNKNOWN, *KNOWN_WORDS],
    unknown_types=len(UNKNOWN_WORDS),
    new_entities=["Q1", "Q2"],
    spellings={},
    anaphors=[],
    explained={},
    mentioned=[],
)
# One has the narrow presets' form and the other the paper's, each with all of its dropout.
NARROW, PAPER = (
    replace(PRESETS["paper"], shape=Shape(word_width=6, hidden_width=8, entity_width=4, **form))
    for form in ({"layers": 1, "clusters": (2, 4), "adapters": True}, {"layers": 2})
)


def toy_model(name, preset=NARROW, *, proposal=False, seed=0, spread=0.5):
    """A model with random weights, ready to evaluate."""
    torch.manual_seed(seed)
    vocabulary = Vocabulary(LEXICON.words, LEXICON.unknown_types)
    if name in ("awd-lstm", "entity-nlm"):
        kind = EntityNLM if name == "entity-nlm" else LanguageModel
        model = kind(vocabulary, LSTMBackbone(vocabulary, preset), preset.shape, proposal=proposal)
    else:
        ids = ("Q1", "Q2", "Q3", DATE, QUANTITY)
        relations = ("P19", "P551", "P569", "R:P19", "R:P551", "R:P569")
        vectors = Vectors(ids, torch.randn(5, 4), relations, torch.randn(6, 4), "", {})
        entities = Entities(World(GRAPH, KB.entities.values, 4), vectors, LEXICON.new_entities, 2)
        model = KGLM(
            vocabulary,
            LSTMBackbone(vocabulary, preset),
            preset.shape,
            entities,
            follows_edges=name == "kglm",
            proposal=proposal,
        )
    for weights in model.parameters():
        torch.nn.init.normal_(weights, std=spread)
    return model.eval().requires_grad_(False)


def every_annotation(name, length, mentions=(), position=1):
    """Each way to annotate `length` tokens, one explanation at a time, straight from the graph."""
    if position >= length:
        yield mentions
        return
    mentioned = list(dict.fromkeys(mention.entity for mention in mentions))
    choices = []
    if name == "entity-nlm":
        ends = range(position + 1, position + MAX_MENTION_TOKENS + 1)
        choices = [
            EntitySpan(position, end, e) for e in (*mentioned, str(len(mentioned))) for end in ends
        ]
    elif name != "awd-lstm":
        ways = [(item, ()) for item in KB.entities]
        for parent in mentioned if name == "kglm" else ():
            edges = [(REFLEXIVE, parent), *GRAPH.edges(parent)]
            ways += [(tail, ((relation, parent),)) for relation, tail in edges]
        ends = range(position + 1, length + 1)
        choices = [EntitySpan(position, end, *way) for way in ways for end in ends]
    yield from every_annotation(name, length, mentions, position + 1)
    for mention in choices:
        yield from every_annotation(name, length, (*mentions, mention), mention.end)


PEOPLE = {f"Q{n + 1}": name for n, name in enumerate(("Ann", "Bob", "Cy", "Di", "Ed", "Flo"))}
TOWNS = {"Q11": "Ayr", "Q12": "Bath", "Q13": "Cork"}
BIRTHPLACE = {person: list(TOWNS)[n % 3] for n, person in enumerate(PEOPLE)}


def source_document(generator):
    """A record from the known source, and its log probability under that source."""
    person, verb = generator.choice(list(PEOPLE)), generator.choice(("send", "take"))
    tokens = [START, verb, PEOPLE[person], "home", END]
    annotations = [Annotation((2, 3), person, "WIKI", (NEW,), (person,))]
    if names_town := generator.random() < 0.75:
        tokens[3] = TOWNS[BIRTHPLACE[person]]
        annotations.append(Annotation((3, 4), BIRTHPLACE[person], "WIKI", ("P19",), (person,)))
    probability = 1 / len(PEOPLE) / 2 * (0.75 if names_town else 0.25)
    return Record(tokens=tuple(tokens), annotations=tuple(annotations)), math.log(probability)


def write_bundle(folder):
    """The source's text in the 2019 bundle's form. Returns the test documents' true log P(x)."""
    folder.mkdir()
    generator = random.Random(0)
    for split, count in (("train", 256), ("valid", 16), ("test", 40)):
        records, log_probs = zip(*(source_document(generator) for _ in range(count)), strict=True)
        (folder / f"{split}.jsonl").write_bytes(b"".join(map(encode_record, records)))
    names = {key: [name] for key, name in (PEOPLE | TOWNS).items()}
    edges = {key: [(REFLEXIVE, key)] for key in names}
    for person, town in BIRTHPLACE.items():
        edges[person].append(("P19", town))
        edges[town].append(("R:P19", person))
    (folder / "alias.pkl").write_bytes(pickle.dumps(names))
    (folder / "knowledge_graph.pkl").write_bytes(pickle.dumps(defaultdict(list, edges)))
    return log_probs


def printed_json(result):
    return msgspec.json.decode(result.stdout)
