// The page's address, such as `#3.17&fact=2&search=Ulm`, which keeps the reader's place and settings.

class Address {
  #timer;

  // `describe` gives the document's and the mention's numbers, and then the other fields.
  constructor(describe) {
    this.describe = describe;
  }

  static read() {
    const [place, ...fields] = location.hash.slice(1).split("&");
    const [documentNumber, mentionNumber] = place.split(".").map(Number);
    const named = Object.fromEntries(new URLSearchParams(fields.join("&")));
    return { ...named, documentNumber, mentionNumber };
  }

  get #text() {
    const { documentNumber, mentionNumber, ...fields } = this.describe();
    const place = [documentNumber, mentionNumber].filter(Boolean).join(".");
    const rest = new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
    return `#${[place, String(rest)].filter(Boolean).join("&")}`;
  }

  // Browsers limit how often the address may change, and a held key would pass that.
  updateSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => history.replaceState(null, "", this.#text), 200);
  }

  // Runs `move` so that the browser's Back undoes it.
  remembering(move) {
    const before = this.#text;
    history.replaceState(null, "", before);
    move();
    if (this.#text !== before) history.pushState(null, "", this.#text);
  }
}
