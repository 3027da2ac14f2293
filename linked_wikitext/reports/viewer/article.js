// The article's text, with its headings and a mark for each mention.

class ArticleView {
  marks = [];
  #pieces = [];
  #headings = [];
  #emphasised = [];

  constructor(jump) {
    byId("text").onclick = ({ target }) => {
      const index = this.marks.indexOf(target);
      if (index >= 0) jump(this.article.mentions[index]);
    };
  }

  show(article) {
    this.article = article;
    const { title, tokens, url, revision, license } = article.data;
    fill(byId("text"), this.#blocks(article));
    byId("title").textContent = title;
    byId("summary").textContent = [
      counted(tokens, "token"),
      counted(article.mentions.length, "mention"),
      ...this.#counts(article),
    ].join(" · ");
    const credit = [
      url && outsideLink(url, "Source"),
      revision && `Revision ${revision}`,
      license && `Licence: ${license}`,
    ].filter(Boolean);
    fill(byId("credit"), credit.flatMap((part) => [" · ", part]).slice(1));
    byId("reader").scrollTop = 0;
  }

  #counts(article) {
    if (article.data.is_checked) return VERDICTS.map((each) => `${article.count(each)} ${each}`);
    return article.facts.length ? [counted(article.facts.length, "stated fact")] : [];
  }

  #blocks({ data: { text, headings }, mentions }) {
    const blocks = [];
    let [paragraph, written, nextHeading] = [null, 0, 0];
    this.#pieces = [];
    this.#headings = headings.map(([, level, words]) =>
      element(`h${Math.min(Math.max(level, 2), 4)}`, { dir: "auto" }, words),
    );
    const holder = (start) => {
      while (!paragraph && headings[nextHeading]?.[0] <= start) {
        blocks.push(this.#headings[nextHeading++]);
      }
      if (!paragraph) blocks.push((paragraph = element("p", { dir: "auto" })));
      return paragraph;
    };
    const piece = (start, end) => {
      this.#pieces.push({ start, node: new Text(text.slice(start, end)) });
      return this.#pieces.at(-1).node;
    };
    const writeUpTo = (stop) => {
      for (const { 0: run, index } of text.slice(written, stop).matchAll(/\n\s*|[^\n]+/g)) {
        const start = written + index;
        if (run[0] === "\n") paragraph = null;
        else holder(start).append(piece(start, start + run.length));
      }
    };
    this.marks = mentions.map(({ start, end, source, entity, facts }) => {
      writeUpTo(start);
      written = end;
      const isWrong = facts.some(
        ({ verdict, ends }) => verdict === "contradicted" && ends[1].start === start,
      );
      const className = isWrong ? `${source} contradicted` : source;
      const properties = { className, title: entity.name, role: "button" };
      return holder(start).appendChild(element("mark", properties, piece(start, end)));
    });
    writeUpTo(text.length);
    return blocks.concat(this.#headings.slice(nextHeading));
  }

  rangeOf({ start, end, heading, span }) {
    const range = new Range();
    if (span) {
      range.setStart(this.#headings[heading].firstChild, span.start);
      range.setEnd(this.#headings[heading].firstChild, span.end);
      return range;
    }
    const place = (offset, bias) => {
      let [low, high] = [0, this.#pieces.length - 1];
      while (low < high) {
        const middle = Math.ceil((low + high) / 2);
        if (this.#pieces[middle].start + bias <= offset) low = middle;
        else high = middle - 1;
      }
      const { node, start: first } = this.#pieces[low];
      return [node, Math.min(Math.max(offset - first, 0), node.length)];
    };
    range.setStart(...place(start, 0));
    range.setEnd(...place(end, 1));
    return range;
  }

  highlight(name, spans, priority = 0) {
    const highlight = Object.assign(new Highlight(), { priority });
    for (const span of spans) highlight.add(this.rangeOf(span));
    CSS.highlights.set(name, highlight);
  }

  mute(filter) {
    for (const mention of this.article.mentions) {
      this.marks[mention.index].classList.toggle("muted", !filter.keeps(mention));
    }
  }

  // Rings the ends of these facts or other edges, or else the mention's parent.
  choose(chosen, facts) {
    for (const mark of this.#emphasised) mark.classList.remove("chosen", "end", "parent", "same");
    this.#emphasised = [];
    const emphasise = (mention, role) => {
      this.marks[mention.index].classList.add(role);
      this.#emphasised.push(this.marks[mention.index]);
    };
    for (const mention of this.article.mentions) {
      if (mention.id === chosen?.id) emphasise(mention, mention === chosen ? "chosen" : "same");
    }
    for (const end of facts.flatMap(({ ends, parent, at }) => ends ?? [parent ?? at, at])) {
      emphasise(end, "end");
    }
    if (chosen && !facts.length && parentOf(chosen)) emphasise(parentOf(chosen), "parent");
    const [start, end] = facts[0]?.sentence ?? [];
    this.highlight("sentence", end ? [{ start, end }] : []);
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
