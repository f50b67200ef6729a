// What a member or a side is told to do: a doctrine, a route, and orders that read as sentences.

import { html } from "../map.js";
import { button, some } from "../widgets.js";
import { conditionMenus, everyone, placeMenu, rewritten } from "./conditions.js";
import { asWritten, chosen, fieldsOf, heading, note, row, small } from "./fields.js";

const DOCTRINES = {
  default: ["Fight sensibly", "They seek out the enemy, use cover, and move when it is worth the risk."],
  objective: ["Play to the objective", "They fight sensibly, and make for or guard whatever wins the fight."],
  hold: ["Hold their ground", "They wait and shoot whoever comes, but will move a little way for cover or a shot."],
  "stand fast": ["Never leave the spot", "They stay exactly where they start, and shoot whoever comes."],
  assault: ["Assault", "They follow any route, throw grenades, and close right in."],
  "fire and movement": ["Fire and movement", "Half of them advance while the other half fire."],
  ambush: ["Lie in wait", "They keep still until they have a fair shot."],
  patrol: ["Patrol", "They walk their route together until there is trouble."],
  "break contact": ["Get away", "They throw smoke and withdraw."],
  "keep safe": ["Keep safe", "They stay out of sight, and fight only from cover or when cornered."],
  brawl: ["Brawl", "They go for the nearest enemy."],
  medic: ["Medic", "They go to the dying when it is safe enough, if their side has care. Otherwise they fight sensibly."],
  bystander: ["Keep out of it", "They leave, or hide."],
};
const FOLLOW_ROUTES = ["assault", "patrol"];
// The words, what it can name, and the words for naming nothing.
const VERBS = {
  attack: ["Attack", "people", "the best target"],
  suppress: ["Lay down fire on", "places", "the enemy"],
  throw: ["Throw a grenade at", "places", "the enemy"],
  call_fire: ["Call indirect fire on", "places", "the enemy"],
  overwatch: ["Keep overwatch on", "places", "all in sight"],
  move: ["Move to", "places", "the next stop on the route"],
  advance: ["Advance on the enemy"],
  charge: ["Charge"],
  take_cover: ["Take cover"],
  make_way: ["Make way for a fitter friend"],
  pull_back: ["Pull back if getting the worst of it"],
  withdraw: ["Withdraw by", "places", "their exit"],
  watch: ["Watch for the hidden"],
  search: ["Search", "places", "where they stand"],
  treat: ["Give first aid to", "people", "whoever is near"],
  open: ["Open", "doors", "the door beside them"],
  close: ["Close", "doors", "the door beside them"],
  sneak: ["Keep quiet until the alarm"],
  carry: ["Carry", "people", "a fallen friend nearby"],
  free: ["Free", "people", "a captive friend nearby"],
  give_orders: ["Give orders"],
  surrender: ["Surrender"],
  hold: ["Do nothing"],
  doctrine: ["Switch to", "doctrines"],
};
const OF_A_KIND = { attack: [["nearest", "the nearest"], ["leader", "a leader"]], treat: [["dying", "the dying"]] };
const CLAUSES = { if: "while", unless: "unless", once: "once", until: "until" };

export function doctrines(builder) {
  return [...Object.entries(DOCTRINES).map(([name, [words]]) => [name, words]), ...builder.screen.words.doctrines.filter((name) => !DOCTRINES[name])];
}

