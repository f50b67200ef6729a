// The map at one moment: the ground, what is happening on it, the tokens and the names.

const ON_THE_MAP = ["in action", "down", "surrendered"];
const MOST_NAMED = 3;
const STRANGER = { colour: "#5b5750", shape: "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0z" };

function arrow(points, kind, shorten = 0) {
  const [before, tip] = points.slice(-2);
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  const back = Math.min(shorten, Math.hypot(tip.x - before.x, tip.y - before.y) * 0.6);
  const end = { x: tip.x - back * Math.cos(angle), y: tip.y - back * Math.sin(angle) };
  const d = "M" + [...points.slice(0, -1), end].map(({ x, y }) => `${x} ${y}`).join("L");
  const transform = `translate(${end.x} ${end.y}) rotate(${(angle * 180) / Math.PI})`;
  const head = svg("path", { d: "M1 0-9-4.5-9 4.5z", transform, class: "head" });
  return svg("g", { class: `mark ${kind}` }, svg("path", { d, class: "halo" }), svg("path", { d, class: "line" }), head);
}

function columnName(column) {
  return (column >= 26 ? columnName(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));
}

function disc({ x, y }, radius, kind) {
  return svg("circle", { cx: x, cy: y, r: radius, class: kind });
}

function blast({ x, y }, radius) {
  const flash = svg("path", { d: star(9, Math.max(12, radius * 0.5), Math.max(6, radius * 0.24)) });
  return svg("g", { class: "mark blast", transform: `translate(${x} ${y})` }, svg("circle", { r: radius }), flash);
}

class Board {
  constructor(element, report, people, choose) {
    Object.assign(this, { people, ground: report.ground, looks: report.looks });
    this.layers = Object.fromEntries([...element.querySelectorAll("[data-layer]")].map((g) => [g.dataset.layer, g]));
    this.camera = new Camera(element, this.ground, () => this.moment && this.draw(this.moment), choose);
  }

  get radius() {
    const crowd = this.people.length;
    const most = (crowd > 40 ? 10 : crowd > 16 ? 12 : 16) * (this.camera.width < 500 ? 0.8 : 1);
    if (!this.ground.square) return Math.min(16, most * Math.sqrt(this.camera.zoom));
    // As large as the crowd leaves room for. On a phone, a big fight is lettered only once it is zoomed in.
    const least = Math.max(4, Math.min(10, Math.sqrt((this.camera.width * this.camera.height) / crowd) / 9.5));
    return Math.max(least, Math.min(16, this.ground.square * this.camera.scale * 0.46));
  }

  // `moment` has each person's state as it is known (or null), the field, and the marks of this line and this round.
  draw(moment, milliseconds = 0) {
    this.moment = moment;
    const { camera, layers } = this;
    const origin = camera.pixel([0, 0]);
    // To set it to what it is would have the whole ground painted again.
    const transform = `translate(${origin.x} ${origin.y}) scale(${camera.scale / this.ground.zoom})`;
    if (layers.ground.getAttribute("transform") !== transform) layers.ground.setAttribute("transform", transform);
    for (const door of layers.ground.querySelectorAll("[data-door]")) {
      const known = Object.hasOwn(moment.field.doors, door.dataset.door);
      door.dataset.open = known ? moment.field.doors[door.dataset.door] : !moment.camp && door.dataset.atFirst;
    }
    const areas = (kind, least) =>
      moment.field[kind].map(({ at, radius }) => disc(camera.pixel(at), Math.max(least, radius * camera.scale), kind));
    layers.areas.replaceChildren(...areas("beaten", this.radius * 2), ...areas("smoke", this.radius));
    layers.areas.append(...moment.field.heard.map((at) => this.heard(camera.pixel(at))));

    const before = this.places ?? new Map();
    const shown = moment.states.flatMap((state, number) =>
      state && !state.lost && ON_THE_MAP.includes(state.presence) ? [{ number, state, ...camera.pixel(state.at) }] : [],
    );
    spread(shown, this.radius);
    this.places = new Map(shown.map((place) => [place.number, place]));
    const standing = (place) => place.state.presence === "in action";
    const tokens = shown.sort((a, b) => standing(a) - standing(b)).map((place) => this.token(place, moment));
    refill(layers.tokens, tokens);
    refill(layers.earlier, moment.earlier.flatMap((mark) => this.mark(mark, false)));
    layers.marks.replaceChildren(...moment.marks.flatMap((mark) => this.mark(mark, true)));
    this.letter(moment, shown);
    if (milliseconds) shown.forEach((place, n) => this.walk(tokens[n], before.get(place.number), place, milliseconds));
  }

