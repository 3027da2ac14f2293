// The side panel: what the text states about the chosen mention, and all that it states.

const CONTEXT_CHARACTERS = 26;

function statement({ head, label, relation, tail, verdict, denied, graphValues }) {
  const inGraph = denied ? "The text denies what the graph has" : graphValues?.join("; ");
  return element(
    "span",
    { className: "statement" },
    element("bdi", { className: "head" }, head.name),
    element("bdi", { className: "relation", title: relation }, label),
    element("bdi", { className: "tail" }, tail.name),
    verdict &&
      element(
        "span",
        { className: `verdict ${verdict}` },
        element("b", {}, verdict),
        inGraph && element("bdi", {}, denied ? inGraph : `The graph has ${inGraph}`),
      ),
  );
}

// The chosen entity's facts in the chosen mention's sentence.
function statedHere(facts, mention) {
  const isHere = ({ sentence: [start, end] }) => start <= mention.start && mention.start < end;
  return facts.filter((fact) => isHere(fact) && fact.ends.some(({ id }) => id === mention.id));
}

class Inspector {
  #buttons = new Map();

  constructor(jump) {
    this.jump = jump;
  }

  list(article, facts) {
    this.article = article;
    this.facts = facts;
    const all = counted(article.facts.length, article.data.is_checked ? "claim" : "fact");
    byId("fact-count").textContent = article.facts.length
      ? `The text states ${facts.length < article.facts.length ? `${facts.length} of ` : ""}${all}`
      : "No stated fact is recorded for this text";
    const rank = ({ verdict }) => (verdict === "contradicted" ? 0 : 1);
    const ranked = facts.toSorted((a, b) => rank(a) - rank(b));
    const items = ranked.map((fact) => this.#factItem(fact));
    this.#buttons = new Map(ranked.map((fact, number) => [fact, items[number].firstChild]));
    fill(byId("facts"), items);
  }

  show(mention, marked) {
    for (const [fact, button] of this.#buttons) button.ariaCurrent = marked.includes(fact) || null;
    this.#buttons.get(marked[0])?.scrollIntoView({ block: "nearest" });
    const parts = mention
      ? [...this.#identity(mention), ...this.#stated(mention), ...this.#origin(mention)]
      : [element("p", { className: "hint" }, "This text has no mentions.")];
    byId("details").replaceChildren(...parts.filter(Boolean));
    byId("details").scrollTop = 0;
  }

  #identity({ id, entity, source }) {
    const { name, meaning } = SOURCES[source];
    const isItem = this.article.data.is_wikidata && /^Q[1-9]\d*$/.test(id);
    const shownId = kindOf(id) === "entity" ? id : kindOf(id);
    return [
      element("h2", { id: "name", dir: "auto" }, entity.name),
      entity.description && element("p", { id: "description", dir: "auto" }, entity.description),
      element(
        "p",
        { id: "origin" },
        element("span", { className: `badge ${source}`, title: meaning }, `${name} · ${source}`),
        isItem ? outsideLink(`https://www.wikidata.org/wiki/${id}`, id) : element("bdi", {}, shownId),
      ),
    ];
  }

  #stated(mention) {
    const here = statedHere(this.facts, mention);
    const elsewhere = this.facts.filter(
      (fact) => !here.includes(fact) && fact.ends.some(({ id }) => id === mention.id),
    );
    const section = (id, heading, facts) => {
      const list = element("ol", { id });
      fill(
        list,
        facts.map((fact) => this.#factItem(fact)),
      );
      return facts.length ? [element("h3", {}, heading), list] : [];
    };
    const isSilent = this.article.facts.length && !here.length && !elsewhere.length;
    return [
      ...section("stated-here", "This sentence states", here),
      ...section("stated-elsewhere", "Other sentences state", elsewhere),
      isSilent && element("p", { className: "hint" }, "No stated fact is about it."),
    ];
  }

  #origin(mention) {
    const parent = parentOf(mention);
    const heading = parent?.id === mention.id ? "Refers back to" : "Its parent";
    const edges = this.article.unstated(mention.edges);
    const groups = [...Map.groupBy(edges, (edge) => edge.relation).values()].map((group) =>
      element(
        "li",
        {},
        element("h4", {}, element("bdi", {}, group[0].label), ` (${group.length})`),
        ...group.map((edge) => this.#button("edge", edge.parent, null, statement(edge))),
      ),
    );
    const total = counted(edges.length, this.article.facts.length ? "other edge" : "edge");
    return [
      mention.isNew && element("p", { className: "hint" }, "No earlier mention leads to it."),
      parent && element("h3", {}, heading),
      parent && this.#quotation(parent),
      edges.length &&
        element(
          "details",
          { id: "edges", open: !this.article.facts.length && edges.length <= 5 },
          element("summary", {}, `${total} to earlier mentions`),
          element("ul", {}, ...groups),
        ),
    ];
  }

  #button(className, mention, fact, ...children) {
    const onclick = () => this.jump(mention, fact);
    return element("button", { className, onclick, disabled: !mention }, ...children);
  }

  #factItem(fact) {
    const score = element("span", { className: "score", title: "Score" }, fact.score.toFixed(2));
    return element("li", {}, this.#button("fact", fact.at, fact, statement(fact), score));
  }

  #quotation(mention) {
    const { text } = this.article.data;
    const from = Math.max(mention.start - CONTEXT_CHARACTERS, 0);
    const lead = text.slice(from, mention.start);
    const quotation = this.#button(
      "quotation",
      mention,
      null,
      from ? lead.replace(/^\S*\s/, "…") : lead,
      element("b", {}, text.slice(mention.start, mention.end)),
      text.slice(mention.end, mention.end + 4 * CONTEXT_CHARACTERS),
    );
    return Object.assign(quotation, { id: "parent", title: "Go to the parent (P)" });
  }
}
