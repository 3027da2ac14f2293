// The state (document, mention, fact, search), and the controls and keys that change it.

const articles = JSON.parse(byId("data").textContent).map(
  (data, index) => new Article(data, index),
);
const corpusTitle = document.title;
const filter = new Filter(articles, refilter);
const library = new Library(articles, openFromList);
const articleView = new ArticleView(jump);
const inspector = new Inspector(jump);
const graphView = new GraphView(jump);
// The chosen edge is a stated fact, or one of the chosen mention's other edges.
let article, chosen, chosenEdge, search;
let kept = [];
let hits = [];
let hit = null;

const address = new Address(() => ({
  documentNumber: article.index + 1,
  mentionNumber: chosen && chosen.index + 1,
  fact: article.facts.indexOf(chosenEdge) + 1,
  edge: chosen && chosen.edges.indexOf(chosenEdge) + 1,
  search: search.query,
  match: hits.indexOf(hit) + 1,
  ...filter.settings,
}));

function followAddress() {
  const { documentNumber, mentionNumber, fact, edge, match, ...settings } = Address.read();
  byId("search").value = settings.search ?? "";
  filter.settings = settings;
  listArticles();
  openArticle(articles[documentNumber - 1] ?? articles[0], mentionNumber - 1);
  choose(chosen, article.facts[fact - 1] ?? chosen?.edges[edge - 1]);
  if (hits[match - 1]) showHit(hits[match - 1]);
}

function showChoice() {
  const marked = chosenEdge ? [chosenEdge] : chosen ? statedHere(inspector.facts, chosen) : [];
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

function choose(mention, edge = null) {
  [chosen, chosenEdge] = [mention, edge];
  showChoice();
  markHit(null);
  if (mention) articleView.reveal(articleView.marks[mention.index]);
}

function jump(mention, edge) {
  setOpen("show-graph", false);
  address.remembering(() => choose(mention, edge));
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
  const next = facts.includes(chosenEdge)
    ? facts[facts.indexOf(chosenEdge) + 1]
    : facts.find(({ at }) => at.index >= chosen?.index);
  const fact = next ?? facts[0];
  if (fact) choose(fact.at, fact);
}

function openArticle(next, mentionIndex) {
  if (next !== article) articleView.show((article = next));
  document.title = `${article.data.title} · ${corpusTitle}`;
  filter.showCounts(article);
  library.markOpen(article);
  library.revealOpen("nearest");
  filterArticle();
  choose(article.mentions[mentionIndex] ?? kept[0] ?? article.mentions[0]);
  showGraph();
  // Page Down and Space scroll only what has the focus.
  if (document.activeElement !== byId("search")) focusContent();
}

// A search's result opens at its first match.
function openFromList(next) {
  setOpen("show-documents", false);
  address.remembering(() => {
    openArticle(next);
    if (hits.length) goToHit(hits[0]);
  });
}

function stepArticle(direction) {
  const place = library.placeOf(article);
  const next = library.listed[place < 0 ? 0 : place + direction];
  if (next) openFromList(next.article);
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
  library.markOpen(article);
  filterArticle();
  chosenEdge = null;
  showChoice();
  markHit(null);
  showGraph();
}

function markHit(span) {
  hit = span;
  articleView.highlight("hit", hit ? [hit] : [], 2);
  const here = hit ? `${hits.indexOf(hit) + 1} / ${hits.length}` : `${hits.length} here`;
  const others = library.listed.filter((entry) => entry.article !== article).length;
  const parts = [here, others && counted(others, "other document"), filter.narrows && "filtered"];
  byId("matches").value = search.query ? parts.filter(Boolean).join(", ") : "";
  address.updateSoon();
}

function showHit(span) {
  markHit(span);
  articleView.reveal(articleView.rangeOf(span));
}

function goToHit(span) {
  const inside = article.mentions.find((mention) => overlaps(mention, span));
  if (inside) choose(inside);
  showHit(span);
}

function nextMatch(direction) {
  const { listed } = library;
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
    const current = library.placeOf(article);
    openArticle(listed.at(current < 0 ? 0 : (current + direction) % listed.length).article);
    next = hits.at(direction > 0 ? 0 : -1);
  }
  if (next) goToHit(next);
}

function listArticles() {
  search = new Search(byId("search").value);
  library.list(search, filter);
}

// Where the list is a drawer, it opens to show the documents that match.
function onSearch() {
  refilter();
  const isDrawer = byId("show-documents").checkVisibility();
  setOpen("show-documents", isDrawer && search.query !== "");
}

const isOpen = (id) => document.body.classList.contains(id);

// A panel's button holds its state, and the style sheet reads it from a class on the body.
function setOpen(id, open = !isOpen(id)) {
  const button = byId(id);
  if (open === isOpen(id)) return;
  button.setAttribute(button.hasAttribute("aria-controls") ? "aria-expanded" : "aria-pressed", open);
  document.body.classList.toggle(id, open);
  if (id === "show-documents" && open && !search.query) library.revealOpen("center");
  if (id !== "show-graph") return;
  showGraph();
  if (document.activeElement !== byId("search")) focusContent();
}

function focusContent() {
  byId(isOpen("show-graph") ? "graph-window" : "reader").focus();
}

function showHelp() {
  byId("help").showModal();
  byId("help").querySelector("h2").focus(); // Left alone, the focus goes to Close, at its end.
}

function showGraph() {
  if (isOpen("show-graph")) graphView.show(article, filter, chosen);
}

function dismiss() {
  const open = ["show-documents", "show-graph", "show-filters"].find(isOpen);
  if (open && document.activeElement !== byId("search")) return setOpen(open, false);
  byId("search").value = "";
  onSearch();
  focusContent();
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
  "?": showHelp,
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
    setOpen("show-documents", false);
    address.remembering(() => nextMatch(event.shiftKey ? -1 : 1));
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
  byId("show-help").onclick = showHelp;
  byId("previous").onclick = () => step(-1);
  byId("next").onclick = () => step(1);
  byId("scrubber").oninput = ({ target }) => choose(kept[target.value]);
  byId("search").oninput = onSearch;
  byId("reader").onpointerdown = () => setOpen("show-documents", false);
  addEventListener("keydown", onKey);
  addEventListener("popstate", followAddress);
  document.body.classList.toggle("single", articles.length === 1);
  followAddress();
  library.revealOpen("center");
}

if (articles.length) start();
else byId("title").textContent = "There are no documents.";
