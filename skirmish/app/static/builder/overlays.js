// What the builder draws on the map: fields of fire, where people fall, routes, aims and warnings.

import { arrow, html, svg } from "../map.js";
import { remembered } from "../requests.js";
import { part, some, ticked } from "../widgets.js";

const AIMS = { reach: "to reach", hold: "to hold", escape: "way out" };

// The switches under the map.
export class Layers {
  constructor(changed) {
    const swap = (name, words) => {
      this[name] = remembered(`layer-${name}`) !== "off";
      const onchange = (event) => {
        this[name] = event.target.checked;
        remembered(`layer-${name}`, this[name] ? "on" : "off");
        changed();
      };
      return ticked(words, { checked: this[name], onchange });
    };
    const key = [["dead", "out of sight"], ...[1, 2, 3].map((cover) => [`cover-${cover}`, `cover ${cover}`])].map(([kind, words]) => html("span", { className: `swatch ${kind}` }, words));
    part(".layers").append(swap("falls", "Where most fall"), swap("fire", "Field of fire, on pointing"), html("small", {}, ...key));
  }
}

export function line(canvas, points, kind, attributes = {}) {
  const pixels = points.map((point) => canvas.camera.pixel(point));
  return svg("path", { d: `M${pixels.map(({ x, y }) => `${x} ${y}`).join("L")}`, class: kind, ...attributes });
}

export function shaded(canvas, names, kind) {
  return svg("path", { d: canvas.outline(names.map((name) => canvas.named.get(name)).filter(Boolean), 0), class: kind });
}

export function fieldOfFire(canvas) {
  const { fire, cursor } = canvas;
  if (!fire?.standing || !cursor) return [];
  const seen = Object.entries(fire.targets).filter(([name]) => canvas.named.has(name));
  if (!canvas.ground.square) return seen.map(([name, cover]) => line(canvas, [canvas.named.get(fire.from).at, canvas.named.get(name).at], `ray cover-${cover}`));
  const dead = canvas.spots.map(({ name }) => name).filter((name) => name !== fire.from && !Object.hasOwn(fire.targets, name));
  const covered = [1, 2, 3].map((wanted) => shaded(canvas, seen.filter(([, cover]) => cover === wanted).map(([name]) => name), `fire cover-${wanted}`));
  return [shaded(canvas, dead, "dead"), ...covered];
}

// A disc for each side, whose area is its share of the falls there.
function falls(canvas) {
  const found = (canvas.shown.falls && !canvas.builder.plans.arrows.length && canvas.builder.answers.current?.falls) || [];
  const most = Math.max(...found.flatMap(({ sides }) => Object.values(sides)));
  const widest = canvas.ground.square ? Math.max(7, 0.6 * canvas.ground.square * canvas.camera.scale) : 30;
  return found.flatMap(({ x, y, sides }) => {
    const { x: cx, y: cy } = canvas.camera.pixel([x, y]);
    const discs = Object.entries(sides).map(([side, count]) => ({ r: widest * Math.sqrt(count / most), fill: canvas.looks[side]?.colour }));
    return discs.filter(({ r }) => r > widest / 7).sort((a, b) => b.r - a.r).map((disc) => svg("circle", { cx, cy, class: "fall", ...disc }));
  });
}

function flagAt(canvas, place, words, color) {
  const at = canvas.pointOf(place);
  if (!at) return [];
  const { x, y } = canvas.camera.pixel(at);
  return [svg("g", { class: "flag", color, transform: `translate(${x} ${y})` }, svg("path", { d: "M0 0V-32l13 5-13 5" }), svg("text", { x: 15, y: -23 }, words))];
}

function routes(canvas) {
  const { builder } = canvas;
  return builder.sides.flatMap(({ members, look, name: side }) =>
    members.flatMap(({ name, keys }) => {
      const picked = [name, side].includes(builder.chosen?.name);
      const stops = (keys.route?.value ?? []).map((stop) => canvas.pointOf(stop)).filter(Boolean);
      const start = canvas.people.find(({ member }) => member === name)?.at;
      const way = stops.length && line(canvas, [...(start ? [start] : []), ...stops], picked ? "route picked" : "route", { color: look.colour });
      const numbers = stops.map((at, n) => svg("text", { ...canvas.camera.pixel(at), dy: 4, class: "needs" }, String(n + 1)));
      return some(way, picked && numbers, picked && flagAt(canvas, keys.exit?.value, "exit", look.colour));
    }),
  );
}

export function aims(canvas) {
  const { objectives, surprise } = canvas.builder.screen.fight ?? {};
  const colour = (side) => canvas.looks[side]?.colour ?? "#000";
  const trigger = surprise?.when?.value;
  const flags = (objectives ?? []).flatMap(({ value = {} }) => Object.entries(AIMS).map(([aim, words]) => [value[aim], words, value.side]));
  flags.push([trigger?.at?.place ?? trigger?.enemy_at, "ambush", surprise?.by?.value]);
  return [...Map.groupBy(flags, ([place]) => place)].flatMap(([place, all]) => flagAt(canvas, place, all.map(([, words]) => words).join(", "), colour(all[0][2])));
}

function places(canvas) {
  const { builder, ground } = canvas;
  const chosen = builder.chosen?.kind === "place" && Object.hasOwn(ground.places, builder.chosen.name) && ground.places[builder.chosen.name];
  const troubled = Object.entries(ground.places).filter(([name, { at }]) => at && builder.problemsAbout("place", name).length);
  const lines = (ground.lines ?? []).map(({ value }) => value?.between.map((end) => canvas.pointOf(end))).filter((ends) => ends?.every(Boolean));
  return some(
    chosen && shaded(canvas, chosen.spots, "marked"),
    lines.map((ends) => line(canvas, ends, "sight")),
    troubled.map(([, { at }]) => canvas.camera.pixel(at)).map(({ x, y }) => canvas.warning({ x, y: y - 22 })),
  );
}

// Cover and hiding on open ground look alike, so each square says which it has.
function painted({ ground, camera }) {
  const side = ground.square * camera.scale;
  if (side < 14) return [];
  return (ground.painted ?? []).flatMap(({ cover, concealment, boxes }) =>
    boxes.flatMap(([left, top, wide]) =>
      Array.from({ length: Math.round(wide / ground.square) }, (_, n) => {
        const { x, y } = camera.pixel([left + n * ground.square, top]);
        return svg("text", { x: x + 2, y: y + 10, class: "painted" }, some(cover, concealment && "h").join(""));
      }),
    ),
  );
}

// Those of the plan that is being looked at.
export function arrows(canvas) {
  const { plans } = canvas.builder;
  if (part("main").dataset.tab !== "plans") return [];
  return plans.arrows.map(({ who, kind, points }) => {
    const made = arrow(points.map((point) => canvas.camera.pixel(point)), `planned ${kind}`, kind === "fire" ? canvas.radius : 0);
    made.style.color = canvas.looks[plans.question.plan.side].colour;
    const { x, y } = canvas.camera.pixel(points.at(-1));
    made.append(svg("text", { x, y: y - 12, class: "name" }, kind === "move" ? who : ""));
    return made;
  });
}

export function overlays(canvas) {
  return [...painted(canvas), ...falls(canvas), ...places(canvas), ...routes(canvas)];
}
