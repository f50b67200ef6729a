// Conditions as sentences made of menus, and the menus of people and places that they use.

import { button, some } from "../widgets.js";
import { asWritten, chosen, counter, small } from "./fields.js";

const ON_THE_MAP = "\n";
const OWN = [["me", "they"], ["my team", "their team"], ["my side", "their side"]];
const SHARES = { "25.0": "a quarter", 33.3: "a third", "50.0": "half" };

export function everyone(builder) {
  const members = builder.sides.flatMap((side) => side.members);
  const teams = members.map(({ keys }) => keys.team?.value).filter(Boolean);
  return [...new Set([...builder.sides.map(({ name }) => name), ...teams, ...members.map(({ name }) => name)])];
}

export const placeNames = (builder) => Object.keys(builder.screen.plan?.places ?? {});

// A place to begin with, where a sentence must have one.
export const somePlace = (builder) => placeNames(builder)[0] ?? builder.canvas.spotAt(builder.screen.tokens.at(-1)?.at ?? [0, 0], Infinity)?.name ?? "";

// `none` words the choice of no place, if there may be none. `more` are other things that can be named.
export function placeMenu(builder, label, value, save, none = "", more = []) {
  const tap = ({ name }) => {
    builder.takeAim(null);
    save(name);
  };
  const options = [...(none ? [["", none]] : []), ...more, ...placeNames(builder), [ON_THE_MAP, "Choose on the map…"]];
  return chosen(label, options, value, (name) => (name === ON_THE_MAP ? builder.takeAim({ hint: `${label}: click on the map.`, tap }) : save(name)));
}

// Each test has its words, and perhaps a first value and controls for it `before` and `after` them.
// Those that are `own` are about one person.
function testsFor(builder, side, personal) {
  const people = [...(personal ? OWN : []), ...everyone(builder)];
  const enemy = builder.sides.find(({ name }) => name !== side)?.name;
  const who = (more = []) => ({ first: personal ? "me" : side, before: (value, save) => chosen("Who", [...people, ...more], value, save) });
  const place = { first: somePlace(builder), after: (value, save) => placeMenu(builder, "Where", value, save) };
  const count = (first, unit, write = Number) => ({
    first,
    after: (value, save) => [counter("How many", Number.parseFloat(value), 0, 10000, (n) => save(write(n)), { required: true, step: "any" }), unit],
  });
  const losses = {
    first: { of: personal ? "my side" : side, "at least": "half" },
    before: (value, save) => chosen("Whose losses", people, value.of ?? "my side", (name) => save({ ...value, of: name })),
    after: (value, save) => chosen("How many are lost", [...Object.values(SHARES), 1, 2, 3, 4, 5], value["at least"], (amount) => save({ ...value, "at least": amount })),
  };
  const at = {
    first: { who: personal ? "me" : enemy, place: place.first },
    before: (value, save) => [
      (value.who ?? "me") !== "me" && [counter("How many", value.count ?? 1, 1, 5000, (n) => save({ ...value, count: Number(n) }), { required: true }), "of"],
      chosen("Who", people, value.who ?? "me", (name) => save({ ...value, who: name })),
    ],
    after: (value, save) => placeMenu(builder, "Where", value.place, (name) => save({ ...value, place: name })),
  };
  const tests = {
    enemy_seen: { words: "their side sees an enemy" },
    fighting: { words: "the fighting has begun" },
    alarm: { words: "the alarm has been raised" },
    at: { words: "get to", ...at },
    losses: { words: "have lost", ...losses },
    wounded: { words: "are wounded", ...who() },
    suppressed: { words: "are pinned down", ...who(placeNames(builder).map((name) => [name, `the enemy at ${name}`])) },
    down: { words: "are all out of the fight", ...who() },
    round: { words: "it is round", ...count(3, "or later") },
    enemy_at: { words: "an enemy is seen at", ...place },
    lull: { words: "nobody has been hurt for", ...count(5, "rounds") },
    chance: { words: "by chance, each round:", ...count("25%", "%", (n) => `${n}%`) },
    enemy_in_sight: { words: "they see an enemy themselves", own: true },
    enemy_within: { words: "an enemy is seen within", own: true, ...count(10, "m") },
    near: { words: "they are near", own: true, ...place },
    under_fire: { words: "they are under fire", own: true },
    in_cover: { words: "they are in cover", own: true },
    hidden: { words: "they are hidden", own: true },
    outnumbering: { words: "they outnumber the enemy", own: true },
    enemy_pinned: { words: "the enemy have been pinned down for", own: true, ...count(3, "rounds") },
    shot: { words: "they have a shot that needs", own: true, ...count(9, "or less") },
    ammunition: { words: "they are down to", own: true, ...count(5, "rounds") },
  };
  return Object.fromEntries(Object.entries(tests).filter(([, { own }]) => personal || !own));
}

// From the long form to how a file would say it.
function asSaid(test, value) {
  if (test === "chance") return `${value}%`;
  if (test !== "losses") return value;
  const share = SHARES[value.share?.toFixed(1)] ?? `${value.share}%`;
  return { ...(value.of && { of: value.of }), "at least": value.people ?? share };
}

// The tests of a condition and the word that joins them, or null if the menus cannot say it.
function parsed(condition, tests) {
  const joint = String(Object.keys(condition)) === "any" ? "any" : "all";
  const parts = String(Object.keys(condition)) === joint ? condition[joint] : [condition];
  const terms = parts.flatMap((part) => Object.entries(part));
  const plain = terms.every(([test, value]) => Object.hasOwn(tests, test) && value !== false) && (joint === "all" || terms.length === parts.length);
  return plain && terms.length ? { joint, terms: terms.map(([test, value]) => [test, asSaid(test, value)]) } : null;
}

function written({ joint, terms }) {
  const parts = terms.map(([test, value]) => (value === true ? test.replaceAll("_", " ") : { [test.replaceAll("_", " ")]: value }));
  return parts.length === 1 ? parts[0] : joint === "all" ? parts : { any: parts };
}

// Null if the menus cannot say it.
export function rewritten(builder, side, condition) {
  const found = parsed(condition, testsFor(builder, side, true));
  return found && written(found);
}

// The controls for a condition that is in its long form. `save` is given it as a file would say it.
export function conditionMenus(builder, { value: condition, text }, side, personal, save) {
  const tests = testsFor(builder, side, personal);
  const found = condition && parsed(condition, tests);
  if (!found) return [asWritten(builder, text)];
  const { joint, terms } = found;
  const change = (changed, how = joint) => save(written({ joint: how, terms: changed }));
  const options = Object.entries(tests).map(([test, { words, before }]) => [test, before ? `… ${words}` : words]);
  const menus = terms.flatMap(([test, value], n) => some(
    n && chosen("And or", [["all", "and"], ["any", "or"]], joint, (how) => change(terms, how)),
    tests[test].before?.(value, (other) => change(terms.with(n, [test, other]))),
    chosen("Condition", options, test, (other) => change(terms.with(n, [other, tests[other].first ?? true]))),
    tests[test].after?.(value, (other) => change(terms.with(n, [test, other]))),
    terms.length > 1 && small("×", "Take out this condition", () => change(terms.toSpliced(n, 1))),
  ));
  return [...menus, button(joint === "all" ? "and…" : "or…", () => change([...terms, ["fighting", true]]), "plain")];
}
