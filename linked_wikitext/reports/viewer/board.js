// Where the graph's nodes go. Each takes a free place on a staggered grid and then stays there, so
// names never overlap and stepping never reshuffles the picture. A full board drops a stale node.

const NODE = { width: 124, height: 34 };
const PITCH = { x: 148, y: 88 };
const PLACES_TO_TRY = 18;

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });
const side = (a, b, point) => (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);

function crosses(a, b, c, d) {
  return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

// A line that passes through a box crosses one of its diagonals.
function passesThrough(a, b, { x, y }) {
  const [dx, dy] = [NODE.width / 2, NODE.height / 2];
  return [dy, -dy].some((rise) => crosses(a, b, { x: x - dx, y: y - rise }, { x: x + dx, y: y + rise }));
}

class Board {
  nodes = new Map();
  /** The latest cited fact of each pair of entities, whether or not both are on the board. */
  facts = new Map();
  seen = new Set();
  step = -1;

  constructor(columns, rows) {
    this.width = columns * PITCH.x;
    this.height = (rows - 1) * PITCH.y + NODE.height + 12;
    this.free = new Set();
    for (let row = 0; row < rows; row += 1) {
      for (let column = (row % 2) / 2; column <= columns - 1; column += 1) {
        this.free.add({ x: (column + 0.5) * PITCH.x, y: row * PITCH.y + NODE.height / 2 + 6 });
      }
    }
    // Spare places let a node sit where its edges run clear.
    this.capacity = Math.max(Math.round(this.free.size * 0.7), 2);
  }

  static fitting(width, height) {
    const rows = Math.floor((height - NODE.height - 12) / PITCH.y) + 1;
    return new Board(Math.max(Math.floor(width / PITCH.x), 3), Math.max(rows, 3));
  }

  static holding(count) {
    const columns = Math.ceil(Math.sqrt(count)) + 2;
    return new Board(columns, Math.ceil((1.6 * count) / (columns - 0.5)) + 2);
  }

  /** The facts whose two ends are on the board. */
  get edges() {
    return [...this.nodes.keys()].flatMap((id) =>
      [...(this.facts.get(id)?.values() ?? [])].filter((fact) => fact.to === id && this.nodes.has(fact.from)),
    );
  }

  add(mention) {
    this.step = mention.index;
    const cited = mention.facts.filter((fact) => fact.parent !== mention.id);
    for (const { parent, label } of cited.toReversed()) {
      const fact = { from: parent, to: mention.id, label, step: this.step };
      for (const [one, other] of [[fact.from, fact.to], [fact.to, fact.from]]) {
        if (!this.facts.has(one)) this.facts.set(one, new Map());
        this.facts.get(one).set(other, fact);
      }
    }
    const parents = [...new Map(cited.map((fact) => [fact.parent, fact.parentName]))];
    const wanted = [...parents.slice(0, this.capacity - 1), [mention.id, mention.name]];
    for (const [id] of wanted) {
      if (this.nodes.has(id)) this.nodes.get(id).used = this.step;
    }
    for (const [id, name] of wanted) {
      if (!this.nodes.has(id)) this.#place(id, name);
    }
    this.seen.add(mention.id);
  }

  #neighbours(id) {
    const ids = [...(this.facts.get(id)?.keys() ?? [])];
    return ids.filter((other) => this.nodes.has(other)).map((other) => this.nodes.get(other).place);
  }

  #place(id, name) {
    if (this.nodes.size >= this.capacity) this.#dropStalest();
    const neighbours = this.#neighbours(id);
    const centre = { x: this.width / 2, y: this.height / 2 };
    const lines = this.edges.map(({ from, to }) => [from, to].map((end) => this.nodes.get(end).place));
    const taken = [...this.nodes.values()].map((node) => node.place);

    // The first node takes the centre, and later ones with no edge keep out of the way.
    const pull = (place) => {
      if (!neighbours.length) return distance(place, centre) * (taken.length ? -1 : 1);
      const lengths = neighbours.map((other) => distance(place, other));
      return lengths.reduce((sum, length) => sum + length) + distance(place, centre) / 10;
    };
    const clutter = (place) => {
      let cost = 500 * lines.filter(([a, b]) => passesThrough(a, b, place)).length;
      for (const other of neighbours) {
        cost += other.y === place.y ? 250 : 0; // Side by side, there is no room for a label.
        cost += 500 * taken.filter((third) => third !== other && passesThrough(place, other, third)).length;
        cost += 80 * lines.filter(([a, b]) => crosses(place, other, a, b)).length;
      }
      return cost;
    };
    const byCost = (a, b) => a.cost - b.cost;
    const [{ place }] = [...this.free]
      .map((free) => ({ place: free, cost: pull(free) }))
      .sort(byCost)
      .slice(0, PLACES_TO_TRY)
      .map((option) => ({ ...option, cost: option.cost + clutter(option.place) }))
      .sort(byCost);
    this.free.delete(place);
    this.nodes.set(id, { id, name, place, used: this.step });
  }

  // A node with edges says more than one without, so it is kept for longer.
  #dropStalest() {
    const worth = (node) => node.used + 8 * Math.min(this.#neighbours(node.id).length, 2);
    const idle = [...this.nodes.values()].filter((node) => node.used < this.step);
    const stalest = idle.reduce((a, b) => (worth(b) < worth(a) ? b : a));
    this.nodes.delete(stalest.id);
    this.free.add(stalest.place);
  }
}
