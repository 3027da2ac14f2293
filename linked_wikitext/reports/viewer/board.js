// Where the graph's nodes go. Each takes a free place on a staggered grid and then stays there, so
// names never overlap and stepping never reshuffles the picture. A full board drops a stale node.

const NODE = { width: 124, height: 34 };
const PITCH = { x: 148, y: 88 };
const MARGIN = 38;
const PLACES_TO_TRY = 18;
const NEAREST_PARENTS = 4; // Fewer than the smallest board holds.
const MOST_NODES = 1000;

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });
const side = (a, b, point) => (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);

function crosses(a, b, c, d) {
  return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

// A line that passes through a box crosses one of its diagonals.
function passesThrough(a, b, { x, y }) {
  const [dx, dy] = [NODE.width / 2, NODE.height / 2];
  return [dy, -dy].some((rise) =>
    crosses(a, b, { x: x - dx, y: y - rise }, { x: x + dx, y: y + rise }),
  );
}

function citedBy({ id, index, facts }) {
  const others = facts.filter((fact) => fact.parent !== id);
  return others.map(({ parent, label }) => ({ from: parent, to: id, label, step: index }));
}

class Board {
  nodes = new Map();
  seen = new Set();
  step = -1;
  #free = new Set();
  // The first fact that the text cites between two entities, under each of them.
  #facts = new Map();

  constructor(mentions, columns, rows) {
    this.mentions = mentions;
    this.width = columns * PITCH.x;
    this.height = (rows - 1) * PITCH.y + 2 * MARGIN;
    for (let row = 0; row < rows; row += 1) {
      for (let column = (row % 2) / 2; column <= columns - 1; column += 1) {
        this.#free.add({ x: (column + 0.5) * PITCH.x, y: row * PITCH.y + MARGIN });
      }
    }
    // Spare places let a node sit where its edges run clear.
    this.capacity = Math.round(this.#free.size * 0.78);
    for (const fact of mentions.flatMap(citedBy)) {
      for (const [one, other] of [
        [fact.from, fact.to],
        [fact.to, fact.from],
      ]) {
        if (!this.#facts.has(one)) this.#facts.set(one, new Map());
        if (!this.#facts.get(one).has(other)) this.#facts.get(one).set(other, fact);
      }
    }
  }

  static fitting(mentions, width, height) {
    const rows = Math.round((height - 2 * MARGIN) / PITCH.y) + 1;
    return new Board(mentions, Math.max(Math.floor(width / PITCH.x), 3), Math.max(rows, 3));
  }

  static whole(mentions) {
    const count = Math.min(new Set(mentions.map((mention) => mention.id)).size, MOST_NODES);
    const columns = Math.ceil(Math.sqrt(count)) + 2;
    return new Board(mentions, columns, Math.ceil((1.6 * count) / (columns - 0.5)) + 2);
  }

  // One edge for each pair of nodes that a fact has joined so far, the current mention's first.
  get edges() {
    if (this.step < 0) return [];
    const cited = citedBy(this.mentions[this.step]);
    const earlier = [...this.nodes.keys()].flatMap((id) => this.#factsInto(id));
    const pairs = new Map();
    for (const fact of [...cited, ...earlier]) {
      const pair = JSON.stringify([fact.from, fact.to].sort());
      if (this.nodes.has(fact.from) && fact.step <= this.step && !pairs.has(pair))
        pairs.set(pair, fact);
    }
    return [...pairs.values()];
  }

  advance() {
    const { id, name, facts } = this.mentions[(this.step += 1)];
    const parents = new Map(facts.map((fact) => [fact.parent, fact.parentName]));
    const wanted = [...[...parents].slice(0, NEAREST_PARENTS), [id, name]];
    for (const [each] of wanted) {
      if (this.nodes.has(each)) this.nodes.get(each).used = this.step;
    }
    for (const [each, eachName] of wanted) {
      if (!this.nodes.has(each)) this.#place(each, eachName);
      this.seen.add(each);
    }
  }

  #factsInto(id) {
    return [...(this.#facts.get(id)?.values() ?? [])].filter(
      (fact) => fact.to === id && this.nodes.has(fact.from),
    );
  }

  // These include the nodes that only a later mention joins it to, so that it lands near them.
  #neighbours(id) {
    const ids = [...(this.#facts.get(id)?.keys() ?? [])];
    return ids.filter((other) => this.nodes.has(other)).map((other) => this.nodes.get(other).place);
  }

  #place(id, name) {
    if (this.nodes.size >= this.capacity) this.#dropStalest();
    const neighbours = this.#neighbours(id);
    const centre = { x: this.width / 2, y: this.height / 2 };
    const facts = [...this.nodes.keys()].flatMap((each) => this.#factsInto(each));
    const lines = facts.map(({ from, to }) => [from, to].map((end) => this.nodes.get(end).place));
    const taken = [...this.nodes.values()].map((node) => node.place);

    // A node that never gets an edge keeps out of the way.
    const pull = (place) => {
      if (!neighbours.length)
        return distance(place, centre) * (taken.length && !this.#facts.has(id) ? -1 : 1);
      const lengths = neighbours.map((other) => distance(place, other));
      return lengths.reduce((sum, length) => sum + length) + distance(place, centre) / 10;
    };
    const clutter = (place) => {
      let cost = 500 * lines.filter(([a, b]) => passesThrough(a, b, place)).length;
      for (const other of neighbours) {
        cost += other.y === place.y ? 250 : 0; // Side by side, there is no room for a label.
        cost +=
          500 *
          taken.filter((third) => third !== other && passesThrough(place, other, third)).length;
        cost += 80 * lines.filter(([a, b]) => crosses(place, other, a, b)).length;
      }
      return cost;
    };
    const byCost = (a, b) => a.cost - b.cost;
    const [{ place }] = [...this.#free]
      .map((free) => ({ place: free, cost: pull(free) }))
      .sort(byCost)
      .slice(0, PLACES_TO_TRY)
      .map((option) => ({ ...option, cost: option.cost + clutter(option.place) }))
      .sort(byCost);
    this.#free.delete(place);
    this.nodes.set(id, { id, name, place, used: this.step });
  }

  // A node with edges says more than one without, so it is kept for longer.
  #dropStalest() {
    const worth = (node) => node.used + 8 * Math.min(this.#neighbours(node.id).length, 2);
    const idle = [...this.nodes.values()].filter((node) => node.used < this.step);
    const stalest = idle.reduce((a, b) => (worth(b) < worth(a) ? b : a));
    this.nodes.delete(stalest.id);
    this.#free.add(stalest.place);
  }
}
