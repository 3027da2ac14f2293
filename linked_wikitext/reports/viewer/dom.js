// Making elements. Corpus text only ever becomes text nodes and properties, never markup.

const byId = (id) => document.getElementById(id);

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

// Spreading a very long list into replaceChildren would overflow the stack.
function fill(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) fragment.append(child);
  parent.replaceChildren(fragment);
}

function outsideLink(href, text) {
  return element("a", { href, target: "_blank", rel: "noopener" }, text);
}

function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

const DOUBLE_TAP_MILLISECONDS = 500;
const FINGER_PIXELS = 30;

// After a tap that uncovers something else, a double tap's second half must not land on that.
function ignoreSecondTap(first) {
  if (!first.detail) return; // A key's click has no count.
  const swallow = (event) => {
    const distance = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
    if (distance > FINGER_PIXELS || event.target.closest("#graph")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  const options = { capture: true, signal: AbortSignal.timeout(DOUBLE_TAP_MILLISECONDS) };
  for (const type of ["mousedown", "click"]) addEventListener(type, swallow, options);
}
