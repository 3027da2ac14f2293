// The article's text, with a mark for each mention.

const MOST_HIGHLIGHTS = 2000;

class ArticleView {
  marks = [];
  hits = [];
  #emphasised = [];

  constructor(jump) {
    byId("text").onclick = ({ target }) => {
      const index = this.marks.indexOf(target);
      if (index >= 0) jump(index);
    };
  }

  show(article) {
    this.article = article;
    const { title, tokens, rest, url, revision, license } = article.data;
    const paragraphs = [element("p", { dir: "auto" })];
    const write = (text) =>
      text.split(/\n\s*/).forEach((line, number) => {
        if (number) paragraphs.push(element("p", { dir: "auto" }));
        paragraphs.at(-1).append(line);
      });
    this.marks = article.mentions.map(({ before, text, source, name }) => {
      write(before);
      const mark = element("mark", { className: source, title: name, role: "button" }, text);
      paragraphs.at(-1).append(mark);
      return mark;
    });
    write(rest);
    fill(byId("text"), paragraphs);

    const explained = article.mentions.filter(KINDS.explained).length;
    byId("title").textContent = title;
    byId("summary").textContent = [
      counted(tokens, "token"),
      counted(article.mentions.length, "mention"),
      `${explained.toLocaleString("en")} explained by a fact`,
    ].join(" · ");
    const credit = [
      url && outsideLink(url, "Source"),
      revision && `Revision ${revision}`,
      license && `Licence: ${license}`,
    ];
    fill(
      byId("credit"),
      credit
        .filter(Boolean)
        .flatMap((part) => [" · ", part])
        .slice(1),
    );
    byId("reader").scrollTop = 0;
  }

  applyFilter(filter) {
    for (const mention of this.article.mentions) {
      this.marks[mention.index].classList.toggle("muted", !filter.keeps(mention));
    }
    this.hits = filter.query ? this.#rangesOf(filter.pattern) : [];
    CSS.highlights?.set("search", new Highlight(...this.hits));
  }

  // A match may run through several text nodes, when it starts or ends inside a mark.
  #rangesOf(pattern) {
    const walker = document.createTreeWalker(byId("text"), NodeFilter.SHOW_TEXT);
    const pieces = [];
    let text = "";
    while (walker.nextNode()) {
      pieces.push({ node: walker.currentNode, start: text.length });
      text += walker.currentNode.data;
    }
    let at = 0;
    const place = (offset) => {
      while (pieces[at + 1]?.start <= offset) at += 1;
      return [pieces[at].node, offset - pieces[at].start];
    };
    const ranges = [];
    for (const match of text.matchAll(new RegExp(pattern, "gi"))) {
      const range = new Range();
      range.setStart(...place(match.index));
      range.setEnd(...place(match.index + match[0].length));
      if (ranges.push(range) === MOST_HIGHLIGHTS) break;
    }
    return ranges;
  }

  choose(chosen) {
    for (const mark of this.#emphasised) mark.classList.remove("chosen", "parent", "same");
    this.#emphasised = [];
    if (!chosen) return;
    const emphasise = (mention, role) => {
      this.marks[mention.index].classList.add(role);
      this.#emphasised.push(this.marks[mention.index]);
    };
    for (const mention of this.article.mentions) {
      if (mention.id === chosen.id) emphasise(mention, mention === chosen ? "chosen" : "same");
    }
    for (const parent of parentsOf(chosen)) emphasise(parent, "parent");
  }

  // Scrolls only when the mark or range is at an edge of the window, or beyond.
  reveal(target) {
    const reader = byId("reader");
    const frame = reader.getBoundingClientRect();
    const { top, bottom } = target.getBoundingClientRect();
    if (top < frame.top + 8 || bottom > frame.bottom - 24) {
      reader.scrollTop += top - frame.top - frame.height / 3;
    }
  }
}
