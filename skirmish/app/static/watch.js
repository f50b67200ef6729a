// The players' screen. It only looks, and is sent only what their side knows.

import { condition } from "./map.js";
import { cardOf, numberOf, showOrder, showStory } from "./panels.js";
import { ask, keepAsking } from "./requests.js";
import { Tabletop } from "./tabletop.js";
import { given, menu, part, some } from "./widgets.js";

let screen = null;
let query = {};

const open = (number, where) => menu(where, ...cardOf(screen, number));
const { ground } = given();
const allNames = ground.names;
let known = () => true;
const tabletop = new Tabletop(ground, {
  tip: (spot, number) =>
    number === undefined ? [known(spot.at) ? spot.label : spot.name] : [screen.people[number].name, ...some(condition(screen.moment.states[number]), spot.label)],
  tap: (spot, number, where) => (number === undefined ? tabletop.point(spot) : open(number, where)),
});

const hurry = keepAsking(async () => {
  const reply = await ask(`${location.pathname}/screen`, { ...query, seen: screen?.digest ?? "" });
  if (reply.digest) show(reply);
  return 300;
});

// A wall, on which nobody can stand, is known along with any square beside it.
function unknownSquares() {
  if (!screen.explored || new URLSearchParams(location.search).has("map")) return [];
  const { square, bounds } = ground;
  const explored = new Set(screen.explored.map((n) => tabletop.cellOf(tabletop.spots[n].at)));
  const has = (at) => explored.has(tabletop.cellOf(at));
  const around = ([x, y]) => [-square, 0, square].flatMap((across) => [-square, 0, square].map((down) => [x + across, y + down]));
  known = (at) => has(at) || (!tabletop.cells.has(tabletop.cellOf(at)) && around(at).some(has));
  const middles = (metres) => Array.from({ length: Math.ceil(metres / square - 0.01) }, (_, n) => (n + 0.5) * square);
  return middles(bounds[2]).flatMap((x) => middles(bounds[3]).map((y) => ({ at: [x, y] }))).filter(({ at }) => !known(at));
}

function show(reply) {
  screen = reply;
  const next = screen.turns.find((turn) => !turn.done)?.who;
  const unknown = unknownSquares();
  ground.names = allNames.filter(({ at }) => known(at));
  tabletop.show(screen, next ? [numberOf(screen, next)] : [], { sight: screen.sight, unknown });
  showOrder(screen, next, () => [], open);
  showStory(screen, () => {
    query = { whole: 1 };
    hurry();
  });
  part(".next").textContent = screen.over ? "The fight is over" : next ? `Next: ${next}` : "";
}
