// The documents, and which of their mentions a search or a filter keeps.

const NEW = "@@NEW@@";
const REFLEXIVE = "@@REFLEXIVE@@";

const SOURCES = {
  WIKI: { name: "Wiki link", meaning: "An editor's link, or the article's bold title" },
  NEL: { name: "Linker", meaning: "An unlinked name that the entity linker found" },
  COREF: { name: "Coreference", meaning: "A pronoun or a phrase that refers back" },
  KG: { name: "Graph match", meaning: "Words that match a fact about an earlier entity" },
};

const KINDS = {
  all: () => true,
  explained: (mention) => mention.facts.length > 0,
  new: (mention) => mention.isNew,
  repeated: (mention) => mention.isRepeat,
  date: (mention) => kindOf(mention.id) === "date",
  quantity: (mention) => kindOf(mention.id) === "quantity",
};

function kindOf(id) {
  return id.startsWith("T::") ? "date" : id.startsWith("V::") ? "quantity" : "entity";
}

class Article {
  #mentions;
  #text;

  constructor(data, index) {
    this.data = data;
    this.index = index;
  }

  // Built on first use, so that a large file opens at once.
  get mentions() {
    return (this.#mentions ??= this.#readMentions());
  }

  get text() {
    const { mentions, rest } = this.data;
    return (this.#text ??= mentions.map(([before, text]) => before + text).join("") + rest);
  }

  #readMentions() {
    const names = new Map(this.data.names);
    const relations = new Map(this.data.relations);
    const latest = new Map();
    let end = 0;
    return this.data.mentions.map(([before, text, id, source, explanations], index) => {
      const start = end + before.length;
      end = start + text.length;
      const facts = explanations
        .filter(([relation]) => relation !== NEW && relation !== REFLEXIVE)
        .map(([relation, parent]) => ({
          relation,
          label: relations.get(relation),
          parent,
          parentName: names.get(parent),
          parentMention: latest.get(parent),
        }));
      const mention = {
        index,
        start,
        end,
        before,
        text,
        id,
        source,
        facts,
        name: names.get(id),
        isNew: explanations.some(([relation]) => relation === NEW),
        isRepeat: explanations.some(([relation]) => relation === REFLEXIVE),
        previous: latest.get(id),
      };
      latest.set(id, mention);
      return mention;
    });
  }
}

// The earlier mentions that explain this one: each fact's parent, then the entity's own last one.
function parentsOf(mention) {
  const parents = mention.facts.map((fact) => fact.parentMention);
  return [...parents, mention.isRepeat && mention.previous].filter(Boolean);
}

class Filter {
  constructor(query, sources, kind) {
    this.query = query.trim();
    this.sources = sources;
    this.kind = kind;
    this.id = /^(Q\d+|(R:)?P\d+(:P\d+)?)$/i.test(this.query) ? this.query.toUpperCase() : null;
    const escaped = this.query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
    this.pattern = new RegExp(this.id ? `\\b${escaped}\\b` : escaped, "i");
  }

  get narrowsMentions() {
    return this.kind !== "all" || this.sources.size < Object.keys(SOURCES).length;
  }

  keeps(mention) {
    return this.sources.has(mention.source) && KINDS[this.kind](mention) && this.#finds(mention);
  }

  #finds({ text, name, id, facts }) {
    const found = (words) => this.pattern.test(words);
    if (!this.query || found(text) || found(name) || id === this.id) return true;
    return facts.some((fact) => found(this.id ? fact.relation : fact.label));
  }

  // How many mentions it keeps, or null when the article has nothing to show.
  countIn(article) {
    if (!this.query && !this.narrowsMentions) return article.data.mentions.length;
    const count = article.mentions.filter((mention) => this.keeps(mention)).length;
    if (count || this.narrowsMentions) return count || null;
    return this.pattern.test(article.data.title) || this.pattern.test(article.text) ? 0 : null;
  }
}
