// The document's graph: its stated facts and, on request, the other edges between its mentions.

const [NARROWEST_TEXT, WIDEST_TEXT] = [88, 290];
const MOST_OTHER_EDGES = 60;

// An article has hundreds, which no picture can show. The chosen entity's own come first.
function nearest(edges, chosen) {
  const isOwn = ({ head, tail }) => head === chosen.entity || tail === chosen.entity;
  const distance = (edge) => (isOwn(edge) ? 0 : 1 + Math.abs(edge.at.index - chosen.index));
  const kept = new Set(edges.toSorted((a, b) => distance(a) - distance(b)).slice(0, MOST_OTHER_EDGES));
  return edges.filter((edge) => kept.has(edge));
}

class GraphView {
  camera = new Camera(byId("graph-window"), byId("canvas"));
  #shown;
  #drawn = [];
  #buttons = new Map();
  // The other edges are those nearest to this mention. A choice made in the graph leaves it be.
  #centre;
  #chosenHere;

  constructor(jump) {
    this.jump = jump;
    byId("other-edges").onchange = () => this.show(...this.#shown);
    byId("zoom-in").onclick = () => this.camera.zoom(1.4);
    byId("zoom-out").onclick = () => this.camera.zoom(1 / 1.4);
    byId("fit").onclick = () => this.camera.fit();
    addEventListener("resize", () => byId("graph").clientWidth && this.show(...this.#shown));
  }

  show(article, filter, chosen) {
    const hasMoved = chosen !== this.#shown?.[2] && chosen !== this.#chosenHere;
    if (hasMoved) this.#centre = chosen;
    this.#shown = [article, filter, chosen];
    const edges = this.#edgesOf(article, filter);
    const drawing = [byId("graph").clientWidth, ...edges];
    const isNew =
      drawing.length !== this.#drawn.length || drawing.some((each, n) => each !== this.#drawn[n]);
    this.#drawn = drawing;
    const size = isNew && this.#draw(edges, article);
    for (const [shown, button] of this.#buttons) {
      button.classList.toggle("chosen", shown === chosen?.entity);
    }
    const focus = this.#buttons.get(chosen?.entity);
    if (isNew) this.camera.open(size, focus ?? byId("parts").firstChild);
    else if (hasMoved && focus) this.camera.bringIntoView(focus);
  }

  // Also says in the bar how many there are, and how many are left out.
  #edgesOf(article, filter) {
    const toggle = Object.assign(byId("other-edges"), { disabled: !article.facts.length });
    const cited = toggle.checked || toggle.disabled ? article.mentions : [];
    const isShown = (edge) => filter.keepsEdge(edge);
    const isLine = ({ head, tail }) => head !== tail;
    const facts = article.facts.filter(isLine);
    const unstated = article.unstated(cited.flatMap(({ edges }) => edges).filter(isLine));
    const [stated, all] = [distinct(facts.filter(isShown), claimKey), unstated.filter(isShown)];
    const hidden = distinct(facts, claimKey).length + unstated.length - stated.length - all.length;
    const others = nearest(all, this.#centre);
    const total = counted(all.length, toggle.disabled ? "edge" : "other edge");
    const part = others.length < all.length && `${others.length} of ${total}, nearest to`;
    byId("graph-size").textContent = [
      toggle.disabled ? "No stated facts" : counted(stated.length, "distinct stated fact"),
      cited.length && (part ? `${part} ${this.#centre.entity.name}` : total),
      hidden && `${hidden} hidden by the filters`,
    ]
      .filter(Boolean)
      .join(", ");
    return [...stated, ...others];
  }

  // Returns the drawing's size.
  #draw(edges, article) {
    const entities = new Set(edges.flatMap(({ head, tail }) => [head, tail]));
    this.#buttons = new Map([
      ...[...entities].map((entity) => [entity, this.#node(entity, edges, article)]),
      ...edges.map((edge) => [edge, this.#label(edge)]),
    ]);
    const layout = layOut(edges, this.camera.room, this.#measure());
    const [lines, parts] = [[], []];
    for (const { order, dx, dy } of layout.places) {
      const place = (shown, x, y, width, height) => {
        const part = this.#buttons.get(shown);
        const box = { left: x + dx, top: y + dy - height / 2, width, height };
        for (const [side, pixels] of Object.entries(box)) part.style[side] = `${pixels}px`;
        parts.push(part);
      };
      for (const node of order) {
        for (const lane of node.lanes.filter(({ edge }) => edge)) {
          lines.push(this.#line(lane, `translate(${dx} ${dy})`));
          place(lane.edge, (lane.start + lane.end - lane.width) / 2, lane.y, lane.width, lane.height);
        }
        place(node.entity, node.x, node.y, node.width, node.height);
      }
    }
    fill(byId("lines"), lines);
    fill(byId("parts"), parts);
    return { width: layout.width || 1, height: layout.height || 1 };
  }

  // The browser wraps each text so that a node, a label and a node fit the window side by side.
  #measure() {
    const third = (this.camera.room.width / LEGIBLE_ZOOM - 2 * (TRACK_SPACE + ARROW_ROOM)) / 3 - 1;
    const widest = Math.min(Math.max(third, NARROWEST_TEXT), WIDEST_TEXT);
    byId("parts").style.setProperty("--widest", `${widest}px`);
    fill(byId("parts"), this.#buttons.values());
    const sizeOf = (button) => ({ width: button.offsetWidth + 1, height: button.offsetHeight });
    return new Map([...this.#buttons].map(([shown, button]) => [shown, sizeOf(button)]));
  }

  #choose(event, mention, edge) {
    this.#chosenHere = mention;
    ignoreSecondTap(event);
    this.jump(mention, edge);
  }

  #node(entity, edges, article) {
    const title = [entity.name, entity.description].filter(Boolean).join("\n");
    const onclick = (event) => {
      const own = edges.filter(({ head, tail }) => head === entity || tail === entity);
      const stating = own.flatMap(({ ends }) => ends ?? []);
      const mention = [...stating, ...article.mentions].find((each) => each.entity === entity);
      this.#choose(event, mention ?? own[0].at);
    };
    const className = `node ${kindOf(entity.id)}`;
    return element("button", { className, title, onclick, dir: "auto" }, entity.name);
  }

  #label(edge) {
    const parts = [edge.head.name, edge.label, edge.tail.name];
    const title = parts.join(" → ") + (edge.verdict ? ` (${edge.verdict})` : "");
    const onclick = (event) => this.#choose(event, edge.at, edge);
    return element("button", { className: `label ${classOf(edge)}`, title, onclick }, edge.label);
  }

  // Pointing at an edge or its label lights up its whole line and both its ends.
  #line(lane, transform) {
    const { edge } = lane;
    const [paths, label] = [pathsOf(lane), this.#buttons.get(edge)];
    const group = svgElement("g", { class: classOf(edge), transform });
    for (const name of ["line", "arrow", "own"]) {
      group.append(svgElement("path", { class: name, d: paths[name] }));
    }
    const lit = [group, label, this.#buttons.get(edge.head), this.#buttons.get(edge.tail)];
    const light = (isOn) => () => lit.forEach((part) => part.classList.toggle("lit", isOn));
    group.onclick = label.onclick;
    group.onpointerenter = label.onpointerenter = label.onfocus = light(true);
    group.onpointerleave = label.onpointerleave = label.onblur = light(false);
    return group;
  }
}

// A checked claim is drawn as its verdict, so that a false one never looks like the graph's own.
const classOf = (edge) => (edge.ends ? `stated ${edge.verdict ?? ""}` : "other");
