// A document: its mentions, the facts that it states, and the graph's other edges between them.

const NEW = "@@NEW@@";
const REFLEXIVE = "@@REFLEXIVE@@";
const REVERSE = "R:";

const SOURCES = {
  WIKI: { name: "Link", meaning: "A link in the text, or an article's bold title" },
  NEL: { name: "Name", meaning: "An unlinked name that the entity linker found" },
  COREF: { name: "Reference", meaning: "A pronoun or a phrase that refers back" },
  KG: { name: "Match", meaning: "Words that match a fact about an earlier entity" },
};

const VERDICTS = ["contradicted", "supported", "unknown"];

const PRONOUN = /^(?:he|him|his|she|hers?|its?|they|them|theirs?|(?:him|her|it)self|themselves)$/i;

const overlaps = (a, b) => a.start < b.end && b.start < a.end;

function kindOf(id) {
  return id.startsWith("T::") ? "date" : id.startsWith("V::") ? "quantity" : "entity";
}

// The same for both directions, so that a symmetric edge is one.
const edgeKey = ({ head, relation, tail }) => JSON.stringify([relation, [head.id, tail.id].sort()]);

// A sentence that denies a fact does not repeat one that states it.
const claimKey = (fact) => edgeKey(fact) + fact.verdict;

function distinct(items, keyOf) {
  return [...Map.groupBy(items, keyOf).values()].map(([first]) => first);
}

// Its parts are built on first use, so that a large file opens at once.
class Article {
  #read;

  constructor(data, index) {
    Object.assign(this, { data, index });
  }

  get mentions() {
    return (this.#read ??= readArticle(this.data)).mentions;
  }

  get facts() {
    return (this.#read ??= readArticle(this.data)).facts;
  }

  // It is read from the data, so that the list of documents builds no article.
  count(verdict) {
    return this.data.facts.filter((fact) => fact.at(-1)?.[0] === verdict).length;
  }

  // Those of these edges that no sentence states, each once.
  unstated(edges) {
    const stated = new Set(this.facts.map(edgeKey));
    return distinct(edges, edgeKey).filter((edge) => !stated.has(edgeKey(edge)));
  }
}

// An edge and a fact both run from `head` to `tail`, in the graph's own direction. `at` is the
// mention whose words show it.
function readArticle(data) {
  const entities = new Map(
    data.entities.map(([id, name, description]) => [id, { id, name, description }]),
  );
  const labels = new Map(data.relations);
  const latest = new Map();
  const mentions = data.mentions.map(([start, end, id, source, explanations], index) => {
    const entity = entities.get(id);
    const has = (marker) => explanations.some(([relation]) => relation === marker);
    const mention = { index, start, end, id, source, entity, facts: [], previous: latest.get(id) };
    Object.assign(mention, { isNew: has(NEW), isRepeat: has(REFLEXIVE) });
    mention.isPronoun = PRONOUN.test(data.text.slice(start, end));
    mention.edges = explanations
      .filter(([cited]) => cited !== NEW && cited !== REFLEXIVE)
      .map(([cited, parentId]) => {
        const isReversed = cited.startsWith(REVERSE);
        const relation = isReversed ? cited.slice(REVERSE.length) : cited;
        const other = entities.get(parentId);
        const [head, tail] = isReversed ? [entity, other] : [other, entity];
        const label = labels.get(relation);
        return { head, relation, label, tail, at: mention, parent: latest.get(parentId) };
      });
    latest.set(id, mention);
    return mention;
  });
  const listed = data.facts.map(([subject, relation, object, score, sentence, checked]) => {
    const ends = [mentions[subject], mentions[object]];
    const [head, tail] = ends.map((mention) => mention.entity);
    const at = mentions[Math.max(subject, object)];
    const [verdict, denied, graphValues] = checked ?? [];
    const fact = { head, relation, label: labels.get(relation), tail, at, ends, score, sentence };
    return Object.assign(fact, { verdict, denied, graphValues });
  });
  listed.sort((a, b) => b.score - a.score);
  const facts = distinct(listed, (fact) => edgeKey(fact) + fact.sentence);
  facts.sort((a, b) => a.at.index - b.at.index);
  for (const fact of facts) for (const end of fact.ends) end.facts.push(fact);
  return { mentions, facts };
}

// A pronoun's antecedent or a name's last mention, and else where a fact or an edge comes from.
function parentOf(mention) {
  if (mention.previous && (mention.isRepeat || mention.source === "COREF")) return mention.previous;
  const earlier = mention.facts.flatMap(({ ends }) => ends).find((end) => end.index < mention.index);
  return earlier ?? mention.edges.find((edge) => edge.parent)?.parent;
}
