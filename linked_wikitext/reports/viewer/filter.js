// The filters' controls, and which mentions, facts and edges they keep.

const KINDS = { entity: "Entities", date: "Dates", quantity: "Quantities" };
const CHIPS = Object.keys({ ...SOURCES, ...KINDS });

const ROLES = {
  stated: (mention) => mention.facts.length > 0,
  explained: (mention) => mention.edges.length > 0,
  new: (mention) => mention.isNew,
  repeated: (mention) => mention.isRepeat,
  pronoun: (mention) => mention.isPronoun,
  phrase: (mention) => mention.source === "COREF" && !mention.isPronoun,
};

class Filter {
  #hidden = new Set();
  #role = "";
  #relation = "";
  #leastScore = 0;

  constructor(articles, onChange) {
    const update = (settings) => {
      this.settings = settings;
      onChange();
    };
    const chip = (key, name, title = "") => {
      const onclick = () => {
        if (!this.#hidden.delete(key)) this.#hidden.add(key);
        update(this.settings);
      };
      const properties = { id: `chip-${key}`, className: `chip ${key}`, title, onclick };
      return element("button", properties, name, element("small"));
    };
    const sources = Object.entries(SOURCES);
    byId("sources").append(...sources.map(([key, { name, meaning }]) => chip(key, name, meaning)));
    byId("kinds").append(...Object.entries(KINDS).map(([key, name]) => chip(key, name)));
    const relations = [...new Map(articles.flatMap(({ data }) => data.relations))];
    relations.sort(([, a], [, b]) => a.localeCompare(b, "en", { numeric: true }));
    for (const [id, label] of relations) byId("relation").append(new Option(label, id));
    for (const id of ["role", "relation", "score"]) {
      byId(id).oninput = ({ target }) => update({ ...this.settings, [id]: target.value });
    }
    byId("reset-filters").onclick = () => update({});
  }

  // These are the filters as an address keeps them. One that narrows nothing is empty.
  get settings() {
    const [role, relation, score] = [this.#role, this.#relation, this.#leastScore];
    return { hide: [...this.#hidden].join(" "), role, relation, score };
  }

  // The controls are set first and then read, so that they show just what is applied.
  set settings({ hide = "", role = "", relation = "", score = 0 }) {
    for (const [id, value] of Object.entries({ role, relation })) {
      byId(id).value = value;
      if (byId(id).selectedIndex < 0) byId(id).selectedIndex = 0;
    }
    byId("score").value = Number(score) || 0;
    this.#role = byId("role").value;
    this.#relation = byId("relation").value;
    this.#leastScore = byId("score").valueAsNumber;
    this.#hidden = new Set(CHIPS.filter((key) => hide.split(" ").includes(key)));
    for (const key of CHIPS) byId(`chip-${key}`).ariaPressed = !this.#hidden.has(key);
    byId("least-score").value = this.#leastScore.toFixed(2);
    byId("show-filters").classList.toggle("active", this.narrows);
    byId("reset-filters").disabled = !this.narrows;
  }

  get narrows() {
    return this.#hidden.size > 0 || this.#role !== "" || this.#narrowsEdges;
  }

  get #narrowsEdges() {
    return this.#relation !== "" || this.#leastScore > 0;
  }

  showCounts({ mentions }) {
    for (const key of CHIPS) {
      const own = mentions.filter(({ source, id }) => source === key || kindOf(id) === key);
      byId(`chip-${key}`).lastChild.textContent = own.length;
    }
  }

  keeps(mention) {
    if (this.#hidden.has(mention.source) || this.#hidden.has(kindOf(mention.id))) return false;
    if (this.#role && !ROLES[this.#role](mention)) return false;
    const edges = this.#role === "stated" ? mention.facts : [...mention.facts, ...mention.edges];
    return !this.#narrowsEdges || edges.some((edge) => this.keepsEdge(edge));
  }

  // Only a stated fact has a score.
  keepsEdge({ relation, tail, score = 0 }) {
    const isWanted = !this.#relation || relation === this.#relation;
    return isWanted && score >= this.#leastScore && !this.#hidden.has(kindOf(tail.id));
  }
}
