// Thin walls, doors and windows, on a map that comes from a file. They are measured in squares.

import { html } from "../map.js";
import { apart, least } from "../tabletop.js";
import { button, closeDialogs, menu, some } from "../widgets.js";
import { askName } from "./fields.js";
import { line } from "./overlays.js";

const NEAR = 0.35;
const KINDS = { door: "A shut door", open_door: "An open door", window: "A window", open: "A gap", wall: "Solid wall" };
const isWall = ({ terrain = "wall" }) => ["wall", "low_wall"].includes(terrain);
const shortest = ({ along, ...rest }) => (Object.keys(rest).length ? { along, ...rest } : along);

function distance(point, [from, to]) {
  const way = to.map((end, axis) => end - from[axis]);
  const share = Math.max(0, Math.min(1, ((point[0] - from[0]) * way[0] + (point[1] - from[1]) * way[1]) / apart(from, to) ** 2));
  return apart(point, from.map((start, axis) => start + share * way[axis]));
}

function nearest({ ground, camera }, at, pieces) {
  const point = at.map((metres) => metres / ground.square);
  const found = pieces.length && least(pieces, ({ ends }) => distance(point, ends));
  return found && distance(point, found.ends) < Math.max(NEAR, 8 / camera.scale / ground.square) ? found : null;
}

function piecesOf(walls) {
  return (walls ?? []).flatMap(({ value }, wall) => (value?.along ?? []).slice(1).map((end, n) => ({ ...value, wall, n, ends: [value.along[n], end] })));
}

export const wallNear = (canvas, at) => nearest(canvas, at, piecesOf(canvas.ground.walls));

// What has been traced lies on top of what the file has.
export function portalNear(canvas, at) {
  const { walls, portals } = canvas.ground;
  const own = portals.map((portal) => ({ ...portal, ends: [portal.line.slice(0, 2), portal.line.slice(2)] }));
  return nearest(canvas, at, [...piecesOf(walls).filter((piece) => !isWall(piece)), ...own]);
}

export function withoutPiece(walls, { wall, n }) {
  const { value } = walls[wall];
  const parts = [value.along.slice(0, n + 1), value.along.slice(n + 1)].filter((along) => along.length > 1);
  const left = walls.map(({ written }) => written).toSpliced(wall, 1, ...parts.map((along) => shortest({ ...value, along })));
  return left.length ? left : null;
}

export function portalMenu(builder, portal, where) {
  const traced = portal.wall !== undefined;
  const location = traced ? ["map", "walls", portal.wall] : ["map", "portals", String(portal.number)];
  const now = portal.terrain ?? portal.usual;
  const put = (...change) => {
    closeDialogs();
    builder.put(change);
  };
  const kinds = Object.entries(KINDS).map(([word, words]) =>
    Object.assign(button([html("span", {}, words), word === now && "✓"], () => put([...location, "terrain"], word.replace("_", " ")), "choice"), { ariaPressed: word === now }),
  );
  const name = (words) => builder.attempt({ do: "put", changes: [[[...location, "name"], words]] });
  menu(where, portal.name ?? "What is this?", some(
    kinds,
    button("Give it a name…", () => askName("A name for it", "Name", portal.name ?? "", "Name it", name, "Such as front door. Orders and the story use it."), "choice"),
    traced && button("Take it away", () => put(["map", "walls"], withoutPiece(builder.canvas.ground.walls, portal)), "choice"),
  ));
}

export function traceWall(builder, tool) {
  const { canvas } = builder;
  const terrain = { gap: "open", "low wall": "low_wall" }[tool] ?? tool;
  const metres = (corner) => corner.map((squares) => squares * canvas.ground.square);
  const add = (from, to) => {
    if (String(from) === String(to)) return null;
    const said = terrain === "wall" ? {} : { terrain: terrain.replace("_", " ") };
    const longer = () => {
      const walls = canvas.ground.walls ?? [];
      const [written, last] = [walls.map((each) => each.written), walls.at(-1)?.value];
      const runsOn = last && isWall(last) && (last.terrain ?? "wall") === terrain && String(last.along.at(-1)) === String(from);
      return runsOn ? written.with(-1, shortest({ ...last, ...said, along: [...last.along, to] })) : [...written, shortest({ along: [from, to], ...said })];
    };
    return builder.put([["map", "walls"], longer]);
  };
  const tap = ({ at }) => {
    const [from, to] = [canvas.from && canvas.corner(canvas.from), canvas.corner(at)];
    canvas.from = from && (String(from) === String(to) || !isWall({ terrain })) ? null : metres(to);
    if (from) add(from, to);
    canvas.drawOver();
  };
  const endsOf = (trail) => [trail[0], trail.at(-1)].map((at) => canvas.corner(at));
  const drag = (trail) => {
    canvas.from = null;
    return add(...endsOf(trail));
  };
  const hint = isWall({ terrain })
    ? `Drag along a ${tool}, or click each of its corners in turn. Click the last one again to stop.`
    : `Drag from one end of a ${tool} to the other. It cuts any wall under it.`;
  return { hint, tap, drag, preview: (trail) => [line(canvas, endsOf(trail).map(metres), "stroke")] };
}
