// Laying a graph out as trees that grow sideways from their best connected nodes.
//
// A node's column is its distance from the root, so an edge joins one column or two neighbouring
// ones. Each edge has a level lane of its own that leads into its outer node and carries its label.
// It reaches that lane along an upright track in the gap before the column. Edges share a track
// only if they leave the same node, so no edge crosses a node or runs along a stranger's line.

const LANE_SPACE = 8;
const NODE_SPACE = 4;
const TRACK_SPACE = 9;
const ARROW_ROOM = 11;
const MARGIN = 26;

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);

// Each component, as its nodes in breadth-first order. A node's first lane is from its parent.
function components(edges, sizes) {
  const nodes = new Map();
  for (const edge of edges) {
    for (const entity of [edge.head, edge.tail]) {
      if (!nodes.has(entity)) {
        nodes.set(entity, { entity, ...sizes.get(entity), edges: [], lanes: [], children: [] });
      }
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
        const exit = other.depth === node.depth ? { node, width: 0, height: LANE_SPACE } : null;
        if (exit) node.lanes.push(exit);
        other.lanes.push({ node: other, edge, from: node, exit, ...sizes.get(edge) });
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
  for (const group of Map.groupBy(order[0].children, leader).values()) {
    sides[spanOf(sides[1]) < spanOf(sides[0]) ? 1 : 0].push(...group);
  }
  return sides;
}

const spanOf = (nodes) => sum(nodes.map(({ span }) => span));
const heightOf = (lanes) => sum(lanes.map(({ height }) => height + LANE_SPACE));

// Stacks the children about their parent's middle, and each child's lanes about its own.
function stack(parent) {
  let top = parent.y - spanOf(parent.children) / 2;
  for (const node of parent.children) {
    node.y = top + node.span / 2;
    top += node.span;
    let laneTop = node.y - heightOf(node.lanes) / 2;
    for (const lane of node.lanes) {
      lane.y = laneTop + heightOf([lane]) / 2;
      laneTop += heightOf([lane]);
    }
  }
}

// Gives each lane a track and the height at which its line sets out. Returns the number of tracks.
function assignTracks(lanes) {
  const bundles = [...Map.groupBy(lanes, (lane) => lane.exit ?? lane.from).values()];
  // An edge within the column takes an outer track, so it never meets a bundle's upright line.
  bundles.sort((a, b) => Boolean(a[0].exit) - Boolean(b[0].exit));
  const tracks = [];
  for (const bundle of bundles) {
    const [{ exit, from }] = bundle;
    const strangers = lanes.filter((lane) => lane.from !== from || lane.exit);
    const isTaken = (y) => strangers.some((lane) => Math.abs(lane.y - y) < 4);
    const origin = exit?.y ?? [0, 5, -5, 8, -8].map((dy) => from.y + dy).find((y) => !isTaken(y));
    const heights = [origin ?? from.y, ...bundle.map(({ y }) => y)];
    const [top, bottom] = [Math.min(...heights), Math.max(...heights)];
    const isFree = (runs) =>
      runs.every(
        (run) =>
          run.isWithin === Boolean(exit) &&
          (run.bottom + LANE_SPACE < top || bottom + LANE_SPACE < run.top),
      );
    if (!tracks.some(isFree)) tracks.push([]);
    const track = tracks.findIndex(isFree);
    tracks[track].push({ top, bottom, isWithin: Boolean(exit) });
    for (const lane of bundle) {
      Object.assign(lane, { track, origin: heights[0], isAlone: bundle.length === 1 });
    }
  }
  return tracks.length;
}

// Places the columns on one side of the root, from the place that the root reaches.
function placeColumns(root, branches, side, reach) {
  let parents = [{ y: root.y, children: branches }];
  while (parents.some(({ children }) => children.length)) {
    parents.forEach(stack);
    const column = parents.flatMap(({ children }) => children);
    const lanes = column.flatMap((node) => node.lanes).filter(({ edge }) => edge);
    const start = reach + side * TRACK_SPACE * (assignTracks(lanes) + 1);
    const end = start + side * (largest(lanes.map(({ width }) => width)) + 2 * ARROW_ROOM);
    const width = largest(column.map((node) => node.width));
    for (const lane of lanes) {
      const trackX = reach + side * TRACK_SPACE * (lane.track + 1);
      Object.assign(lane, { side, reach, trackX, start, end });
    }
    for (const node of column) {
      // A node from which edges lead on reaches as far as its column.
      if (node.edges.length > node.lanes.length) node.width = width;
      node.x = side > 0 ? end : end - node.width;
    }
    reach = end + side * width;
    parents = column;
  }
}

// One component, with its root's left edge at x = 0 and its middle at y = 0.
function tree(order, isTwoSided) {
  for (const node of order.toReversed()) {
    const outer = [node.lanes[0], node.lanes.at(-1)].filter(Boolean);
    // The node need reach only to its outer lanes' lines, and not past their labels.
    node.height = Math.max(node.height, heightOf(node.lanes) - heightOf(outer.slice(0, 1)) + 22);
    node.span = Math.max(node.height + NODE_SPACE, heightOf(node.lanes), spanOf(node.children));
  }
  const root = Object.assign(order[0], { x: 0, y: 0 });
  const [right, left] = isTwoSided ? halves(order) : [root.children, []];
  placeColumns(root, right, 1, root.width);
  placeColumns(root, left, -1, 0);
  const halfHeight = (node) => Math.max(node.height, heightOf(node.lanes)) / 2;
  return {
    order,
    left: -largest(order.map(({ x }) => -x)),
    right: largest(order.map(({ x, width }) => x + width)),
    top: -largest(order.map((node) => halfHeight(node) - node.y)),
    bottom: largest(order.map((node) => halfHeight(node) + node.y)),
  };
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

// Of a few arrangements, the one that can be shown largest in this frame. `sizes` has the width and
// the height of each entity's name and of each edge's label.
function layOut(edges, frame, sizes) {
  const zoomOf = ({ width, height }) => Math.min(frame.width / width, frame.height / height, 1);
  const arrangements = [Infinity, 12, 2].flatMap((fewestSplit) => {
    const trees = components(edges, sizes).map((order) =>
      tree(order, order[0].edges.length >= fewestSplit),
    );
    const { height } = packed(trees, Infinity);
    return [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 11, 16].map((share) => packed(trees, height / share));
  });
  return arrangements.reduce((best, other) => (zoomOf(other) > zoomOf(best) ? other : best));
}

// A lane's edge as SVG paths: the whole line, the part that no other edge shares, and the arrowhead.
function pathsOf({ node, edge, exit, isAlone, side, reach, origin, trackX, y, start, end }) {
  const [first, way] = exit ? [end, -side] : [reach, side];
  const down = Math.sign(y - origin);
  const radius = Math.min(Math.abs(y - origin) / 2, 6);
  const line =
    `M${first},${origin}H${trackX - way * radius}` +
    `Q${trackX},${origin} ${trackX},${origin + down * radius}V${y - down * radius}` +
    `Q${trackX},${y} ${trackX + side * radius},${y}H${end}`;
  const arrow = (x, at, towards) => `M${x},${at}l${-7 * towards},-3.5v7z`;
  // Many edges leave an inner node on one line, so an arrow to it stands at its lane's start.
  const backwards = exit ? arrow(end, origin, side) : arrow(start, y, -side);
  return {
    line,
    own: isAlone ? line : `M${trackX},${y}H${end}`,
    arrow: edge.tail === node.entity ? arrow(end, y, side) : backwards,
  };
}
