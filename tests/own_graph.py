from linked_wikitext.core.facts import Entity
from linked_wikitext.store.own_graph import SortedEntities
from linked_wikitext.store.workspace import building


def write_graph(entities, schema, path):
    """A store of entities with ids of their own. A tail that is not among them has no name."""
    listed = {entity.id: entity for entity in entities}
    tails = {tail: Entity(tail, ()) for entity in entities for _, tail in entity.edges}
    with building(path) as workspace:
        return SortedEntities((tails | listed).values(), schema.relations, workspace).write(schema)
