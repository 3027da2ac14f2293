// The state (document, mention, search, filters), its controls, and the address that keeps it.

const articles = JSON.parse(byId("data").textContent).map(
  (data, index) => new Article(data, index),
);
const corpusTitle = document.title;
const filter = new Filter(articles, refilter);
const articleView = new ArticleView(jump);
const inspector = new Inspector(jump);
const graphView = new GraphView(jump);
let article, chosen, chosenFact, search, addressTimer;
let kept = [];
let listed = [];
let hits = [];
let hit = null;

function address() {
  return `#${article.index + 1}${chosen ? `.${chosen.index + 1}` : ""}`;
}

// Browsers limit how often the address may change, and a held key would pass that.
function updateAddressSoon() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", address()), 200);
}

// Runs `move` so that the browser's Back undoes it.
function remembering(move) {
  const before = address();
  history.replaceState(null, "", before);
  move();
  if (address() !== before) history.pushState(null, "", address());
}

function followAddress() {
  const [documentNumber, mentionNumber] = location.hash.slice(1).split(".").map(Number);
  openArticle(articles[documentNumber - 1] ?? articles[0], mentionNumber - 1);
}

function showChoice() {
  const marked = chosenFact ? [chosenFact] : chosen ? statedHere(inspector.facts, chosen) : [];
  articleView.choose(chosen, marked);
  inspector.show(chosen, marked);
  const position = kept.indexOf(chosen);
  byId("position").textContent = `${position < 0 ? "–" : position + 1} / ${kept.length}`;
  Object.assign(byId("scrubber"), {
    max: Math.max(kept.length - 1, 0),
    value: position,
    disabled: !kept.length,
  });
  byId("previous").disabled = !neighbour(-1);
  byId("next").disabled = !neighbour(1);
}

function choose(mention, fact = null) {
  [chosen, chosenFact] = [mention, fact];
  showChoice();
  markHit(null);
  if (mention) articleView.reveal(articleView.marks[mention.index]);
  updateAddressSoon();
}

function jump(mention, fact) {
  setOpen("show-graph", false);
  remembering(() => choose(mention, fact));
  // The button that was pressed may be gone, and the keys should go on working.
  if (!document.activeElement.closest("#stated, #stepper, header")) byId("reader").focus();
}

function neighbour(direction) {
  const from = chosen?.index ?? -1;
  return direction > 0
    ? kept.find((other) => other.index > from)
    : kept.findLast((other) => other.index < from);
}

function step(direction) {
  const mention = neighbour(direction);
  if (mention) choose(mention);
}

function nextFact() {
  const { facts } = inspector;
  const after = chosenFact && facts[facts.indexOf(chosenFact) + 1];
  const fact = (chosenFact ? after : facts.find(({ at }) => at.index >= chosen?.index)) ?? facts[0];
  if (fact) choose(fact.at, fact);
}

function openArticle(next, mentionIndex) {
  if (next !== article) articleView.show((article = next));
  document.title = `${article.data.title} · ${corpusTitle}`;
  filter.showCounts(article);
  markOpenArticle()?.scrollIntoView({ block: "nearest" });
  filterArticle();
  choose(article.mentions[mentionIndex] ?? kept[0] ?? article.mentions[0]);
  showGraph();
}

function stepArticle(direction) {
  const place = listed.findIndex((entry) => entry.article === article);
  const next = listed[place < 0 ? 0 : place + direction];
  if (next) remembering(() => openArticle(next.article));
}

function filterArticle() {
  kept = article.mentions.filter((mention) => filter.keeps(mention));
  articleView.mute(filter);
  inspector.list(
    article,
    article.facts.filter((fact) => filter.keepsEdge(fact)),
  );
  hits = search.hitsIn(article, filter);
  articleView.highlight("search", hits, 1);
}

// Typing and filtering leave the reader where they are. Enter is what moves.
function refilter() {
  listArticles();
  markOpenArticle();
  filterArticle();
  chosenFact = null;
  showChoice();
  markHit(null);
  showGraph();
}

function markHit(span) {
  hit = span;
  articleView.highlight("hit", hit ? [hit] : [], 2);
  const total = hit ? `${hits.indexOf(hit) + 1} / ${hits.length}` : `${hits.length} here`;
  byId("matches").value = search.query ? total : "";
}

function nextMatch(direction) {
  const [best] = listed;
  if (best?.rank === 0 && !search.hasMoved && best.article !== article) {
    search.hasMoved = true;
    return openArticle(best.article);
  }
  search.hasMoved = true;
  const place = chosen?.start ?? 0;
  let next = hit
    ? hits[hits.indexOf(hit) + direction]
    : direction > 0
      ? hits.find(({ start }) => start >= place)
      : hits.findLast(({ start }) => start < place);
  if (!next && search.query && best) {
    const current = listed.findIndex((entry) => entry.article === article);
    openArticle(listed.at(current < 0 ? 0 : (current + direction) % listed.length).article);
    next = hits.at(direction > 0 ? 0 : -1);
  }
  if (!next) return;
  const inside = article.mentions.find(({ start, end }) => start < next.end && next.start < end);
  if (inside) choose(inside);
  markHit(next);
  articleView.reveal(articleView.rangeOf(next));
}

