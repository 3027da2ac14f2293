// Laying a graph out as trees that grow sideways from their best connected nodes.
//
// A node's column is its distance from the root, so an edge joins one column or two neighbouring
// ones. Each edge has a level lane of its own that leads into its outer node and carries its label,
// and it bends only in the gap before the lanes. So no edge crosses a node or a label.

const ROW = 26;
const NODE_HEIGHT = 22;
const BEND = 34;
const MARGIN = 26;

// Each component, as its nodes in breadth-first order. A node's first lane is from its parent.
function components(edges) {
  const nodes = new Map();
  for (const edge of edges) {
    for (const entity of [edge.head, edge.tail]) {
      if (!nodes.has(entity)) nodes.set(entity, { entity, edges: [], lanes: [], children: [] });
      nodes.get(entity).edges.push(edge);
    }
  }
  const found = [];
  const done = new Set();
  for (const root of [...nodes.values()].sort((a, b) => b.edges.length - a.edges.length)) {
    if (root.depth !== undefined) continue;
    const order = [Object.assign(root, { depth: 0 })];
    for (const node of order) {
      for (const edge of node.edges.filter((each) => !done.has(each))) {
        done.add(edge);
        const other = nodes.get(edge.head === node.entity ? edge.tail : edge.head);
        if (other.depth === undefined) {
          order.push(Object.assign(other, { depth: node.depth + 1, branch: node.branch ?? other }));
          node.children.push(other);
        }
        // Within a column, the edge leaves by a lane too.
        const exit = other.depth === node.depth ? { node } : null;
        if (exit) node.lanes.push(exit);
        other.lanes.push({ node: other, edge, from: node, exit });
      }
    }
    found.push(order);
  }
  return found;
}

// The root's branches in two halves of about one height. Branches that touch stay together.
function halves(order) {
  const leader = (branch) => (branch.joined ? (branch.joined = leader(branch.joined)) : branch);
  for (const { from, node } of order.flatMap(({ lanes }) => lanes)) {
    const [a, b] = [from?.branch, node.branch].map((branch) => branch && leader(branch));
    if (a && a !== b) b.joined = a;
  }
  const sides = [[], []];
  const rows = (branches) => branches.reduce((sum, branch) => sum + branch.rows, 0);
  for (const group of Map.groupBy(order[0].children, leader).values()) {
    sides[Number(rows(sides[1]) < rows(sides[0]))].push(...group);
  }
  return sides;
}

// One component, with its root's left edge at x = 0 and its middle at y = 0.
function tree(order, isTwoSided, widthOf) {
  const rows = (nodes) => nodes.reduce((sum, node) => sum + node.rows, 0);
  for (const node of order.toReversed()) {
    node.rows = Math.max(node.lanes.length, rows(node.children), 1);
    node.height = NODE_HEIGHT + ROW * Math.max(node.lanes.length - 1, 0);
  }
  const [root] = order;
  Object.assign(root, { x: 0, y: 0, width: widthOf.node(root.entity) });
  (isTwoSided ? halves(order) : [root.children]).forEach((branches, number) => {
    const side = number ? -1 : 1;
    let reach = number ? 0 : root.width;
    for (let families = [[root, branches]]; families.some(([, children]) => children.length); ) {
      const column = families.flatMap(([, children]) => children);
      const widest = (widths) => widths.reduce((a, b) => Math.max(a, b), 0);
      const labelled = column.flatMap(({ lanes }) => lanes).filter(({ edge }) => edge);
      const laneWidth = widest(labelled.map(({ edge }) => widthOf.label(edge))) + 16;
      const width = widest(column.map((node) => widthOf.node(node.entity)));
      const near = reach + side * (BEND + laneWidth);
      for (const [parent, children] of families) {
        let top = parent.y - (rows(children) * ROW) / 2;
        for (const node of children) {
          const own = node.edges.length > node.lanes.length ? width : widthOf.node(node.entity);
          const x = side > 0 ? near : near - own;
          Object.assign(node, { x, y: top + (node.rows * ROW) / 2, width: own });
          top += node.rows * ROW;
          node.lanes.forEach((lane, place) => {
            const y = node.y + (place - (node.lanes.length - 1) / 2) * ROW;
            Object.assign(lane, { y, side, gap: reach, start: reach + side * BEND, end: near });
          });
        }
      }
      reach = near + side * width;
      families = column.map((node) => [node, node.children]);
    }
  });
  const box = { left: 0, right: 0, top: 0, bottom: 0 };
  for (const { x, y, width, height } of order) {
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x + width)];
    box.top = Math.min(box.top, y - height / 2);
    box.bottom = Math.max(box.bottom, y + height / 2);
  }
  return { order, ...box };
}

// The trees one under another, in columns of at most this height.
function packed(trees, tallest) {
  let [x, y, width, height] = [0, 0, 0, 0];
  const places = trees.map(({ order, left, right, top, bottom }) => {
    if (y && y + bottom - top > tallest) [x, y] = [width + MARGIN, 0];
    const place = { order, dx: x - left, dy: y - top };
    y += bottom - top + MARGIN / 2;
    [width, height] = [Math.max(width, x + right - left), Math.max(height, y - MARGIN / 2)];
    return place;
  });
  return { places, width, height };
}

// Of a few arrangements, the one that can be shown largest in this frame.
function layOut(edges, frame, widthOf) {
  const zoomOf = ({ width, height }) => Math.min(frame.width / width, frame.height / height, 1);
  const arrangements = [Infinity, 12, 2].flatMap((fewestSplit) => {
    const trees = components(edges).map((order) =>
      tree(order, order[0].edges.length >= fewestSplit, widthOf),
    );
    const { height } = packed(trees, Infinity);
    return [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 11, 16].map((share) => packed(trees, height / share));
  });
  return arrangements.reduce((best, other) => (zoomOf(other) > zoomOf(best) ? other : best));
}

// A lane's whole edge as SVG paths: the line, and the arrowhead at the edge's tail.
function pathsOf({ node, edge, from, exit, y, side, gap, start, end }) {
  const middle = (gap + start) / 2;
  const origin = exit ? { x: end, y: exit.y } : { x: gap, y: from.y };
  const bend = exit
    ? `H${start}C${gap},${exit.y} ${gap},${y} ${start},${y}`
    : `C${middle},${from.y} ${middle},${y} ${start},${y}`;
  // Many edges leave an inner node at one point, so an arrow to it stands at its lane's start.
  const [tip, way] = edge.tail === node.entity ? [end, side] : [start, -side];
  return [
    `M${origin.x},${origin.y}${bend}H${end}`,
    `M${tip},${y}l${-7 * way},-3.5v7z`,
  ];
}
