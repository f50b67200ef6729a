// Which part of the map is in view. Tokens and lettering are drawn in pixels, so they are legible at any size.

const CLOSEST = 10;
const RULER = 18;
// How many pixels a click may slip, and still be no drag.
const SLIP = 6;

class Camera {
  constructor(element, ground, moved, tapped) {
    Object.assign(this, { element, ground, moved, tapped, zoom: 1, width: 600, height: 400, pointers: new Map() });
    const [left, top, right, bottom] = ground.bounds;
    this.centre = [(left + right) / 2, (top + bottom) / 2];
    new ResizeObserver(() => this.measure() && moved()).observe(element);
    element.addEventListener("pointerdown", (event) => this.press(event));
    element.addEventListener("pointermove", (event) => this.drag(event));
    element.addEventListener("pointerup", (event) => this.release(event));
    element.addEventListener("pointercancel", (event) => this.release(event));
    element.addEventListener("dblclick", (event) => this.zoomBy(1.8, this.under(event)));
    element.addEventListener("wheel", (event) => this.pinch(event), { passive: false });
  }

  measure() {
    const { width, height } = this.element.getBoundingClientRect();
    if (width && height) Object.assign(this, { width, height });
    this.element.setAttribute("viewBox", `0 0 ${this.width} ${this.height}`);
    return width > 0;
  }

  // Pixels to a metre.
  get scale() {
    const [left, top, right, bottom] = this.ground.bounds;
    const room = (size) => Math.max(1, size - (this.ground.square ? 2 * RULER : 56));
    return this.zoom * Math.min(room(this.width) / (right - left), room(this.height) / (bottom - top));
  }

  pixel([x, y]) {
    const scale = this.scale;
    return { x: (x - this.centre[0]) * scale + this.width / 2, y: (y - this.centre[1]) * scale + this.height / 2 };
  }

  under(event) {
    const box = this.element.getBoundingClientRect();
    const offsets = [event.clientX - box.left - this.width / 2, event.clientY - box.top - this.height / 2];
    return offsets.map((offset, axis) => this.centre[axis] + offset / this.scale);
  }

  lookAt(point) {
    this.centre = [this.width, this.height].map((size, axis) => {
      const [low, high, half] = [this.ground.bounds[axis], this.ground.bounds[axis + 2], (size / 2 - RULER) / this.scale];
      return high - low <= 2 * half ? (low + high) / 2 : Math.max(low + half, Math.min(high - half, point[axis]));
    });
  }

  keepInView(point) {
    const { x, y } = this.pixel(point);
    if (Math.abs(x / this.width - 0.5) > 0.4 || Math.abs(y / this.height - 0.5) > 0.4) this.lookAt(point);
  }

  zoomBy(factor, point = this.centre) {
    this.zoom = Math.max(1, Math.min(CLOSEST, this.zoom * factor));
    this.element.classList.toggle("zoomed", this.zoom > 1);
    this.lookAt(point);
    this.moved();
  }

  pinch(event) {
    if (!event.ctrlKey && !this.wheelZooms) return;
    event.preventDefault();
    const factor = Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100);
    this.zoomBy(factor, this.under(event).map((part, axis) => part + (this.centre[axis] - part) / factor));
  }

  // What was pressed is noted at once, since play may draw every token again before the release.
  // `pickUp` can take a drag for itself, by returning what is to follow it.
  press(event) {
    if (event.button) return;
    this.element.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, event);
    const token = event.target.closest(".token")?.dataset.number;
    const alone = this.pointers.size === 1;
    this.gesture?.carried?.cancel();
    this.gesture = { start: event, token, dragged: !alone, carried: alone ? this.pickUp?.(token) : null };
  }

  drag(event) {
    const { gesture, pointers } = this;
    if (!pointers.has(event.pointerId)) return;
    gesture.dragged ||= Math.hypot(event.clientX - gesture.start.clientX, event.clientY - gesture.start.clientY) > SLIP;
    if (!gesture.dragged) return;
    if (gesture.carried) return gesture.carried.follow(event);
    const before = this.grip();
    const held = this.under(before);
    pointers.set(event.pointerId, event);
    const after = this.grip();
    if (before.span && after.span) this.zoom = Math.max(1, Math.min(CLOSEST, (this.zoom * after.span) / before.span));
    this.zoomBy(1, this.under(after).map((part, axis) => this.centre[axis] + held[axis] - part));
  }

  // The middle of the fingers that are down, and how far apart they are.
  grip() {
    const [one, other = one] = this.pointers.values();
    const span = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    return { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2, span };
  }

  release(event) {
    if (!this.pointers.delete(event.pointerId) || this.pointers.size) return;
    const { dragged, carried, token, start } = this.gesture;
    this.gesture = null;
    if (event.type === "pointercancel") carried?.cancel();
    else if (dragged) carried?.drop(event);
    else this.tapped(token, start);
  }
}
