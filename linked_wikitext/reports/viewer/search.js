// Finding whole words, whatever their case, accents and dashes. Each hit is both counted and highlighted.

const PLAIN = { ø: "o", ł: "l", đ: "d", ı: "i", "‘": "'", "’": "'", "“": '"', "”": '"' };
const DASH = /[\u2010-\u2015\u2212]/g;
// Scripts that put no space between words have no whole words to keep.
const IN_WORD = /^(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{M}]/u;

// Each character stays one, so that a place in the result is a place in the text.
function folded(text) {
  const changing = /[A-Z\u00c0-\u024f\u0370-\u04ff\u1e00-\u1fff‘’“”]/g;
  return text.replace(DASH, "-").replace(changing, (character) => {
    const [plain] = character.toLowerCase().normalize("NFD");
    return PLAIN[plain] ?? plain;
  });
}

const foldedTexts = new WeakMap();

class Search {
  #words;
  #pattern;
  #isPrefix;

  constructor(typed) {
    this.query = typed.trim();
    this.#isPrefix = /[\p{L}\p{N}]\*$/u.test(this.query);
    const whole = folded(this.query.normalize("NFC")).replace(/\s+/g, " ");
    this.#words = this.#isPrefix ? whole.slice(0, -1) : whole;
    const escaped = [...this.#words].map((character) =>
      character === " " ? "\\s+" : `${character.replace(/[\\^$.*+?()[\]{}|]/, "\\$&")}\\p{M}*`,
    );
    const rest = this.#isPrefix ? "[\\p{L}\\p{N}\\p{M}]*" : "";
    this.#pattern = new RegExp(escaped.join("") + rest, "gu");
  }

  *#spansIn(text) {
    const isInWord = (at) => IN_WORD.test(text[at] ?? "");
    const cutsWord = (at) => isInWord(at - 1) && isInWord(at);
    for (const { index: start, 0: words } of text.matchAll(this.#pattern)) {
      const end = start + words.length;
      if (!cutsWord(start) && !cutsWord(end)) yield { start, end };
    }
  }

  // A heading is no part of the text, so its hit covers none of that, and says where it lies.
  #inHeadings({ data }) {
    return data.headings.flatMap(([place, , words], heading) =>
      [...this.#spansIn(folded(words))].map((span) => ({ start: place, end: place, heading, span })),
    );
  }

  #finds(text) {
    return !this.#spansIn(folded(text)).next().done;
  }

  // 0 for the very title, 1 for one that has the words, and 2 for any other.
  rankOf({ data }) {
    if (!this.query || !this.#finds(data.title)) return 2;
    return folded(data.title) === this.#words ? 0 : 1;
  }

  // The words themselves, and the mentions of an entity or a relation that they name.
  hitsIn(article, filter) {
    if (!this.query) return [];
    if (!foldedTexts.has(article)) foldedTexts.set(article, folded(article.data.text));
    const written = [...this.#inHeadings(article), ...this.#spansIn(foldedTexts.get(article))];
    written.sort((a, b) => a.start - b.start);
    const isMeant = ([id, name]) => folded(id) === this.#words || folded(name) === this.#words;
    const { entities, relations } = article.data;
    const ids = new Set([...entities, ...relations].filter(isMeant).map(([id]) => id));
    if (!ids.size && !filter.narrows) return written;

    const kept = article.mentions.filter((mention) => filter.keeps(mention));
    const cites = ({ relation }) => ids.has(relation);
    const named = kept.filter(
      ({ id, facts, edges }) => ids.has(id) || facts.some(cites) || edges.some(cites),
    );
    const hits = written.filter((hit) => !filter.narrows || kept.some((one) => overlaps(one, hit)));
    const spans = [...hits, ...named].sort((a, b) => a.start - b.start);
    const apart = [];
    for (const span of spans) if (span.start >= (apart.at(-1)?.end ?? 0)) apart.push(span);
    return apart;
  }
}