  heard({ x, y }) {
    const parts = tokenParts(STRANGER, "", { ...UNHURT, lastSeen: true }, this.radius);
    return svg("g", { class: "heard", transform: `translate(${x} ${y})` }, svg("title", {}, "Someone unseen"), ...parts);
  }

  token({ number, state, x, y }, moment) {
    const person = this.people[number];
    const acting = moment.who.length <= MOST_NAMED && moment.who.includes(number) && !state.lastSeen;
    const ring = number === moment.chosen ? "chosen" : acting ? "acting" : "";
    const token = svg(
      "g",
      { class: "token", transform: `translate(${x} ${y})` },
      svg("title", {}, `${person.name} (${person.side})`),
      ...(ring ? [svg("circle", { r: this.radius * 1.3 + 2.5, class: ring })] : []),
      ...tokenParts(this.looks[person.side], person.mark, state, this.radius),
    );
    const status = state.lastSeen ? "last seen" : state.status;
    Object.assign(token.dataset, { number, name: person.name, status, at: state.at.join(" ") });
    return token;
  }

  walk(token, from, to, duration) {
    if (!from || (from.x === to.x && from.y === to.y) || matchMedia("(prefers-reduced-motion)").matches) return;
    const trail = this.moment.marks.filter((mark) => mark.kind === "move" && mark.who === to.number);
    const way = trail.flatMap((mark) => mark.through.slice(1)).map((point) => this.camera.pixel(point));
    const steps = [from, ...way.slice(0, -1), to].map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` }));
    token.animate(steps, { duration, easing: "ease-in-out" });
  }

  // A person's token if they still stand at that point, or else the point.
  end(number, point) {
    const place = this.places.get(number);
    return place && String(place.state.at) === String(point) ? place : this.camera.pixel(point);
  }

  mark(mark, now) {
    const { camera, radius } = this;
    const seen = (number) => this.moment.states[number] && !this.moment.states[number].lastSeen;
    if (mark.kind === "blast") return [blast(camera.pixel(mark.at), Math.max(radius, mark.radius * camera.scale))];
    if (mark.kind === "wound") {
      const place = now && seen(mark.who) && this.places.get(mark.who);
      const d = star(8, radius * 2 + 4, radius * 1.25 + 2);
      return place ? [svg("path", { d, class: "mark wound", transform: `translate(${place.x} ${place.y})` })] : [];
    }
    if (mark.kind === "move") {
      const points = [...mark.through.slice(0, -1).map((p) => camera.pixel(p)), this.end(mark.who, mark.through.at(-1))];
      const trail = arrow(points, "move", "number" in points.at(-1) ? radius + 3 : 0);
      trail.style.color = this.looks[this.people[mark.who].side].colour;
      return [trail];
    }
    const [from, to] = [this.end(mark.who, mark.from), this.end(mark.target, mark.to)];
    const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
    const [across, down] = [(to.x - from.x) / length, (to.y - from.y) / length];
    if (length > radius * 3.4) return [arrow([from, to], mark.kind, radius + 3)];
    // At arm's length there is no room between the tokens, so the blow goes round.
    const [x, y] = [(from.x + to.x) / 2 + down * radius * 2.6, (from.y + to.y) / 2 - across * radius * 2.6];
    return [arrow([from, { x, y }, to], mark.kind, radius + 2)];
  }

  // Each name takes the freest place near what it names. That of a large area is left out if there is none.
  letter(moment, shown) {
    const { camera, radius } = this;
    const taken = shown.map(({ x, y }) => ({ x, y, half: radius + 2, tall: radius + 2 }));
    // The scale bar, and the buttons that zoom.
    taken.push({ x: 50, y: camera.height - 16, half: 50, tall: 14 }, { x: camera.width, y: camera.height, half: 42, tall: 76 });
    const put = (words, at, gap, kind) => {
      if (at.x < 0 || at.y < 0 || at.x > camera.width || at.y > camera.height) return [];
      const [half, tall] = [words.length * 3.3 + 3, 8];
      const shifts = [0, 1, 2, 3].flatMap((further) => {
        const far = gap + further * Math.max(radius, 9);
        const upright = [[0, far + tall], [0, -far - tall]];
        return [...(kind === "name" ? upright.reverse() : upright), [far + half, 0], [-far - half, 0]];
      });
      const boxes = (kind === "area" ? [[0, 0], ...shifts.slice(0, 8)] : shifts).map(([across, down]) => {
        const x = Math.max(half + 2, Math.min(camera.width - half - 2, at.x + across));
        const y = Math.max(tall, Math.min(camera.height - tall, at.y + down));
        const hits = (other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < other.tall + tall;
        return { x, y, half, tall, clashes: taken.filter(hits).length };
      });
      const best = boxes.reduce((one, other) => (other.clashes < one.clashes ? other : one));
      if (best.clashes && kind === "area") return [];
      taken.push(best);
      return [svg("text", { x: best.x, y: best.y + 4, class: kind }, words)];
    };
    const named = [...new Set([moment.chosen, ...(moment.who.length > MOST_NAMED ? [] : moment.who)])];
    const effect = (number) => moment.marks.findLast((mark) => mark.kind === "wound" && mark.who === number)?.effect;
    const names = named.flatMap((number) => {
      const words = [this.people[number]?.name, effect(number)].filter(Boolean).join(": ");
      return this.places.has(number) ? put(words, this.places.get(number), radius * 1.3 + 4, "name") : [];
    });
    const places = this.ground.names.flatMap(({ name, at, kind }) => put(name, camera.pixel(at), 13, kind));
    refill(this.layers.names, [...places, ...this.rulers(), this.scaleBar(), ...names]);
  }

  // The squares' letters and numbers, which stay at the edge of the view however it is moved.
  rulers() {
    const { camera, ground } = this;
    if (!ground.square) return [];
    const [side, corner] = [ground.square * camera.scale, camera.pixel([0, 0])];
    const along = (axis, start, size, least, name) =>
      Array.from({ length: Math.round(ground.bounds[axis + 2] / ground.square) }, (_, n) => [n, start + (n + 0.5) * side])
        .filter(([n, at]) => n % Math.ceil(least / side) === 0 && at > RULER && at < size)
        .map(([n, at]) => name(n, at));
    const label = (x, y, words) => svg("text", { x, y: y + 4, class: "ruler" }, words);
    const [left, top] = [corner.x, corner.y].map((edge) => Math.max(edge, RULER) - RULER / 2);
    return [
      ...along(0, corner.x, camera.width, 16, (n, x) => label(x, top, columnName(n))),
      ...along(1, corner.y, camera.height, 12, (n, y) => label(left, y, String(n + 1))),
    ];
  }

  scaleBar() {
    const { scale, height } = this.camera;
    const power = 10 ** Math.floor(Math.log10(40 / scale));
    const metres = [1, 2, 5, 10].map((step) => step * power).find((length) => length * scale >= 40);
    const words = svg("text", { x: (metres * scale) / 2, y: -6 }, `${Number(metres.toPrecision(1))} m`);
    const bar = svg("path", { d: `M0-4V0H${metres * scale}V-4` });
    return svg("g", { class: "scale", transform: `translate(14 ${height - 12})` }, bar, words);
  }
}
