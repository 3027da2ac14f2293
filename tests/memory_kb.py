"""A knowledge base of a few made-up entities, for tests."""

from collections import defaultdict

from linked_wikitext.core.knowledge import name_key


class MemoryKB:
    digest = "memory"
    knows_incoming = True

    def __init__(self, entities):
        self.entities = {entity.id: entity for entity in entities}
        self._titles = {e.title: e.id for e in self.entities.values() if e.title}
        self._named = defaultdict(dict)
        self._incoming = defaultdict(lambda: defaultdict(list))
        for entity in sorted(self.entities.values(), key=lambda entity: -entity.sitelinks):
            for name in filter(None, (*entity.names, entity.title)):
                if entity.id.startswith("Q"):
                    self._named[name_key(name)][entity.id] = None
            for relation, tail in entity.edges:
                self._incoming[tail][relation].append(entity.id)

    def entity(self, identifier):
        return self.entities.get(identifier)

    def prefetch(self, identifiers):
        pass

    def resolve_titles(self, titles):
        return {title: self._titles[title] for title in titles if title in self._titles}

    def candidates(self, names, near=()):
        return {name: tuple(ids) for name in names if (ids := self._named.get(name_key(name)))}

    def incoming_counts(self, identifier):
        return {relation: len(ids) for relation, ids in self._incoming[identifier].items()}

    def incoming(self, identifier, relation):
        return self._incoming[identifier].get(relation, [])
