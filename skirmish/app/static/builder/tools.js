// What a click or a drag on the builder's map does. Each tool has a `hint`, and any of `tap`, `drag` and `drop`.

import { apart } from "../tabletop.js";
import { button, closeDialogs, menu, some } from "../widgets.js";
import { askName } from "./fields.js";
import { line, shaded } from "./overlays.js";
import { portalMenu, portalNear, traceWall, wallNear, withoutPiece } from "./walls.js";

export const BUILT = ["wall", "door", "window", "low wall"];
export const GROWN = ["hedge", "trees", "brush", "rubble", "ditch", "mud", "water", "road"];
export const SHAPES = [["free", "Freehand"], ["box", "Outline of a box"], ["block", "Filled box"]];

export function toolOf(builder) {
  const { tool, aim, canvas } = builder;
  if (aim?.squares) return brush(builder, aim.hint, "block", aim.squares);
  if (aim) return { hint: aim.hint, tap: ({ spot }) => spot && aim.tap(spot) };
  if (tool === "select") return select(builder);
  if (!canvas.ground.square) return tool === "position" ? position(builder) : joining(builder, tool);
  if (tool === "place") return brush(builder, "Drag a box over the squares of the new place.", "block", (squares) => namePlace(builder, squares));
  if (tool === "rub out") return rubber(builder);
  if (canvas.ground.kind === "file" && [...BUILT, "gap"].includes(tool)) return traceWall(builder, tool);
  const [kind, level] = tool.split(" ");
  const paint = level > 0 ? { [kind]: Number(level) } : { terrain: tool.replace(" ", "_") };
  return brush(builder, `Click or drag to paint ${tool}.`, builder.shape, (squares) => builder.edit({ do: "paint", squares, ...paint }));
}

function select(builder) {
  const { canvas } = builder;
  const tap = ({ spot, number, beside, at, where }) => {
    const portal = (beside || number === undefined) && portalNear(canvas, at);
    const [place] = spot && canvas.ground.kind !== "none" ? canvas.placesAt(spot) : [];
    if (portal) portalMenu(builder, portal, where);
    else if (number !== undefined) builder.choose("member", canvas.people[number].member);
    else if (place) builder.choose("place", place);
    else builder.choose();
  };
  const drop = (spot, number, where) => {
    const { member: name } = canvas.people[number];
    const size = builder.find({ kind: "member", name }).keys.count?.value ?? 1;
    const put = (at, alone = false) => {
      closeDialogs();
      builder.edit({ do: "place", name, at, only_one: alone });
    };
    if (size === 1) return put(spot.name);
    const [place] = canvas.ground.square ? canvas.placesAt(spot) : [];
    const item = (words, ...how) => button(words, () => put(...how), "choice");
    menu(where, name, some(
      item(`All ${size} start round ${spot.name}`, spot.name),
      place && item(`All ${size} start in ${place}`, place),
      size > 1 && item("Only this one, who leaves the group", spot.name, true),
    ));
  };
  return { hint: "Drag people to where they start. Choose a person, a door or a place to change it.", tap, drop };
}

// The names of the squares that a drag covers.
function squaresUnder(canvas, trail, shape) {
  const { square } = canvas.ground;
  const spotsAt = (points) => [...new Set(points.map((at) => canvas.spotAt(at)?.name).filter(Boolean))];
  if (shape === "free") {
    const between = (to, n) => {
      const [from, steps] = [trail[n - 1] ?? to, Math.ceil((4 * apart(trail[n - 1] ?? to, to)) / square) + 1];
      return Array.from({ length: steps }, (_, step) => to.map((end, axis) => from[axis] + ((end - from[axis]) * (step + 1)) / steps));
    };
    return spotsAt(trail.flatMap(between));
  }
  const cells = [trail[0], trail.at(-1)].map((at) => at.map((metres) => Math.floor(metres / square)));
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => cells.map((cell) => cell[axis]).sort((a, b) => a - b));
  return canvas.spots
    .filter(({ at }) => {
      const [x, y] = at.map((metres) => Math.floor(metres / square));
      return x >= left && x <= right && y >= top && y <= bottom && (shape === "block" || x === left || x === right || y === top || y === bottom);
    })
    .map(({ name }) => name);
}

function brush({ canvas }, hint, shape, use) {
  const drag = (trail) => {
    const squares = squaresUnder(canvas, trail, shape);
    return squares.length && use(squares);
  };
  return { hint, drag, tap: ({ spot }) => spot && use([spot.name]), preview: (trail) => [shaded(canvas, squaresUnder(canvas, trail, shape), "marked")] };
}

function namePlace(builder, squares) {
  const submit = (name) => builder.attempt({ do: "mark", name, squares });
  askName("A named place", "Name", "", "Name it", submit, "Such as yard or strongroom. A name that is in use adds to that place.");
}

function rubber(builder) {
  const drawn = builder.canvas.ground.kind === "file";
  const hint = `Click or drag to rub out what you painted.${drawn ? " Click a wall that you traced to take it away." : ""}`;
  const paint = brush(builder, hint, builder.shape, (squares) => builder.edit({ do: "paint", squares }));
  const tap = (event) => {
    const piece = wallNear(builder.canvas, event.at);
    return piece ? builder.put([["map", "walls"], withoutPiece(builder.canvas.ground.walls, piece)]) : paint.tap(event);
  };
  return { ...paint, tap };
}

function position(builder) {
  const { canvas } = builder;
  const put = (name, at) => {
    const long = !Array.isArray(canvas.ground.places[name]?.written ?? []);
    return { do: "put", changes: [[["map", "positions", name, ...(long ? ["at"] : [])], at.map(Math.round)]] };
  };
  const add = (name, at) => (canvas.pointOf(name) ? ["That name is in use. Choose another."] : builder.attempt(put(name, at)));
  return {
    hint: "Click to add a position. Drag one to move it.",
    tap: ({ spot, at }) => (spot ? builder.choose("place", spot.name) : askName("A new position", "Name", "", "Add it", (name) => add(name, at))),
    preview: (trail) => (canvas.spotAt(trail[0]) ? [line(canvas, [trail[0], trail.at(-1)], "stroke")] : []),
    drag: (trail) => canvas.spotAt(trail[0]) && builder.edit(put(canvas.spotAt(trail[0]).name, trail.at(-1))),
  };
}

export function joins(link, ...names) {
  return names.every((name) => link.value?.between.some((end) => end.toLowerCase() === name.toLowerCase()));
}

// `key` is paths or lines.
function joining(builder, key) {
  const { canvas } = builder;
  const join = (one, other) => {
    canvas.from = null;
    if (!one || !other || one.name === other.name) return null;
    const toggled = () => {
      const links = canvas.ground[key] ?? [];
      const kept = links.filter((link) => !joins(link, one.name, other.name)).map(({ written }) => written);
      return kept.length < links.length ? kept : [...kept, [one.name, other.name]];
    };
    return builder.put([["map", key], toggled]);
  };
  const tap = ({ spot }) => {
    if (canvas.from) join(canvas.spotAt(canvas.from), spot);
    else canvas.from = spot?.at;
  };
  return {
    hint: `Drag from one position to another to add a ${key === "paths" ? "path" : "line of fire"}, or to take one away.`,
    tap,
    preview: (trail) => [line(canvas, [trail[0], trail.at(-1)], "stroke")],
    drag: (trail) => join(canvas.spotAt(trail[0]), canvas.spotAt(trail.at(-1))),
  };
}
