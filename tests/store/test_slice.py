import pytest
from msgspec.structs import replace

from linked_wikitext.core.facts import Entity, Quantity
from linked_wikitext.core.graph import Graph
from linked_wikitext.lang.names import relation_label
from linked_wikitext.store.reader import open_store
from linked_wikitext.store.slice import write_slice
from linked_wikitext.util.errors import LinkedWikitextError
from tests.memory_kb import MemoryKB
from tests.wikidata.dump_files import entity, web

CAP = 3
MENTIONED = ["Q50", "Q1", "T::9::+1990-00-00T00:00:00Z", "Q50", "Q200", "Q404404"]
PROPERTIES = [entity(name, f"label of {name}") for name in ("P31", "P361", "P642", "P571", "P9")]


@pytest.fixture
def full(build):
    return build(web(400) + PROPERTIES)


@pytest.fixture
def cut(tmp_path_factory):
    def cut_slice(kb, mentioned=MENTIONED, cap=CAP):
        path = tmp_path_factory.mktemp("slice")
        write_slice(Graph(kb, cap), iter(mentioned), path)
        return open_store(path)

    return cut_slice


def test_mentioned_items_and_their_neighbours_keep_their_edges(full, cut, shrink):
    shrink()
    part, whole = Graph(cut(full), CAP), Graph(full, CAP)
    near = {tail for item in MENTIONED for _, tail in whole.edges(item) if tail[0] == "Q"}
    assert any(relation.startswith("R:") for relation, _ in whole.edges("Q200"))
    for item in near.union(MENTIONED):
        assert part.edges(item) == whole.edges(item)
        assert part.kb.entity(item) == full.entity(item)
        assert part.kb.incoming_counts(item) == full.incoming_counts(item)
    assert part.kb.incoming_counts("Q1")["P31"] == 399
    assert part.kb.entity_count < 40


def test_it_has_units_property_labels_titles_and_names(full, cut):
    part = cut(full)
    assert (part.entity("Q400").label, part.entity("P9")) == ("Item 400", None)
    assert relation_label(part, "P361:P642") == "label of P361: label of P642"
    assert part.resolve_titles(["Article 50", "Article 77"]) == {"Article 50": "Q50"}
    assert part.candidates(["item 50", "item 77"]) == {"item 50": ("Q50",)}


def test_the_same_bytes_from_any_order_and_from_a_slice(full, cut):
    slices = [cut(full), cut(full, MENTIONED[::-1]), cut(cut(full))]
    assert len({(part.path / "data.mdb").read_bytes() for part in slices}) == 1


def test_in_a_large_slice_neighbours_keep_only_their_names(full, cut, monkeypatch):
    monkeypatch.setattr("linked_wikitext.store.slice.MOST_WHOLE", 5)
    part, whole = Graph(cut(full), CAP), Graph(full, CAP)
    part.kb.check_digest()
    for item in MENTIONED:
        assert (part.kb.entity(item), part.edges(item)) == (full.entity(item), whole.edges(item))
    near = {tail for item in MENTIONED for _, tail in whole.edges(item) if tail[0] == "Q"}
    near -= {*MENTIONED, "Q399", "Q400"}  # Units stay whole.
    near = set(filter(full.entity, near))  # Some edges dangle.
    assert any(full.entity(item).edges for item in near)
    for item in near:
        assert part.kb.entity(item) == replace(full.entity(item), edges=(), dates=(), quantities=())
    assert part.kb.summary.has_outlines and cut(part.kb).summary.has_outlines


def test_a_higher_cap_than_the_slices_is_refused(full, cut):
    with pytest.raises(LinkedWikitextError, match="at most 3 arrive"):
        Graph(cut(full), 1000).edges("Q1")
    with pytest.raises(LinkedWikitextError, match="at most 3 arrive"):
        cut(cut(full), cap=4)


def test_nothing_mentioned_gives_an_empty_store(full, cut):
    part = cut(full, [])
    assert (list(part.entities()), Graph(part, CAP).edges("Q1")) == ([], [])


class OutgoingOnly(MemoryKB):
    """Like the live site, where Q8 has been merged into Q9."""

    knows_incoming = False

    def __init__(self, entities):
        super().__init__(entities)
        self.entities["Q8"] = self.entities["Q9"]
        self.prefetched = set()

    def prefetch(self, identifiers):
        self.prefetched.update(identifiers)

    def entity(self, identifier):
        assert identifier in self.prefetched
        return super().entity(identifier)

    def neighbours(self, identifiers):
        tails = (tail for name in identifiers for _, tail in self.entities[name].edges)
        return {tail: Entity(tail, self.entities[tail].names) for tail in tails}

    def outlines(self, identifiers):
        return {name: self.entities[name] for name in identifiers if name in self.entities}


def test_from_outgoing_edges_alone_every_edge_among_the_mentioned_stays_usable(cut):
    towns = [Entity(f"Q{n}", edges=(("P17", "Q9"),)) for n in range(1, 7)]
    area = (("P2046", Quantity("+5", "Q20")),)
    source = OutgoingOnly(
        [
            *towns,
            Entity("Q9", ("Land",), edges=(("P36", "Q10"),), quantities=area),
            Entity("Q10", ("Capital",), edges=(("P17", "Q9"),)),
            Entity("Q20", ("hectare",), symbols=("ha",)),
            Entity("P17", ("country",)),
        ]
    )
    part = cut(source, ["Q8", *(town.id for town in towns)])
    graph = Graph(part, CAP)
    assert not part.knows_incoming
    assert graph.edges("Q9")[2:] == [("R:P17", town.id) for town in towns]
    assert graph.has_edge("Q9", "R:P17", "Q6")
    assert part.entity("Q8") == part.entity("Q9") == source.entities["Q9"]
    assert part.candidates(["Land"]) == {"Land": ("Q9",)}
    assert part.entity("Q10") == Entity("Q10", ("Capital",))
    assert (part.entity("Q20").symbols, part.entity("P17").label) == (("ha",), "country")
    assert "Q10" not in source.prefetched
