// The filters' controls, and which mentions, facts and edges they keep.

const KINDS = { entity: "Entities", date: "Dates", quantity: "Quantities" };

const ROLES = {
  all: () => true,
  stated: (mention) => mention.facts.length > 0,
  explained: (mention) => mention.edges.length > 0,
  new: (mention) => mention.isNew,
  repeated: (mention) => mention.isRepeat,
};

class Filter {
  #hidden = new Set();
  #role = "all";
  #relation = "";
  #leastScore = 0;

  constructor(articles, onChange) {
    const update = () => {
      this.#role = byId("role").value;
      this.#relation = byId("relation").value;
      this.#leastScore = byId("score").valueAsNumber;
      byId("least-score").value = this.#leastScore.toFixed(2);
      byId("show-filters").classList.toggle("active", this.narrows);
      onChange();
    };
    const chip = (key, name, title = "") => {
      const properties = { id: `chip-${key}`, className: `chip ${key}`, title, ariaPressed: true };
      const made = element("button", properties, name, element("small"));
      made.onclick = () => {
        if (!this.#hidden.delete(key)) this.#hidden.add(key);
        made.ariaPressed = !this.#hidden.has(key);
        update();
      };
      return made;
    };
    const sources = Object.entries(SOURCES);
    byId("sources").append(...sources.map(([key, { name, meaning }]) => chip(key, name, meaning)));
    byId("kinds").append(...Object.entries(KINDS).map(([key, name]) => chip(key, name)));
    const relations = [...new Map(articles.flatMap(({ data }) => data.relations))];
    relations.sort(([, a], [, b]) => a.localeCompare(b, "en", { numeric: true }));
    for (const [id, label] of relations) byId("relation").append(new Option(label, id));
    byId("role").onchange = byId("relation").onchange = byId("score").oninput = update;
  }

  get narrows() {
    return this.#hidden.size > 0 || this.#role !== "all" || this.#narrowsEdges;
  }

  get #narrowsEdges() {
    return this.#relation !== "" || this.#leastScore > 0;
  }

  showCounts({ mentions }) {
    for (const key of Object.keys({ ...SOURCES, ...KINDS })) {
      const own = mentions.filter(({ source, id }) => source === key || kindOf(id) === key);
      byId(`chip-${key}`).lastChild.textContent = own.length;
    }
  }

  keeps(mention) {
    if (this.#hidden.has(mention.source) || this.#hidden.has(kindOf(mention.id))) return false;
    if (!ROLES[this.#role](mention)) return false;
    const edges = this.#role === "stated" ? mention.facts : [...mention.facts, ...mention.edges];
    return !this.#narrowsEdges || edges.some((edge) => this.keepsEdge(edge));
  }

  // Only a stated fact has a score.
  keepsEdge({ relation, tail, score = 0 }) {
    const isWanted = !this.#relation || relation === this.#relation;
    return isWanted && score >= this.#leastScore && !this.#hidden.has(kindOf(tail.id));
  }
}