export function ordersForm(builder, person) {
  const { keys, where, orders, side } = person;
  const field = fieldsOf(builder, keys, where);
  const [doctrine, route] = [keys.doctrine?.value, keys.route?.value ?? []];
  const usual = orders?.length ? "Do only what is below" : route.length ? "Patrol the route" : "Fight sensibly, for any objective";
  const now = () => builder.find(person).orders.map(({ written }) => written);
  const save = (change) => builder.put([[...where, "orders"], () => (change(now()).length ? change(now()) : null)]);
  // Someone who has only orders does nothing but those.
  const add = () => builder.putAndShow(".sentences li:last-child",
    [[...where, "orders"], () => [...now(), { withdraw: null, once: { losses: { of: "my side", "at least": "half" } } }]],
    ...(doctrine || orders.length ? [] : [[[...where, "doctrine"], route.length ? "patrol" : "default"]]),
  );
  const own = person.kind === "side" ? person.members.filter((member) => ["doctrine", "orders"].some((key) => member.own.includes(key))) : [];
  return some(
    heading("Orders"),
    own.length && note(`These have orders of their own: ${own.map(({ name }) => name).join(", ")}.`),
    field("doctrine", "They", (value, put) => chosen("Doctrine", [["", usual], ...doctrines(builder)], value, put), DOCTRINES[doctrine]?.[1]),
    builder.screen.plan?.kind !== "none" && [
      field("route", "Route", () => routeRow(builder, person, route), route.length && doctrine && !FOLLOW_ROUTES.includes(doctrine) ? "Only Patrol, Assault and an order to move follow a route." : ""),
      field("exit", "Way out", (value, put, label) => placeMenu(builder, label, value, put, "any way that they can")),
    ],
    orders ? [orders.length && note("These come before that. They follow the first that they can:"), html("ol", { className: "sentences" }, ...orders.map((order, n) => orderRow(builder, side.name, order, n, save)))].filter(Boolean) : asWritten(builder, keys.orders.text),
    orders && row(button("Add an order", add)),
  );
}

function routeRow(builder, person, route) {
  const where = [...person.where, "route"];
  const tap = ({ name }) => builder.put([where, () => [...(builder.find(person).keys.route?.value ?? []), name]]);
  const draw = () => builder.takeAim({ hint: `Click each stop on the route of ${person.name}, in turn.`, tap });
  const stops = route.map((stop, n) => html("span", { className: "chip" }, stop, small("×", `Take out ${stop}`, () => builder.put([where, route.length > 1 ? route.toSpliced(n, 1) : null]))));
  return row(stops, button(route.length ? "Draw more" : "Draw a route", draw));
}

function orderRow(builder, side, order, n, save) {
  const replace = (written) => save((all) => all.with(n, written));
  const up = n && small("↑", `Put order ${n + 1} earlier`, () => save((all) => all.toSpliced(n - 1, 2, all[n], all[n - 1])));
  const out = small("×", `Take out order ${n + 1}`, () => save((all) => all.toSpliced(n, 1)));
  return html("li", {}, row(sentence(builder, side, order, replace)), html("div", {}, ...some(out, up)));
}

function sentence(builder, side, { value, text }, replace) {
  const { verb, objects = [], ...rest } = value ?? {};
  const [[clause, condition] = [], ...others] = Object.entries(rest);
  const when = CLAUSES[clause] && rewritten(builder, side, condition);
  if (!VERBS[verb] || objects.length > (VERBS[verb][1] ? 1 : 0) || others.length || (clause && !when)) return asWritten(builder, text);
  const write = (changes) => {
    const order = { verb, object: objects[0] ?? null, clause, when, ...changes };
    const word = order.verb.replace("_", " ");
    replace(order.object || order.clause ? { [word]: order.object, ...(order.clause && { [order.clause]: order.when ?? "enemy seen" }) } : word);
  };
  const [, names, none] = VERBS[verb];
  const name = (object) => write({ object });
  const options = { people: [...(OF_A_KIND[verb] ?? []), ...everyone(builder)], doors: builder.screen.plan?.doors ?? [], doctrines: doctrines(builder) };
  return some(
    chosen("Order", Object.entries(VERBS).map(([each, [words]]) => [each, words]), verb, (other) => write({ verb: other, object: other === "doctrine" ? "assault" : null })),
    names === "places" ? placeMenu(builder, "Where to", objects[0], name, none) : names && chosen("Whom or what", [...(none ? [["", none]] : []), ...options[names]], objects[0], name),
    chosen("When", [["", "always"], ...Object.entries(CLAUSES)], clause, (other) => write({ clause: other })),
    clause && conditionMenus(builder, { value: condition, text }, side, true, (other) => write({ when: other })),
  );
}
