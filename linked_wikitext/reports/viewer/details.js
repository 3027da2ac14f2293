// The chosen mention: what it names, and each fact that explains it.

const CONTEXT_CHARACTERS = 26;

function wikidataLink(id, text) {
  if (!/^[QP][1-9]\d*$/.test(id)) return text;
  const page = id.startsWith("P") ? `Property:${id}` : id;
  return outsideLink(`https://www.wikidata.org/wiki/${page}`, text);
}

// An earlier mention among the words around it, as a button that goes there.
function quotation(article, mention, jump) {
  if (!mention) return element("p", { className: "quotation" }, "Not mentioned before this point.");
  const from = Math.max(mention.start - CONTEXT_CHARACTERS, 0);
  const lead = article.text.slice(from, mention.start);
  return element(
    "button",
    { className: "quotation", title: "Go to this mention", onclick: () => jump(mention.index) },
    from ? lead.replace(/^\S*\s/, "…") : lead,
    element("b", {}, mention.text),
    article.text.slice(mention.end, mention.end + 4 * CONTEXT_CHARACTERS),
  );
}

function factItem(article, mention, fact, jump) {
  const property = fact.relation.replace(/^R:/, "").split(":")[0];
  const statement = element(
    "p",
    { className: "statement" },
    element("bdi", { className: "head" }, wikidataLink(fact.parent, fact.parentName)),
    element(
      "bdi",
      { className: "relation", title: fact.relation },
      wikidataLink(property, fact.label),
    ),
    element("bdi", { className: "tail" }, mention.name),
  );
  return element("li", {}, statement, quotation(article, fact.parentMention, jump));
}

function showHint(article, othersListed) {
  const reason = article.mentions.length
    ? "No mention here matches."
    : "This text has no mentions.";
  const elsewhere = othersListed ? ` The list has ${counted(othersListed, "other document")}.` : "";
  byId("details").replaceChildren(element("p", { className: "hint" }, reason + elsewhere));
}

function showDetails(article, mention, jump) {
  const { name, meaning } = SOURCES[mention.source];
  const kind = kindOf(mention.id);
  const items = mention.facts.map((fact) => factItem(article, mention, fact, jump));
  const plain = (heading, detail) =>
    element("li", {}, element("p", { className: "statement" }, element("b", {}, heading)), detail);
  if (mention.isRepeat)
    items.unshift(plain("Mentioned before", quotation(article, mention.previous, jump)));
  if (mention.isNew) {
    items.push(plain("New", element("p", { className: "quotation" }, "No fact is cited for it.")));
  }
  byId("details").replaceChildren(
    element("h2", { id: "name", dir: "auto" }, mention.name),
    element(
      "p",
      { id: "origin" },
      element(
        "span",
        { className: `badge ${mention.source}`, title: meaning },
        `${name} · ${mention.source}`,
      ),
      element(
        "span",
        { title: mention.id },
        kind === "entity" ? wikidataLink(mention.id, mention.id) : kind,
      ),
      mention.text !== mention.name && element("bdi", {}, `written “${mention.text}”`),
    ),
    element("ul", { id: "explanations" }, ...items),
  );
  byId("details").scrollTop = 0;
}
