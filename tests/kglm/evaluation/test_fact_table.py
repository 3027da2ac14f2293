"""What counts as a hit, and how well a constant answer does."""

from dataclasses import replace

from msgspec.structs import astuple

from linked_wikitext.core.facts import Entity
from linked_wikitext.core.graph import Graph
from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.display import show_facts
from linked_wikitext.kglm.evaluation.fact_prompts import FactPrompt
from linked_wikitext.kglm.evaluation.fact_table import CONSTANT, fact_table
from tests.memory_kb import MemoryKB

TOWNS = {"Q11": ("Ayr", "City of Ayr"), "Q12": ("Bath", "City of Bath"), "Q13": ("New Cork",)}
BIRTHPLACES = {"Q1": "Q11", "Q2": "Q12", "Q3": "Q12", "Q4": "Q13"}


class Says:
    def __init__(self, *answers):
        self.label, self.ranked = answers[0], dict(enumerate(map(str.split, answers)))

    def answers(self, attempts):
        return [tuple(self.ranked.get(rank, ())[:length]) for _, rank, length in attempts]


def test_a_first_word_is_no_whole_name(toy_run):
    people = [Entity(person, edges=(("P19", town),)) for person, town in BIRTHPLACES.items()]
    kb = MemoryKB([*people, *(Entity(*town) for town in TOWNS.items())])
    run = replace(toy_run("awd-lstm"))
    vars(run)["world"] = World(Graph(kb, 0), kb.entities.values, 7)
    prompts = [FactPrompt(("X", "was", "born", "in"), each, (0, 1), "P19") for each in BIRTHPLACES]
    systems = {"city": Says("City"), "wordy": Says("New Cork , he said", "City of Bath .")}

    table = fact_table(run, prompts, systems, None)
    assert {name: astuple(figures) for name, figures in table.average.items()} == {
        "city": (0, 0),
        "wordy": (25, 75),
        CONSTANT: (50, 100),
    }
    shown = show_facts(table, with_examples=False)
    assert table.relations[0].constant_name == "Bath" and "50 / 100  Bath" in shown
    assert table.graph == str(run.folder / "kb") and table.graph in shown
