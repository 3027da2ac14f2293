// Drawing the local graph as it stands at the chosen mention.

const LABEL_SHARES = [0.5, 0.62, 0.38, 0.72, 0.28, 0.8, 0.2, 0.88, 0.12];

const overlap = (a, b) =>
  Math.max((a.width + b.width) / 2 - Math.abs(a.x - b.x), 0) *
  Math.max((a.height + b.height) / 2 - Math.abs(a.y - b.y), 0);

// Where the line from a box's centre towards a point leaves the box.
function border(box, towards, gap) {
  const across = (box.width / 2 + gap) / Math.abs(towards.x - box.x);
  const down = (box.height / 2 + gap) / Math.abs(towards.y - box.y);
  return between(box, towards, Math.min(across, down));
}

function arrow({ start: from, end: to, className }) {
  const back = between(to, from, 7 / distance(from, to));
  const [dx, dy] = [(to.y - back.y) / 2, (back.x - to.x) / 2];
  const head = `${to.x},${to.y} ${back.x + dx},${back.y + dy} ${back.x - dx},${back.y - dy}`;
  return [
    svgElement("line", { class: className, x1: from.x, y1: from.y, x2: back.x, y2: back.y }),
    svgElement("polygon", { class: className, points: head }),
  ];
}

function moveTo(target, { x, y }) {
  Object.assign(target.style, { left: `${x}px`, top: `${y}px` });
}

// Where a label may go: along its edge, or above or below one that runs between two neighbours.
function labelSpots({ start, end }, size, board) {
  const spots = LABEL_SHARES.map((share) => between(start, end, share));
  if (start.y === end.y) {
    const outwards = start.y < board.height / 2 ? -1 : 1;
    const drop = outwards * (13 + size.height / 2);
    spots.push({ ...spots[0], y: start.y + drop }, { ...spots[0], y: start.y - drop });
  }
  const isInside = ({ y }) => y >= size.height / 2 && y <= board.height - size.height / 2;
  return spots.filter(isInside).map((spot) => ({ ...spot, ...size }));
}

// Each label takes its least covered spot. One with no clear spot is left out, unless it is cited now.
function drawLabels(edges, nodeBoxes, board) {
  const labels = edges.map(({ label, className }) =>
    element("span", { className, title: label }, label),
  );
  fill(byId("labels"), labels);
  const sizes = labels.map((label) => ({ width: label.offsetWidth, height: label.offsetHeight }));
  const taken = [...nodeBoxes, ...edges.map(({ end }) => ({ ...end, width: 14, height: 14 }))];
  edges.forEach((edge, number) => {
    const [{ box, covered }] = labelSpots(edge, sizes[number], board)
      .map((spot) => ({
        box: spot,
        covered: taken.reduce((sum, other) => sum + overlap(spot, other), 0),
      }))
      .sort((a, b) => a.covered - b.covered);
    if (covered > 80 && edge.className !== "cited") return labels[number].remove();
    moveTo(labels[number], box);
    taken.push(box);
  });
}

class GraphView {
  whole = false;
  #board;
  #boardKey;
  #buttons = new Map();

  constructor(jump) {
    this.jump = jump;
    new ResizeObserver(() => this.article && this.show(this.article, this.mention)).observe(
      byId("graph"),
    );
  }

  show(article, mention) {
    Object.assign(this, { article, mention });
    const frame = byId("graph-window");
    if (!frame.clientWidth) return;
    const board = this.#boardAt(mention?.index ?? -1, frame);
    const zoom = this.whole
      ? 1
      : Math.min(frame.clientWidth / board.width, frame.clientHeight / board.height, 1);
    Object.assign(byId("canvas").style, {
      width: `${board.width}px`,
      height: `${board.height}px`,
      zoom,
    });
    this.#drawEdges(board, this.#drawNodes(board));
    const [shown, all] = [board.nodes.size, board.seen.size];
    byId("graph-size").textContent =
      shown < all ? `${shown} recent of ${counted(all, "node")}` : counted(all, "node");
    if (this.whole && mention)
      this.#buttons.get(mention.id).scrollIntoView({ block: "center", inline: "center" });
  }

  // Replaying from the first mention makes the picture the same however one got here.
  #boardAt(step, frame) {
    const { mentions, index } = this.article;
    const key = [index, this.whole || [frame.clientWidth, frame.clientHeight]].join();
    if (key !== this.#boardKey || this.#board.step > step) {
      this.#boardKey = key;
      this.#board = this.whole
        ? Board.whole(mentions)
        : Board.fitting(mentions, frame.clientWidth, frame.clientHeight);
    }
    while (this.#board.step < step) this.#board.advance();
    return this.#board;
  }

  // Buttons are kept between steps, so that only a new node fades in. Returns each node's box.
  #drawNodes(board) {
    for (const [id, button] of this.#buttons) {
      if (board.nodes.has(id)) continue;
      button.remove();
      this.#buttons.delete(id);
    }
    const parents = new Set(this.mention?.facts.map((fact) => fact.parent));
    for (const { id, name, place } of board.nodes.values()) {
      if (!this.#buttons.has(id)) {
        const button = element("button", { tabIndex: -1, onclick: () => this.#goTo(id) });
        this.#buttons.set(id, byId("nodes").appendChild(button));
      }
      const button = this.#buttons.get(id);
      const role =
        id === this.mention.id ? `chosen ${this.mention.source}` : parents.has(id) ? "parent" : "";
      Object.assign(button, { className: `node ${kindOf(id)} ${role}`, title: name });
      button.replaceChildren(element("bdi", {}, name));
      moveTo(button, place);
    }
    const boxOf = ([id, { offsetWidth, offsetHeight }]) => [
      id,
      { ...board.nodes.get(id).place, width: offsetWidth, height: offsetHeight },
    ];
    return new Map([...this.#buttons].map(boxOf));
  }

  #goTo(id) {
    const latest = this.article.mentions.findLast(
      (other) => other.id === id && other.index <= this.mention.index,
    );
    if (latest) this.jump(latest.index);
  }

  #drawEdges(board, boxes) {
    const edges = board.edges.map(({ from, to, label, step }) => {
      // In the whole graph, only the chosen node's edges stand out and have labels.
      const isDistant = this.whole && from !== this.mention.id && to !== this.mention.id;
      return {
        className: step === board.step ? "cited" : isDistant ? "distant" : "",
        start: border(boxes.get(from), boxes.get(to), 1),
        end: border(boxes.get(to), boxes.get(from), 3),
        label,
      };
    });
    fill(byId("lines"), edges.toReversed().flatMap(arrow));
    drawLabels(
      edges.filter((edge) => edge.className !== "distant"),
      [...boxes.values()],
      board,
    );
  }
}
