// The builder's map. The tool in hand takes its clicks and drags.

import { columnName, svg } from "../map.js";
import { address } from "../requests.js";
import { apart, least, Tabletop } from "../tabletop.js";
import { part, some } from "../widgets.js";
import { aims, arrows, fieldOfFire, Layers, overlays } from "./overlays.js";
import { toolOf } from "./tools.js";

const NOWHERE = { bounds: [0, 0, 40, 30], square: 0, zoom: 1, names: [], spots: [], places: {}, svg: "" };
const STILL = { field: { smoke: [], beaten: [], heard: [], doors: {} }, earlier: [], marks: [] };
const PULL = 0.22;
export const TYPE = "application/x-skirmish-type";

function spotsOf({ square, bounds, places }) {
  if (!square) return Object.entries(places).flatMap(([name, { at }]) => (at ? [[name, ...at, name]] : []));
  const [across, down] = [bounds[2], bounds[3]].map((metres) => Math.round(metres / square));
  return Array.from({ length: across * down }, (_, n) => {
    const [x, y] = [n % across, Math.floor(n / across)];
    const name = columnName(x) + (y + 1);
    return [name, (x + 0.5) * square, (y + 0.5) * square, name];
  });
}

export class Canvas extends Tabletop {
  constructor(builder) {
    super(NOWHERE, {
      tip: (spot, number) => this.tipFor(spot, number),
      tap: (spot, number, where) => this.tool.tap?.({ spot, number, where, at: spot.at.map((metres) => metres - this.ground.square / 2) }),
      drop: (spot, number, where) => this.tool.drop(spot, number, where),
    });
    // `from` is where the next line starts, and `preview` draws what a drag would do.
    Object.assign(this, { builder, from: null, preview: null, fire: null, fires: new Map(), shown: new Layers(() => this.refresh()) });
    this.hints = svg("g", { class: "hints" });
    this.layers.tokens.before(this.hints);
    this.element.addEventListener("dblclick", (event) => !this.tool.drop && event.stopImmediatePropagation(), true);
    this.element.addEventListener("dragover", (event) => {
      if (!event.dataTransfer.types.includes(TYPE)) return;
      event.preventDefault();
      this.point(this.spotAt(this.camera.under(event)));
    });
    this.element.addEventListener("drop", (event) => {
      const [type, spot] = [event.dataTransfer.getData(TYPE), this.spotAt(this.camera.under(event), Infinity)];
      if (type) builder.edit({ do: "add", side: builder.side, type, at: this.ground.kind === "none" ? null : spot?.name });
    });
  }

  get tool() {
    return toolOf(this.builder);
  }

  // While the text cannot be read, the last map stays, faint.
  take({ plan, tokens, sides }) {
    part(".field").classList.toggle("lost", !plan);
    this.fires = new Map();
    this.fire = null;
    if (!plan) return;
    const [before, picture] = [this.ground, this.layers.ground.querySelector("image")];
    this.lay({ ...plan, spots: spotsOf(plan) });
    this.cursor = this.named.get(this.cursor?.name) ?? null;
    this.camera.lookAt(this.camera.centre);
    this.element.classList.toggle("squares", !!plan.square);
    if (plan.svg !== before.svg || plan.picture !== before.picture) {
      // It is the server's own drawing, in which no word of the user's appears.
      this.layers.ground.innerHTML = plan.svg;
      const blank = this.layers.ground.querySelector("image");
      if (blank && picture && plan.picture === before.picture) {
        for (const { name, value } of blank.attributes) picture.setAttribute(name, value);
        blank.replaceWith(picture);
      } else blank?.setAttribute("href", address("/api/draft/picture", { id: this.builder.id, is: plan.picture }));
    }
    const states = tokens.map(({ at, hidden }) => ({ at, hidden, presence: "in action", status: "unhurt" }));
    const looks = Object.fromEntries(sides.map(({ name, look }) => [name, look]));
    this.scene = { people: tokens, looks, moment: { ...STILL, states } };
  }

  refresh() {
    this.element.classList.toggle("drawing", !this.tool.drop);
    if (this.scene) this.show(this.scene, [], {});
  }

  spotAt(at, pixels) {
    return this.spots.length ? super.spotAt(at, pixels) : null;
  }

  peopleAt(spot) {
    return this.people.flatMap(({ at }, number) => (this.cellOf(at) === this.cellOf(spot.at) ? [number] : []));
  }

