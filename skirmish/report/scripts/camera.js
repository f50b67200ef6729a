// Which part of the map is in view. Tokens and lettering are drawn in pixels, so they are legible at any size.

const CLOSEST = 10;

class Camera {
  constructor(element, ground, moved) {
    Object.assign(this, { element, ground, moved, zoom: 1, width: 600, height: 400 });
    const [left, top, right, bottom] = ground.bounds;
    this.centre = [(left + right) / 2, (top + bottom) / 2];
    new ResizeObserver(() => this.measure() && moved()).observe(element);
    element.addEventListener("pointerdown", (event) => this.drag(event));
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
    const room = (size) => Math.max(1, size - (this.ground.square ? 0 : 56));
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
      const [low, high, half] = [this.ground.bounds[axis], this.ground.bounds[axis + 2], size / 2 / this.scale];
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
    if (!event.ctrlKey) return;
    event.preventDefault();
    const factor = Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100);
    this.zoomBy(factor, this.under(event).map((part, axis) => part + (this.centre[axis] - part) / factor));
  }

  drag(start) {
    if (this.zoom === 1) return;
    const [x, y] = this.centre;
    const stop = new AbortController();
    const follow = (event) => {
      const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (Math.hypot(across, down) < 4) return;
      this.lookAt([x - across / this.scale, y - down / this.scale]);
      this.moved();
    };
    addEventListener("pointermove", follow, { signal: stop.signal });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => stop.abort(), { signal: stop.signal });
  }
}
