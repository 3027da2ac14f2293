// The document's graph: its stated facts and, on request, the other edges between its mentions.

const WIDEST_TEXT = 290;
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
  #ruler = element("canvas").getContext("2d");
  #shown;

  constructor(jump) {
    this.jump = jump;
    byId("other-edges").onchange = () => this.show(...this.#shown);
    byId("zoom-in").onclick = () => this.camera.zoom(1.4);
    byId("zoom-out").onclick = () => this.camera.zoom(1 / 1.4);
    byId("fit").onclick = () => this.camera.fit();
    addEventListener("resize", () => byId("graph").clientWidth && this.camera.fit());
  }

  show(article, filter, chosen) {
    this.#shown = [article, filter, chosen];
    const kept = (edges) => edges.filter((edge) => filter.keepsEdge(edge) && edge.head !== edge.tail);
    const stated = distinct(kept(article.facts), edgeKey);
    const toggle = Object.assign(byId("other-edges"), { disabled: !article.facts.length });
    const cited = toggle.checked || toggle.disabled ? article.mentions : [];
    const all = article.unstated(kept(cited.flatMap(({ edges }) => edges)));
    const others = nearest(all, chosen);
    const total = counted(all.length, toggle.disabled ? "edge" : "other edge");
    const part = others.length < all.length && `${others.length} of ${total}, nearest to`;
    byId("graph-size").textContent = [
      toggle.disabled ? "No stated facts" : counted(stated.length, "distinct stated fact"),
      ...(cited.length ? [part ? `${part} ${chosen.entity.name}` : total] : []),
    ].join(", ");

    const widest = Math.min(this.camera.room.width / 2.4, WIDEST_TEXT);
    const widthOf = {
      node: ({ name }) => Math.min(this.#measure(name, 13) + 20, widest),
      label: ({ label }) => Math.min(this.#measure(label, 12) + 8, widest),
    };
    const layout = layOut([...stated, ...others], this.camera.room, widthOf);
    const [lines, parts] = [[], []];
    for (const { order, dx, dy } of layout.places) {
      const group = svgElement("g", { transform: `translate(${dx} ${dy})` });
      const place = (part, x, y, width, height) => {
        const box = { left: x + dx, top: y + dy - height / 2, width, height };
        for (const [side, pixels] of Object.entries(box)) part.style[side] = `${pixels}px`;
        parts.push(part);
      };
      for (const node of order) {
        for (const lane of node.lanes.filter(({ edge }) => edge)) {
          const [width, kind] = [widthOf.label(lane.edge), lane.edge.ends ? "stated" : "other"];
          const [line, head] = pathsOf(lane);
          group.append(
            svgElement("path", { class: `line ${kind}`, d: line }),
            svgElement("path", { class: `arrow ${kind}`, d: head }),
          );
          place(this.#label(lane.edge, kind), (lane.start + lane.end - width) / 2, lane.y, width, 18);
        }
        place(this.#node(node, article, chosen), node.x, node.y, node.width, node.height);
      }
      lines.push(group);
    }
    fill(byId("lines"), lines);
    fill(byId("parts"), parts);
    this.camera.fit({ width: layout.width || 1, height: layout.height || 1 });
    // A graph that is too large to read whole opens on one node, and Fit shows all of it.
    if (parts.length && !this.camera.isLegible) this.camera.closeIn(byId("parts").querySelector(".chosen") ?? parts[0]);
  }

  #measure(text, pixels) {
    const font = `${pixels}px ${(this.family ??= getComputedStyle(document.body).fontFamily)}`;
    if (font !== this.font) this.#ruler.font = this.font = font;
    return Math.ceil(this.#ruler.measureText(text).width);
  }

  #node({ entity, edges, height }, article, chosen) {
    const className = `node ${kindOf(entity.id)} ${entity === chosen?.entity ? "chosen" : ""}`;
    const title = [entity.name, entity.description].filter(Boolean).join("\n");
    const onclick = () => {
      const stating = edges.flatMap(({ ends }) => ends ?? []);
      const mention = [...stating, ...article.mentions].find((each) => each.entity === entity);
      this.jump(mention ?? edges[0].at);
    };
    const button = element("button", { className, title, onclick, dir: "auto" }, entity.name);
    button.classList.toggle("tall", height > NODE_HEIGHT);
    return button;
  }

  #label(edge, kind) {
    const title = `${edge.head.name} → ${edge.label} → ${edge.tail.name}`;
    const onclick = () => this.jump(edge.at, edge.ends && edge);
    return element("button", { className: `label ${kind}`, title, onclick }, edge.label);
  }
}