function listArticles() {
  search = new Search(byId("search").value);
  const countIn = (each) => {
    if (search.query) return search.hitsIn(each, filter).length;
    if (!filter.narrows) return each.data.mentions.length;
    return each.mentions.filter((mention) => filter.keeps(mention)).length;
  };
  listed = articles
    .map((each) => ({ article: each, count: countIn(each), rank: search.rankOf(each) }))
    .filter(({ count, rank }) => count || rank < 2 || !(search.query || filter.narrows))
    .sort((a, b) => a.rank - b.rank);
  const all = counted(articles.length, "document");
  byId("document-count").textContent =
    listed.length < articles.length ? `${listed.length} of ${all}` : all;
  const item = ({ article: each, count }) => {
    const onclick = () => {
      setOpen("show-documents", false);
      remembering(() => openArticle(each));
    };
    const title = search.query ? counted(count, "match", "matches") : counted(count, "mention");
    const number = element("small", { title }, String(count));
    const name = element("bdi", {}, each.data.title);
    return element("li", {}, element("button", { onclick }, name, number));
  };
  fill(byId("documents"), listed.map(item));
}

function markOpenArticle() {
  byId("documents").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const place = listed.findIndex((entry) => entry.article === article);
  const button = byId("documents").children[place]?.firstChild;
  button?.setAttribute("aria-current", "true");
  return button;
}

const isOpen = (id) => document.body.classList.contains(id);

// A panel's button holds its state, and the style sheet reads it from a class on the body.
function setOpen(id, open = !isOpen(id)) {
  const button = byId(id);
  button.setAttribute(button.hasAttribute("aria-controls") ? "aria-expanded" : "aria-pressed", open);
  document.body.classList.toggle(id, open);
  if (id !== "show-graph") return;
  showGraph();
  if (open) byId("graph-window").focus();
}

function showGraph() {
  if (isOpen("show-graph")) graphView.show(article, filter, chosen);
}

function dismiss() {
  const open = ["show-documents", "show-graph", "show-filters"].find(isOpen);
  if (open) return setOpen(open, false);
  byId("search").value = "";
  byId("reader").focus();
  refilter();
}

const KEYS = {
  arrowright: () => step(1),
  arrowleft: () => step(-1),
  j: () => step(1),
  k: () => step(-1),
  "]": () => stepArticle(1),
  "[": () => stepArticle(-1),
  p: () => chosen && parentOf(chosen) && jump(parentOf(chosen)),
  f: nextFact,
  g: () => setOpen("show-graph"),
  "/": () => (byId("search").focus(), byId("search").select()),
  "?": () => byId("help").showModal(),
  escape: dismiss,
};

const GRAPH_KEYS = {
  ...KEYS,
  arrowright: () => graphView.camera.pan(-80, 0),
  arrowleft: () => graphView.camera.pan(80, 0),
  arrowdown: () => graphView.camera.pan(0, -80),
  arrowup: () => graphView.camera.pan(0, 80),
  "+": () => byId("zoom-in").click(),
  "=": () => byId("zoom-in").click(),
  "-": () => byId("zoom-out").click(),
  0: () => byId("fit").click(),
};

function onKey(event) {
  // Some keyboards need AltGr for brackets, which arrives as Control and Alt together.
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !"[]".includes(event.key);
  if (isShortcut || event.metaKey || byId("help").open) return;
  const [key, keys] = [event.key.toLowerCase(), isOpen("show-graph") ? GRAPH_KEYS : KEYS];
  if (key !== "escape" && event.target.matches("#search, select, #score")) {
    if (key !== "enter" || event.target !== byId("search")) return;
    setOpen("show-graph", false);
    remembering(() => nextMatch(event.shiftKey ? -1 : 1));
  } else if (Object.hasOwn(keys, key)) {
    event.preventDefault();
    keys[key]();
  }
}

function start() {
  for (const [source, { name, meaning }] of Object.entries(SOURCES)) {
    byId("legend").append(
      element("dt", {}, element("mark", { className: source }, name)),
      element("dd", {}, `${meaning} (${source})`),
    );
  }
  for (const id of ["show-documents", "show-filters", "show-facts", "show-graph"]) {
    byId(id).onclick = () => setOpen(id);
  }
  byId("show-help").onclick = KEYS["?"];
  byId("previous").onclick = () => step(-1);
  byId("next").onclick = () => step(1);
  byId("scrubber").oninput = ({ target }) => choose(kept[target.value]);
  byId("search").oninput = refilter;
  byId("reader").onpointerdown = () => setOpen("show-documents", false);
  addEventListener("keydown", onKey);
  addEventListener("popstate", followAddress);
  document.body.classList.toggle("single", articles.length === 1);
  listArticles();
  followAddress();
  markOpenArticle().scrollIntoView({ block: "center" });
}

if (articles.length) start();
else byId("title").textContent = "There are no documents.";
