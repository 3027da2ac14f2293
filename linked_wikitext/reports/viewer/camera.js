// Panning and zooming the graph by mouse, wheel, fingers and keys.

const FIT_MARGIN = 12;
const LARGEST_ZOOM = 3;
const LEGIBLE_ZOOM = 0.85;
const DRAG_PIXELS = 5;

class Camera {
  #view = { x: 0, y: 0, zoom: 1 };
  #content = { width: 1, height: 1 };
  #pointers = new Map();
  #travelled = 0;

  constructor(frame, canvas) {
    Object.assign(this, { frame, canvas });
    frame.onpointerdown = (event) => {
      if (event.isPrimary) this.#pointers.clear();
      this.#pointers.set(event.pointerId, this.#pointOf(event));
      this.#travelled = 0;
    };
    addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, ({ pointerId }) => this.#pointers.delete(pointerId));
    }
    // A drag that ends on a node is no click on it. A key's click has no count.
    const endsDrag = ({ detail }) => detail > 0 && this.#travelled > DRAG_PIXELS;
    frame.addEventListener("click", (event) => endsDrag(event) && event.stopPropagation(), true);
    frame.onwheel = (event) => {
      event.preventDefault();
      const pixels = event.deltaMode ? 30 * event.deltaY : event.deltaY;
      this.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), this.#pointOf(event));
    };
    frame.addEventListener("focusin", ({ target }) => {
      if (target !== frame && !this.#pointers.size) this.bringIntoView(target);
    });
  }

  get room() {
    const { clientWidth, clientHeight } = this.frame;
    return { width: clientWidth - 2 * FIT_MARGIN, height: clientHeight - 2 * FIT_MARGIN };
  }

  get #fittingZoom() {
    const { width, height } = this.#content;
    return Math.min(this.room.width / width, this.room.height / height, 1.3);
  }

  // A graph that is too large to read whole opens on one node, and Fit shows all of it.
  open(content, focus) {
    this.#content = content;
    this.fit();
    if (focus && this.#view.zoom < LEGIBLE_ZOOM) this.#closeIn(focus);
  }

  fit() {
    this.#centre(this.#content.width / 2, this.#content.height / 2, this.#fittingZoom);
  }

  pan(dx, dy) {
    const { x, y, zoom } = this.#view;
    this.#set(x + dx, y + dy, zoom);
  }

  zoom(factor, about = { x: this.frame.clientWidth / 2, y: this.frame.clientHeight / 2 }) {
    const { x, y, zoom: before } = this.#view;
    const zoom = Math.min(Math.max(before * factor, this.#fittingZoom / 2), LARGEST_ZOOM);
    const kept = (point, origin) => point - ((point - origin) * zoom) / before;
    this.#set(kept(about.x, x), kept(about.y, y), zoom);
  }

  bringIntoView(target) {
    const [box, frame] = [target, this.frame].map((each) => each.getBoundingClientRect());
    const isAcross = box.left >= frame.left && box.right <= frame.right;
    const isInside = isAcross && box.top >= frame.top && box.bottom <= frame.bottom;
    if (!isInside) this.#closeIn(target);
  }

  // The target comes as near to the middle as it can while the graph fills the window.
  #closeIn({ offsetLeft, offsetTop, offsetWidth, offsetHeight }) {
    const zoom = Math.max(this.#view.zoom, LEGIBLE_ZOOM);
    const within = (middle, side) => {
      const half = Math.min(this.room[side] / zoom, this.#content[side]) / 2;
      return Math.min(Math.max(middle, half), this.#content[side] - half);
    };
    const x = within(offsetLeft + offsetWidth / 2, "width");
    this.#centre(x, within(offsetTop + offsetHeight / 2, "height"), zoom);
  }

  #centre(x, y, zoom) {
    this.#set(this.frame.clientWidth / 2 - x * zoom, this.frame.clientHeight / 2 - y * zoom, zoom);
  }

  #set(x, y, zoom) {
    this.#view = { x, y, zoom };
    this.canvas.style.transform = `translate(${x}px, ${y}px) scale(${zoom})`;
  }

  #pointOf({ clientX, clientY }) {
    const { left, top } = this.frame.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    const now = this.#pointOf(event);
    const [, other] = [...this.#pointers].find(([id]) => id !== event.pointerId) ?? [];
    const apart = (a, b) => Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1);
    this.#pointers.set(event.pointerId, now);
    this.#travelled += apart(now, before);
    if (other) this.zoom(apart(now, other) / apart(before, other), other);
    else this.pan(now.x - before.x, now.y - before.y);
  }
}
