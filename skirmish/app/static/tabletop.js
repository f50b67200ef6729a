// The report's map, made to be pointed at: by mouse, by touch, or with a cursor that the arrow keys move.

import { Board, html, svg } from "./map.js";
import { part } from "./widgets.js";

const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NEAR_ENOUGH = 26;
const THINGS = { lock: "M-4 0h8v6h-8zM-2.5 0v-2a2.5 2.5 0 0 1 5 0v2", item: "M0-5 5 0 0 5-5 0z", mine: "M-5 4 0-5 5 4z", fuse: "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0zM2-5l3-4" };

export class Tabletop extends Board {
  // `hands` has `tip` and `tap`, and perhaps `drop`. Each is told a spot and the number of anyone on it.
  constructor(ground, hands) {
    const element = part(".board");
    super(element, { ground, looks: {} }, [], (token, event) => this.tapped(token, event));
    Object.assign(this, { element, hands, tip: part(".tip"), cursor: null, extras: {} });
    this.lay(ground);
    Object.assign(this.camera, { wheelZooms: true, pickUp: (token) => this.pickUp(token) });
    Object.assign(element, { role: "application", ariaLabel: "The map. The arrow keys point, and Enter chooses." });
    element.addEventListener("pointermove", (event) => this.hover(event));
    element.addEventListener("pointerleave", () => this.point(null));
    element.addEventListener("blur", () => this.point(null));
    element.addEventListener("focus", () => element.matches(":focus-visible") && this.point(this.lastPointed ?? this.start));
    element.addEventListener("keydown", (event) => this.press(event));
    element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      if (!this.camera.gesture) this.tapped(event.target.closest(".token")?.dataset.number, event);
    });
    part("[data-command=closer]").onclick = () => this.camera.zoomBy(1.6, this.start.at);
    part("[data-command=further]").onclick = () => this.camera.zoomBy(1 / 1.6);
    this.camera.measure();
  }

  lay(ground) {
    this.ground = this.camera.ground = ground;
    this.spots = ground.spots.map(([name, x, y, label]) => ({ name, label, at: [x, y] }));
    this.named = new Map(this.spots.map((spot) => [spot.name, spot]));
    this.cells = new Map(ground.square ? this.spots.map((spot) => [this.cellOf(spot.at), spot]) : []);
  }

  // `extras` has the spots that are `lit` and in what `colour`, `badges` by person, `marks` by spot, `things`, spots in
  // `sight`, squares that are `unknown`, and the `blast` of what is being aimed.
  show(screen, who, extras) {
    const changed = screen.moment !== this.shownMoment;
    Object.assign(this, { people: screen.people, looks: screen.looks, extras, shownMoment: screen.moment, lastPointed: null });
    const at = screen.moment.states[who[0]]?.at;
    if (at && changed) this.camera.keepInView(at);
    this.draw({ ...screen.moment, who, chosen: null, camp: screen.camp }, changed ? 350 : 0);
    this.point(this.cursor);
  }

  // The tip says more than the browser's own would, and they would lie on each other.
  token(place, moment) {
    const made = super.token(place, moment);
    made.querySelector("title").remove();
    return made;
  }

  get start() {
    return this.spotAt(this.moment?.states[this.moment.who[0]]?.at ?? this.camera.centre, Infinity);
  }

  cellOf(at) {
    return at.map((metres) => Math.floor(metres / this.ground.square)).join();
  }

  spotAt(at, pixels = NEAR_ENOUGH) {
    const cell = this.cells.get(this.cellOf(at));
    if (cell || (this.ground.square && pixels < Infinity)) return cell ?? null;
    const nearest = least(this.spots, (spot) => apart(spot.at, at));
    return apart(nearest.at, at) * this.camera.scale <= pixels ? nearest : null;
  }

  // Those in action come first.
  peopleAt(spot) {
    const here = [...this.places.values()].filter(({ state }) => String(state.at) === String(spot.at));
    return here.sort((a, b) => (b.state.presence === "in action") - (a.state.presence === "in action")).map(({ number }) => number);
  }

  doorsBy(spot) {
    const middle = ([x0, y0, x1, y1]) => [(x0 + x1) / 2, (y0 + y1) / 2];
    const near = this.ground.doors.filter(({ line }) => apart(middle(line), spot.at) <= this.ground.square * 1.15);
    return [...new Set(near.map((door) => door.name))];
  }

  under(token, event) {
    if (token !== undefined) return { spot: this.spotAt(this.moment.states[token].at, Infinity), number: Number(token) };
    const spot = this.spotAt(this.camera.under(event));
    return spot && { spot, number: this.ground.square ? this.peopleAt(spot)[0] : undefined };
  }

  tapped(token, event) {
    const found = this.moment && this.under(token, event);
    this.point(null);
    if (found) this.hands.tap(found.spot, found.number, { x: event.clientX, y: event.clientY });
  }

  hover(event) {
    if (!this.moment || event.pointerType === "touch" || this.camera.gesture?.dragged) return;
    const found = this.under(event.target.closest(".token")?.dataset.number, event);
    this.point(found?.spot ?? null, found?.number ?? null);
  }

  press(event) {
    const from = this.cursor ?? this.start;
    if (WAYS[event.key]) {
      this.point(this.next(from, WAYS[event.key], event.shiftKey ? 5 : 1));
      this.camera.keepInView(this.cursor.at);
      this.draw(this.moment);
    } else if (event.key === "Enter" || event.key === " ") {
      const [{ x, y }, box] = [this.camera.pixel(from.at), this.element.getBoundingClientRect()];
      this.hands.tap(from, this.ground.square ? this.peopleAt(from)[0] : undefined, { x: box.left + x, y: box.top + y });
    } else if ("+=-".includes(event.key) && !event.ctrlKey && !event.metaKey) {
      this.camera.zoomBy(event.key === "-" ? 1 / 1.6 : 1.6, from.at);
    } else return;
    event.preventDefault();
  }

  // The nearest spot that way, and of those the one least to the side.
  next(from, [across, down], steps) {
    const cost = ({ at }) => {
      const [x, y] = [at[0] - from.at[0], at[1] - from.at[1]];
      const ahead = x * across + y * down;
      return ahead > 0.01 ? ahead + (this.ground.square ? 50 : 2) * Math.abs(x * down + y * across) : Infinity;
    };
    const found = least(this.spots, cost);
    if (cost(found) === Infinity) return from;
    return steps > 1 ? this.next(found, [across, down], steps - 1) : found;
  }

  point(spot, number = spot && this.ground.square ? this.peopleAt(spot)[0] : undefined) {
    this.cursor = spot;
    this.lastPointed = spot ?? this.lastPointed;
    this.tip.hidden = !spot;
    this.drawOver();
    if (!spot) return;
    this.tip.replaceChildren(...this.hands.tip(spot, number ?? undefined).map((words, n) => html(n ? "p" : "b", {}, words)));
    const { x, y } = this.camera.pixel(spot.at);
    const [wide, high, gap] = [this.tip.offsetWidth, this.tip.offsetHeight, this.radius + 14];
    this.tip.style.left = `${Math.max(2, Math.min(this.camera.width - wide - 2, x - wide / 2))}px`;
    // On the side away from whoever is acting, if there is room.
    const actorIsBelow = this.places?.get(this.moment.who[0])?.y > y && y - gap - high >= 0;
    this.tip.style.top = `${y + gap + high < this.camera.height && !actorIsBelow ? y + gap : Math.max(0, y - gap - high)}px`;
  }

  pickUp(token) {
    if (token === undefined || !this.hands.drop) return null;
    const cancel = () => {
      this.carried = null;
      this.point(null);
    };
    const follow = (event) => {
      this.carried = { number: Number(token), at: this.camera.under(event) };
      this.point(this.spotAt(this.carried.at));
    };
    const drop = (event) => {
      const spot = this.spotAt(this.camera.under(event));
      cancel();
      if (spot) this.hands.drop(spot, Number(token), { x: event.clientX, y: event.clientY });
    };
    return { follow, drop, cancel };
  }

  draw(moment, milliseconds) {
    super.draw(moment, milliseconds);
    const { lit = [], colour, things = [], sight } = this.extras;
    const seen = new Set(sight);
    const dark = sight ? this.spots.filter((_, n) => !seen.has(n)) : [];
    const lying = things.map(({ kind, at }) => {
      const { x, y } = this.camera.pixel(this.named.get(at).at);
      const shift = kind === "item" ? this.radius * 0.7 : 0;
      return svg("path", { d: THINGS[kind], class: `thing ${kind}`, transform: `translate(${x + shift} ${y + shift})` });
    });
    const dangers = things.filter(({ blast }) => blast).map(({ at, blast }) => this.danger(this.named.get(at), blast));
    this.layers.under.replaceChildren(
      svg("path", { d: this.outline(dark, 0), class: "unlit" }),
      svg("path", { d: this.outline(lit.map((name) => this.named.get(name)), Math.min(3, (this.ground.square * this.camera.scale) / 12)), class: "lit", color: colour ?? "#000" }),
      svg("path", { d: this.outline(this.extras.unknown ?? [], 0), class: "unknown" }),
      ...dangers,
      ...lying,
    );
    this.drawOver();
  }

  danger({ at }, metres) {
    const { x, y } = this.camera.pixel(at);
    return svg("circle", { cx: x, cy: y, r: metres * this.camera.scale, class: "danger" });
  }

  outline(spots, inset = 1) {
    const side = this.ground.square * this.camera.scale - 2 * inset;
    const shape = ({ x, y }) =>
      this.ground.square ? `M${x - side / 2} ${y - side / 2}h${side}v${side}h${-side}z` : `M${x - 9} ${y}a9 9 0 1 0 18 0a9 9 0 1 0-18 0z`;
    // Where a wall runs through a square, its spot is off the middle.
    const { square } = this.ground;
    const middle = (at) => (square ? at.map((metres) => (Math.floor(metres / square) + 0.5) * square) : at);
    return spots.map((spot) => shape(this.camera.pixel(middle(spot.at)))).join("");
  }

  drawOver() {
    const badges = (this.extras.badges ?? []).flatMap(([number, words]) => {
      const place = this.places.get(number);
      return place ? [svg("text", { x: place.x, y: place.y + this.radius + 12, class: "needs" }, words)] : [];
    });
    const marks = (this.extras.marks ?? []).flatMap(([spot, words]) => {
      // Beside anyone who stands there, and not over them.
      const aside = this.peopleAt(spot).length ? this.radius : 0;
      const { x, y } = this.camera.pixel(spot.at);
      const wide = 12 + 6 * words.length;
      const plate = svg("rect", { x: x + aside - wide / 2, y: y - aside - 9, width: wide, height: 18, rx: 4, class: "hinted" });
      return [plate, svg("text", { x: x + aside, y: y - aside + 4.5, class: "hint-number" }, words)];
    });
    const cursor = this.cursor ? [svg("path", { d: this.outline([this.cursor], 0), class: "cursor" })] : [];
    const held = this.carried && this.places.get(this.carried.number);
    const ghost = held ? [this.token({ ...held, ...this.camera.pixel(this.carried.at) }, this.moment)] : [];
    for (const each of ghost) each.classList.add("carried");
    const blast = this.cursor && this.extras.blast ? [this.danger(this.cursor, this.extras.blast)] : [];
    this.layers.over.replaceChildren(...blast, ...badges, ...marks, ...cursor, ...ghost);
  }
}

export function apart([x0, y0], [x1, y1]) {
  return Math.hypot(x1 - x0, y1 - y0);
}

export function least(things, cost) {
  return things.reduce((best, each) => (cost(each) < cost(best) ? each : best));
}