  // The middle of a place or a square.
  pointOf(name) {
    const found = Object.keys(this.ground.places).find((each) => each.toLowerCase() === name?.toLowerCase());
    return this.ground.places[found]?.at ?? this.named.get(name?.split(":")[0].toUpperCase())?.at;
  }

  placesAt(spot) {
    const named = Object.entries(this.ground.places).filter(([, { spots }]) => spots.includes(spot.name));
    return named.sort((a, b) => a[1].spots.length - b[1].spots.length).map(([name]) => name);
  }

  // A point in squares, drawn to the end of a wall or to the grid's lines if they are near.
  corner(at) {
    const { square, bounds, walls } = this.ground;
    const point = at.map((metres, axis) => Math.max(0, Math.min(bounds[axis + 2], metres)) / square);
    const ends = (walls ?? []).flatMap(({ value }) => value?.along ?? []);
    const nearest = ends.length && least(ends, (end) => apart(end, point));
    if (nearest && apart(nearest, point) < PULL * 1.4) return nearest;
    return point.map((each) => (Math.abs(each - Math.round(each)) < PULL ? Math.round(each) : Math.round(10 * each) / 10));
  }

  tapped(token, event) {
    if (!this.moment) return;
    const found = this.under(this.tool.drop ? token : undefined, event);
    this.tool.tap?.({ ...found, beside: token === undefined, at: this.camera.under(event), where: { x: event.clientX, y: event.clientY } });
  }

  pickUp(token) {
    const { tool, camera } = this;
    if (tool.drop) return super.pickUp(token);
    if (!tool.drag || !this.moment) return null;
    const trail = [];
    const cancel = () => this.setPreview(null);
    const follow = (event) => {
      if (!trail.length) trail.push(camera.under(camera.gesture.start));
      trail.push(camera.under(event));
      this.cursor = null;
      this.tip.hidden = true;
      this.setPreview(() => tool.preview(trail));
    };
    return { follow, cancel, drop: () => Promise.resolve(tool.drag(trail)).then(cancel) };
  }

  setPreview(preview) {
    this.preview = preview;
    this.drawOver();
  }

  hover(event) {
    this.pointer = this.camera.under(event);
    super.hover(event);
  }

  point(spot, number) {
    const wanted = spot && this.shown.fire && this.tool.drop ? spot.name : null;
    if (wanted && !this.fires.has(wanted)) this.fetchFire(wanted);
    // The last one stays until the next has come, or the map would flicker.
    this.fire = wanted && (this.fires.get(wanted) ?? this.fire);
    super.point(spot, number);
  }

  // One at a time, and then for wherever the pointer has got to.
  async fetchFire(from) {
    if (this.fetching) return;
    const { fires } = this;
    this.fetching = true;
    fires.set(from, await this.builder.ask("draft/fire", { from }).catch(() => null));
    this.fetching = false;
    this.point(this.cursor);
  }

  tipFor(spot, number) {
    const [person, label] = [this.people[number], this.fires.get(spot.name)?.label ?? spot.name];
    const about = person ? [["member", person.member]] : this.placesAt(spot).map((name) => ["place", name]);
    const problems = this.tool.drop ? about.flatMap((each) => this.builder.problemsAbout(...each)).map(({ words }) => words) : [];
    return some(person && `${person.name} (${person.side})`, label, problems);
  }

  token(place, moment) {
    const { member, side } = this.people[place.number];
    const { chosen } = this.builder;
    const picked = chosen && chosen.name === { member, side }[chosen.kind];
    const made = super.token(place, picked ? { ...moment, chosen: place.number } : moment);
    if (this.builder.problemsAbout("member", member).length) made.append(this.warning({ x: this.radius, y: -this.radius }));
    return made;
  }

  warning({ x, y }) {
    return svg("g", { class: "warning", transform: `translate(${x} ${y})` }, svg("path", { d: "M0-9 9 7H-9z" }), svg("text", { y: 5 }, "!"));
  }

  draw(moment) {
    super.draw(moment, 0);
    this.layers.under.append(...overlays(this));
    this.layers.names.append(...aims(this), ...arrows(this));
  }

  drawOver() {
    super.drawOver();
    const preview = this.preview?.() ?? (this.from && this.cursor && this.pointer ? this.tool.preview?.([this.from, this.pointer]) : []);
    this.hints?.replaceChildren(...some(fieldOfFire(this), preview));
  }
}
