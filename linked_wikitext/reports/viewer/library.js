// The list of documents, which a search or a filter narrows.

class Library {
  // Each entry has an article, its count of matches or mentions, and its title's rank.
  listed = [];

  constructor(articles, open) {
    Object.assign(this, { articles, open });
    // The list is one stop for Tab, and the arrows move within it.
    byId("documents").onkeydown = (event) => {
      const item = event.target.closest("li");
      const next = {
        ArrowDown: item.nextSibling,
        ArrowUp: item.previousSibling,
        Home: item.parentNode.firstChild,
        End: item.parentNode.lastChild,
      }[event.key];
      if (next !== undefined) event.preventDefault();
      if (next) this.#makeTabStop(next.firstChild).focus();
    };
  }

  list(search, filter) {
    const countIn = (article) => {
      if (search.query) return search.hitsIn(article, filter).length;
      if (!filter.narrows) return article.data.mentions.length;
      return article.mentions.filter((mention) => filter.keeps(mention)).length;
    };
    this.listed = this.articles
      .map((article) => ({ article, count: countIn(article), rank: search.rankOf(article) }))
      .filter(({ count, rank }) => count || rank < 2 || !(search.query || filter.narrows))
      .sort((a, b) => a.rank - b.rank);
    const all = counted(this.articles.length, "document");
    byId("document-count").textContent =
      this.listed.length < this.articles.length ? `${this.listed.length} of ${all}` : all;
    const item = ({ article, count }) => {
      const title = search.query ? counted(count, "match", "matches") : counted(count, "mention");
      const number = element("small", { title }, String(count));
      const properties = { onclick: () => this.open(article), tabIndex: -1 };
      const name = element("bdi", {}, article.data.title);
      return element("li", {}, element("button", properties, name, number));
    };
    fill(byId("documents"), this.listed.map(item));
  }

  placeOf(article) {
    return this.listed.findIndex((entry) => entry.article === article);
  }

  markOpen(article) {
    byId("documents").querySelector("[aria-current]")?.removeAttribute("aria-current");
    const button = byId("documents").children[this.placeOf(article)]?.firstChild;
    button?.setAttribute("aria-current", "true");
    this.#makeTabStop(button ?? byId("documents").querySelector("button"));
  }

  revealOpen(block) {
    byId("documents").querySelector("[aria-current]")?.scrollIntoView({ block });
  }

  #makeTabStop(button) {
    byId("documents").querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
    button?.setAttribute("tabindex", 0);
    return button;
  }
}
