// The players' screen. It only looks, and is sent only what their side knows.

import { condition } from "./map.js";
import { cardOf, numberOf, showOrder, showStory } from "./panels.js";
import { ask, keepAsking } from "./requests.js";
import { Tabletop } from "./tabletop.js";
import { given, menu, part, some } from "./widgets.js";

let screen = null;
let query = {};

const open = (number, where) => menu(where, ...cardOf(screen, number));
const tabletop = new Tabletop(given().ground, {
  tip: (spot, number) =>
    number === undefined ? [spot.label] : [screen.people[number].name, ...some(condition(screen.moment.states[number]), spot.label)],
  tap: (spot, number, where) => (number === undefined ? tabletop.point(spot) : open(number, where)),
});

const hurry = keepAsking(async () => {
  const reply = await ask(`${location.pathname}/screen`, { ...query, seen: screen?.digest ?? "" });
  if (reply.digest) show(reply);
  return 300;
});

function show(reply) {
  screen = reply;
  const next = screen.turns.find((turn) => !turn.done)?.who;
  tabletop.show(screen, next ? [numberOf(screen, next)] : [], { sight: screen.sight });
  showOrder(screen, next, () => [], open);
  showStory(screen, () => {
    query = { whole: 1 };
    hurry();
  });
  part(".next").textContent = screen.over ? "The fight is over" : next ? `Next: ${next}` : "";
}
