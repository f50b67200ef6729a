// The Map tab: the tools, the scale and the named places.

import { html } from "../map.js";
import { button, labelled, some } from "../widgets.js";
import { chosen, counter, fieldsOf, flag, fromMenu, heading, note, notices, row, titleOf, typed } from "./fields.js";
import { chooseMap } from "./new-map.js";
import { locksForm, sceneryAt } from "./scenery.js";
import { BUILT, GROWN, joins, SHAPES } from "./tools.js";

const COVERS = [[0, "none"], [1, "1: light"], [2, "2: good"], [3, "3: heavy"]];
const ABOUT = {
  "low wall": "Cover 2 for those close behind it",
  hedge: "Cover 1 for those close behind it, and somewhere to hide",
  trees: "Cover 1, and somewhere to hide",
  brush: "Somewhere to hide",
  rubble: "Cover 1, and slow going",
  ditch: "Cover 2",
  mud: "Slow going",
  water: "Can be seen across, but not walked",
  gap: "An opening in a wall",
};

export function replaceMap(builder, dropped = null) {
  chooseMap(builder.id, (ground) => builder.attempt({ do: "lay", ...ground }), dropped);
}

function tools(builder, ...names) {
  const tool = (each) => {
    const [name, words = name] = [each].flat();
    const made = button([html("i"), words[0].toUpperCase() + words.slice(1)], () => builder.takeTool(builder.tool === name ? "select" : name));
    made.dataset.tool = name;
    return Object.assign(made, { ariaPressed: builder.tool === name, title: ABOUT[name] ?? "" });
  };
  return html("div", { className: "chips tools" }, ...names.map(tool));
}

export function groundForm(builder) {
  const { plan } = builder.screen;
  const another = button(plan?.kind === "none" ? "Choose a map…" : "Use another map…", () => replaceMap(builder));
  if (!plan) return [note("The map cannot be shown until its problems are mended."), another];
  if (plan.kind === "none") return [note("There is no map, so the sides start 20 m apart on open ground."), another];
  if (builder.chosen?.kind === "place" && Object.hasOwn(plan.places, builder.chosen.name)) return placeForm(builder, builder.chosen.name);
  const places = Object.keys(plan.places).map((name) => button([name, builder.problemsAbout("place", name).length && " ⚠"], () => builder.choose("place", name)));
  const list = html("div", { className: "chips" }, ...places);
  return [...(plan.square ? squares(builder, list) : positions(builder, list)), row(another)];
}

function squares(builder, places) {
  const { kind, keys, portals, bounds, square } = builder.screen.plan;
  const field = fieldsOf(builder, keys, ["map"]);
  const [across, down] = [bounds[2], bounds[3]].map((metres) => Math.round(metres / square));
  const resize = (size) => builder.edit({ do: "resize", across, down, ...size });
  const size = keys.size?.value;
  const stretch = (wide) => builder.put([["map", "size"], [Number(wide), Math.round((100 * wide * size[1]) / size[0]) / 100]]);
  const shape = chosen("Paint as", SHAPES, builder.shape, (name) => {
    builder.shape = name;
  });
  return some(
    heading(kind === "file" ? "Trace" : "Build"),
    tools(builder, ...BUILT, ...(kind === "file" ? ["gap"] : []), "rub out"),
    portals.length && note(`The file has its own walls, and ${portals.length} doors or windows. Click one on the map to say what it is.`),
    heading("Paint the ground"),
    tools(builder, "cover 1", "cover 2", "cover 3", ["concealment 2", "hiding place"], ...GROWN),
    labelled("Paint as", shape),
    note("Cover is taken off each shot at whoever stands there. Corners give some by themselves."),
    heading("Named places"),
    places,
    tools(builder, ["place", "name a place"]),
    locksForm(builder),
    heading("Size"),
    field("scale", "A square is", (_, save, label) => typed(label, keys.scale?.text ?? "2 m", save), "Such as 5 ft or 2 m"),
    size && labelled("Squares across", counter("Squares across", size[0], 2, 500, stretch, { step: "any", required: true }), "Set this before you trace: walls do not stretch with the picture."),
    kind === "file" && !size && field("objects", "Its objects are", fromMenu([["", "solid"], ["low_wall", "low cover"], ["open", "not there"]])),
    kind === "grid" && [
      labelled("Squares across", counter("Squares across", across, 2, 500, (count) => resize({ across: Number(count) }), { required: true })),
      labelled("Squares down", counter("Squares down", down, 2, 500, (count) => resize({ down: Number(count) }), { required: true })),
    ],
  );
}

function positions(builder, places) {
  const { plan } = builder.screen;
  const names = Object.keys(plan.places);
  const everyPair = names.flatMap((one, n) => names.slice(0, n).map((other) => [other, one]));
  const open = (key, words) => flag(words, !plan[key], (on) => builder.put([["map", key], on ? null : everyPair]));
  return [
    heading("Draw"),
    tools(builder, "position", ["paths", "path"], ["lines", "line of fire"]),
    open("paths", "Open ground: one can walk straight anywhere"),
    open("lines", "Every position can fire on every other"),
    note("Once you draw a path or a line of fire, there are only those that you draw. Untick a box to start with them all."),
    heading("Positions"),
    places,
  ];
}

function placeForm(builder, name) {
  const { kind, places, lines } = builder.screen.plan;
  const { value, written } = places[name];
  if (!written) return [row(button("‹ The map", () => builder.choose(), "plain")), html("h2", {}, name), notices(builder.problemsAbout("place", name)), note("This name comes from a door, a window or the grid’s legend.")];
  const where = ["map", kind === "positions" ? "positions" : "areas", name];
  const keys = Object.fromEntries(Object.entries(value ?? {}).map(([key, each]) => [key, { value: each }]));
  const field = fieldsOf(builder, keys, where);
  const redraw = (how, words, hint) => button(words, () => builder.takeAim({ hint, squares: (squares) => builder.edit({ do: how, name, squares }) }));
  const terrains = [["", "as it is"], ["low_wall", "low wall"], ...GROWN];
  const fromOthers = (lines ?? []).flatMap((each, n) => {
    if (!joins(each, name)) return [];
    const label = `Cover from ${each.value.between.find((end) => end.toLowerCase() !== name.toLowerCase())}`;
    const save = (cover) => builder.put([["map", "lines", n, "cover", name], cover]);
    return [labelled(label, chosen(label, [["", "the same"], ...COVERS], each.value.cover?.[name], save))];
  });
  return some(
    titleOf(builder, "place", name),
    kind !== "positions" && field("terrain", "Ground", fromMenu(terrains)),
    field("cover", "Cover", fromMenu([["", kind === "positions" ? "none" : "as the ground"], ...COVERS.slice(1)])),
    field("concealment", "Hiding", fromMenu([["", kind === "positions" ? "none" : "as the ground"], [1, "1: poor"], [2, "2: good"], [3, "3: very good"]])),
    fromOthers,
    sceneryAt(builder, name),
    kind !== "positions" && row(redraw("mark", "Add squares", `Drag over squares to add to ${name}.`), redraw("unmark", "Take squares out", `Drag over squares to take out of ${name}.`)),
  );
}
