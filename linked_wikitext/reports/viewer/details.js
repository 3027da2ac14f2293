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

const hint = (text) => element("p", { className: "hint" }, text);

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
      ? [
          ...this.#identity(mention),
          ...this.#parent(mention),
          ...this.#stated(mention),
          this.#otherEdges(mention, marked[0]),
        ]
      : [hint("This text has no mentions.")];
    byId("details").replaceChildren(...parts.filter(Boolean));
    byId("details").scrollTop = 0;
    byId("details").querySelector(".edge[aria-current]")?.scrollIntoView({ block: "nearest" });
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

  #parent(mention) {
    const parent = parentOf(mention);
    if (!parent) return [mention.isNew && hint("No earlier mention leads to it.")];
    const heading = parent.id === mention.id ? "Refers back to" : "Its parent";
    return [element("h3", {}, heading), this.#quotation(parent)];
  }

  #stated(mention) {
    const isAbout = (fact) => fact.ends.some(({ id }) => id === mention.id);
    const [all, shown] = [this.article.facts.filter(isAbout), this.facts.filter(isAbout)];
    const here = statedHere(shown, mention);
    const repeats = Map.groupBy(shown, claimKey);
    const elsewhere = [...repeats.values()].filter((same) => !same.some((one) => here.includes(one)));
    const hidden = distinct(all, claimKey).length - repeats.size;
    const section = (id, heading, facts) => {
      const list = element("ol", { id });
      fill(
        list,
        facts.map((fact) => this.#factItem(fact, repeats.get(claimKey(fact)).length)),
      );
      return facts.length ? [element("h3", {}, heading), list] : [];
    };
    return [
      ...section("stated-here", "This sentence states", here),
      ...section("stated-elsewhere", "Other sentences state", elsewhere.map(([first]) => first)),
      hidden && hint(`${counted(hidden, "fact")} hidden by the filters.`),
      this.article.facts.length && !all.length && hint("No stated fact is about it."),
    ];
  }

  #otherEdges(mention, marked) {
    const edges = this.article.unstated(mention.edges);
    const current = marked && edges.find((edge) => edgeKey(edge) === edgeKey(marked));
    const button = (edge) =>
      Object.assign(this.#button("edge", edge.parent, null, statement(edge)), {
        ariaCurrent: edge === current || null,
      });
    const groups = [...Map.groupBy(edges, (edge) => edge.relation).values()].map((group) =>
      element(
        "li",
        {},
        element("h4", {}, element("bdi", {}, group[0].label), ` (${group.length})`),
        ...group.map(button),
      ),
    );
    const total = counted(edges.length, this.article.facts.length ? "other edge" : "edge");
    const open = Boolean(current) || (!this.article.facts.length && edges.length <= 5);
    const summary = element("summary", {}, `${total} to earlier mentions`);
    const list = element("ul", {}, ...groups);
    return edges.length && element("details", { id: "edges", open }, summary, list);
  }

  #button(className, mention, fact, ...children) {
    const onclick = () => this.jump(mention, fact);
    return element("button", { className, onclick, disabled: !mention }, ...children);
  }

  #factItem(fact, sentences = 1) {
    const score = element("span", { className: "score", title: "Score" }, fact.score.toFixed(2));
    const title = `${sentences} sentences state it`;
    const times = sentences > 1 && element("span", { className: "times", title }, `×${sentences}`);
    return element("li", {}, this.#button("fact", fact.at, fact, statement(fact), times, score));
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
