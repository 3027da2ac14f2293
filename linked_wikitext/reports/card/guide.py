"""The parts of the card that tell how to read a dataset without linked-wt2."""

EDGES_AND_FACTS = """\
## Edges and stated facts

An **edge** joins two mentions in the graph, whatever the text says. In "Ada Lovelace left London",
the graph joins the two by place of birth, which the sentence does not state. An annotation's
`relation` and `parent_id` cite such edges from earlier mentions.

A **stated fact** is an edge that a sentence expresses, as "Ada Lovelace was born in London" does.
A record's `facts` lists them. They are the ones to use for relation extraction or data-to-text."""

GUIDE = """\
## Reading a record

A record is a document. Every span is a half-open range in `tokens`, markers counted, and `offsets`
gives each token's range of characters in `text`.

| Key | Each item has |
| --- | --- |
| `facts` | `subject`, `relation`, `object`, a span for each end, and `score`. An end that the \
sentence only implies has the span of its last mention, in an earlier sentence |
| `annotations` | A mention's `span` and `id`, its `source`, its edges in the parallel lists \
`relation` and `parent_id`, and the linker's or resolver's `score`, or null |
| `sections` | A heading's `level` (2 is the top), the `heading`, and its prose's `span` |
| `unresolved_links` | The `span` and the target's `title` of an editor's link that led to no item |

| Marker or id | Meaning |
| --- | --- |
| `@@START@@`, `@@END@@` | Tokens, not in `text`, that open the document and end each sentence |
| `@@NEW@@` | As a relation: no earlier mention has an edge to this one, which is its own parent |
| `@@REFLEXIVE@@` | As a relation: the same entity was mentioned before |
| `Q84` | An item |
| `T::11::+1815-12-10T00:00:00Z` | A date, exact to the day (11), month (10), year (9), decade (8) \
or century (7) |
| `V::76.0000::http://www.wikidata.org/entity/Q11573` | A quantity and its unit, or `1` for none |
| `P19` | A relation, from the parent or subject to the mention or object |
| `P39:P580` | The qualifier `P580` on the subject's `P39` statement |
| `R:P19` | A reverse edge: the mention has `P19` to its parent. A stated fact is never reversed |

## Tables

Every id and every relation in the records has a row. Counts are over all splits.

| File | Columns |
| --- | --- |
| `tables/entities.jsonl` | `id`, `kind`, `label`, `description`, `types`, `type_labels`, \
`aliases`, `article`, `mention_count` |
| `tables/relations.jsonl` | `id`, `label`, `description`, `aliases`, \
`citation_count` (edges cited), `fact_count` (facts stated) |

`pandas.read_json(path, lines=True)` reads them too. `kb/` holds the part of the knowledge base that
`linked-wt2 verify` and `linked-wt2 train` need."""
