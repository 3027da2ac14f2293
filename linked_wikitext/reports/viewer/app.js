// The state (document, mention, filter), the controls that change it, and the address that keeps it.

const articles = JSON.parse(byId("data").textContent).map(
  (data, index) => new Article(data, index),
);
const corpusTitle = document.title;
const sources = new Set(Object.keys(SOURCES));
const articleView = new ArticleView(jump);
const graphView = new GraphView(jump);
let article, chosen, filter, addressTimer;
let kept = [];
let listed = [];
let nextHit = 0;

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

function choose(mention) {
  chosen = mention;
  articleView.choose(mention);
  if (mention) showDetails(article, mention, jump);
  else showHint(article, listed.filter((other) => other !== article).length);
  graphView.show(article, mention);
  const position = kept.indexOf(mention);
  byId("position").textContent = `${position < 0 ? "–" : position + 1} / ${kept.length}`;
  Object.assign(byId("scrubber"), {
    max: Math.max(kept.length - 1, 0),
    value: position,
    disabled: !kept.length,
  });
  byId("previous").disabled = !neighbour(-1);
  byId("next").disabled = !neighbour(1);
  if (mention) articleView.reveal(articleView.marks[mention.index]);
  updateAddressSoon();
}

function jump(index) {
  remembering(() => choose(article.mentions[index]));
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

function openArticle(next, mentionIndex) {
  if (next !== article) articleView.show((article = next));
  document.title = `${article.data.title} · ${corpusTitle}`;
  for (const source of Object.keys(SOURCES)) {
    const count = article.mentions.filter((mention) => mention.source === source).length;
    byId(`source-${source}`).lastChild.textContent = count;
  }
  markOpenArticle()?.scrollIntoView({ block: "nearest" });
  filterArticle(article.mentions[mentionIndex]);
}

function stepArticle(direction) {
  const after = listed.find((other) => other.index > article.index);
  const next = direction > 0 ? after : listed.findLast((other) => other.index < article.index);
  if (next) remembering(() => openArticle(next));
}

function filterArticle(wanted) {
  kept = article.mentions.filter((mention) => filter.keeps(mention));
  articleView.applyFilter(filter);
  nextHit = 0;
  choose(wanted ?? kept[0]);
  if (!chosen) nextMatch();
}

function nextMatch() {
  const { hits } = articleView;
  if (kept.length) choose(neighbour(1) ?? kept[0]);
  else if (hits.length) articleView.reveal(hits[nextHit++ % hits.length]);
}

function listArticles() {
  filter = new Filter(byId("search").value, sources, byId("kind").value);
  const matches = articles
    .map((each) => [each, filter.countIn(each)])
    .filter(([, count]) => count !== null);
  listed = matches.map(([each]) => each);
  const all = counted(articles.length, "document");
  byId("document-count").textContent =
    listed.length < articles.length ? `${listed.length} of ${all}` : all;
  const item = ([each, count]) => {
    const onclick = () => {
      setPressed("show-documents", false);
      remembering(() => openArticle(each));
    };
    const number = element("small", { title: counted(count, "mention") }, String(count));
    return element(
      "li",
      {},
      element("button", { onclick }, element("bdi", {}, each.data.title), number),
    );
  };
  fill(byId("documents"), matches.map(item));
}

function markOpenArticle() {
  byId("documents").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const button = byId("documents").children[listed.indexOf(article)]?.firstChild;
  button?.setAttribute("aria-current", "true");
  return button;
}

function refilter() {
  listArticles();
  markOpenArticle();
  filterArticle(chosen && filter.keeps(chosen) ? chosen : undefined);
}

// A panel's button holds its state, and the style sheet reads it from a class on the body.
function setPressed(id, pressed = !document.body.classList.contains(id)) {
  byId(id).setAttribute(id === "show-documents" ? "aria-expanded" : "aria-pressed", pressed);
  document.body.classList.toggle(id, pressed);
  if (id === "show-whole") graphView.whole = pressed;
}

function addSourceControls() {
  const chips = Object.entries(SOURCES).map(([source, { name, meaning }]) => {
    byId("legend").append(
      element("dt", {}, element("mark", { className: source }, name)),
      element("dd", {}, `${meaning} (${source})`),
    );
    const properties = {
      id: `source-${source}`,
      className: `chip ${source}`,
      title: meaning,
      ariaPressed: "true",
    };
    const chip = element("button", properties, name, element("small"));
    chip.onclick = () => {
      if (!sources.delete(source)) sources.add(source);
      chip.ariaPressed = sources.has(source);
      refilter();
    };
    return chip;
  });
  byId("filters").prepend(...chips);
}

function dismiss() {
  const open = ["show-whole", "show-documents"].find((id) => document.body.classList.contains(id));
  if (open) return setPressed(open, false);
  byId("search").value = "";
  byId("search").blur();
  refilter();
}

const KEYS = {
  arrowright: () => step(1),
  arrowleft: () => step(-1),
  j: () => step(1),
  k: () => step(-1),
  "]": () => stepArticle(1),
  "[": () => stepArticle(-1),
  p: () => chosen && parentsOf(chosen).length && jump(parentsOf(chosen)[0].index),
  g: () => setPressed("show-whole"),
  "/": () => byId("search").focus(),
  "?": () => byId("help").showModal(),
  escape: dismiss,
};

function onKey(event) {
  // Some keyboards need AltGr for brackets, which arrives as Control and Alt together.
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !"[]".includes(event.key);
  if (isShortcut || event.metaKey || byId("help").open) return;
  const key = event.key.toLowerCase();
  if (event.target === byId("search") && key !== "escape") {
    if (key !== "enter") return;
    if (!listed.includes(article) && listed.length) remembering(() => openArticle(listed[0]));
    else nextMatch();
  } else if (Object.hasOwn(KEYS, key)) {
    event.preventDefault();
    KEYS[key]();
  }
}

function start() {
  addSourceControls();
  for (const id of ["show-documents", "show-graph", "show-whole"])
    byId(id).onclick = () => setPressed(id);
  byId("show-help").onclick = KEYS["?"];
  byId("previous").onclick = () => step(-1);
  byId("next").onclick = () => step(1);
  byId("scrubber").oninput = ({ target }) => choose(kept[target.value]);
  byId("search").oninput = byId("kind").onchange = refilter;
  byId("reader").onpointerdown = () => setPressed("show-documents", false);
  addEventListener("keydown", onKey);
  addEventListener("popstate", followAddress);
  document.body.classList.toggle("single", articles.length === 1);
  listArticles();
  followAddress();
  markOpenArticle().scrollIntoView({ block: "center" });
}

if (articles.length) start();
else byId("title").textContent = "There are no documents.";
