// The tab for the fight as a whole: its name, the light, an ambush, the ways to win, and its variants.

import { html } from "../map.js";
import { button, form, labelled, select, some } from "../widgets.js";
import { conditionMenus, everyone, placeMenu, placeNames, rewritten, somePlace } from "./conditions.js";
import { asWritten, chosen, counter, fieldsOf, flag, fromMenu, fromTyping, heading, note, row, small } from "./fields.js";
import { doctrines } from "./orders.js";

const AIMS = { reach: "by reaching", hold: "by holding", escape: "by getting away through", fetch: "by bringing", protect: "by protecting", when: "as soon as" };
const LIGHTS = [["", "day"], ["dusk", "dusk"], ["night", "night"], ["pitch black", "pitch black"]];

const fighting = (builder) => builder.sides.filter(({ standing }) => !standing.neutral?.value).map(({ name }) => name);

export function fightForm(builder) {
  const { keys, morale, end, steps } = builder.screen.fight;
  const field = fieldsOf(builder, keys, []);
  return some(
    field("title", "Name", fromTyping()),
    field("description", "About", fromTyping({ tag: "textarea", rows: 2 })),
    keys.darkness ? field("darkness", "It is dark", (value, save, label) => flag(label, value, (on) => save(on || null))) : field("light", "The light", fromMenu(LIGHTS)),
    flag("People may break and run (a house rule)", morale, (on) => builder.put([["rules", "morale", "enabled"], on])),
    steps && note("This scenario has a script, which is left as it is. The odds are for fights from the start."),
    ambush(builder),
    objectives(builder),
    fieldsOf(builder, end, ["end"])("rounds", "A draw after round", fromTyping({ type: "number", min: 1, max: 10000, placeholder: "100" })),
    variants(builder),
  );
}

function ambush(builder) {
  const { surprise } = builder.screen.fight;
  const by = surprise?.by?.value;
  const options = [["", "nobody"], ...fighting(builder).map((side) => [side, side]), ["chance", "either, by chance"]];
  const who = labelled("Who has surprise", chosen("Who has surprise", options, by, (side) => builder.put(side ? [["surprise", "by"], side] : [["surprise"], null])));
  if (!by || by === "chance") return [heading("Ambush"), who];
  const save = (when) => builder.put([["surprise", "when"], when]);
  const moment = chosen("They strike", [["", "as soon as the sides meet"], ["when", "when"]], surprise.when ? "when" : "", (word) => save(word && "enemy seen"));
  return [
    heading("Ambush"),
    who,
    fieldsOf(builder, surprise, ["surprise"])("method", "They", fromMenu([["", "creep up, by Stealth"], ["tactics", "lie in wait, by Tactics"]])),
    row("They strike", moment, surprise.when && conditionMenus(builder, surprise.when, by, false, save)),
    note("People who are to be caught unawares should hold their ground, patrol, or be marked as suspecting nothing. With no orders they go looking for the enemy."),
  ];
}

function objectives(builder) {
  const { objectives: all } = builder.screen.fight;
  if (!all) return [heading("How it is won"), asWritten(builder, "objectives")];
  const save = (change) => builder.put([["end", "objectives"], () => {
    const changed = change(builder.screen.fight.objectives.map(({ written }) => written));
    return changed.length ? changed : null;
  }]);
  const item = (objective, n) => {
    const out = small("×", `Take out objective ${n + 1}`, () => save((list) => list.toSpliced(n, 1)));
    return html("li", {}, row(objectiveMenus(builder, objective, (written) => save((list) => list.with(n, written)))), html("div", {}, out));
  };
  const add = () => save((list) => [...list, { side: fighting(builder)[0], reach: somePlace(builder) }]);
  return [
    heading("How it is won"),
    note("By being the last side standing, or by the first of these to be met."),
    html("ol", { className: "sentences" }, ...all.map(item)),
    row(button("Add an objective", add)),
  ];
}

// Things, then captives, then anyone else.
function prizes(builder) {
  const people = builder.sides.flatMap(({ members }) => members);
  return [...builder.screen.words.things, ...people.toSorted((a, b) => !!b.keys.captive - !!a.keys.captive).map(({ name }) => name)];
}

function objectiveMenus(builder, { value, text }, replace) {
  const aim = value && Object.keys(AIMS).find((each) => value[each]);
  const said = aim === "when" ? rewritten(builder, value.side, value.when) : value?.[aim];
  if (!said || value.after || Array.isArray(said) || value.count === "all") return asWritten(builder, text);
  const write = (changes) => replace(Object.fromEntries(Object.entries({ ...value, [aim]: said, ...changes }).filter(([, each]) => each !== null)));
  const atAPlace = ["reach", "hold", "escape"];
  const swap = (other) => {
    const first = atAPlace.includes(other) ? (atAPlace.includes(aim) ? said : somePlace(builder)) : other === "when" ? { round: 10 } : value.side;
    replace({ side: value.side, [other]: first, ...(["hold", "protect"].includes(other) && { until: 10 }), ...(other === "fetch" && { fetch: prizes(builder)[0], to: somePlace(builder) }) });
  };
  const people = everyone(builder);
  return some(
    chosen("Who wins", fighting(builder), value.side, (side) => write({ side, who: null })),
    "win",
    chosen("Aim", Object.entries(AIMS).filter(([each]) => each !== "fetch" || prizes(builder).length), aim, swap),
    aim === "when" && conditionMenus(builder, { value: value.when, text }, value.side, false, (when) => write({ when })),
    aim === "protect" && chosen("Whom", people, said, (protect) => write({ protect })),
    aim === "fetch" && [chosen("What", prizes(builder), said, (fetch) => write({ fetch })), "to", placeMenu(builder, "Where to", value.to, (to) => write({ to }))],
    atAPlace.includes(aim) && [
      placeMenu(builder, "The objective", said, (place) => write({ [aim]: place })),
      "with",
      counter("How many must", value.count ?? 1, 1, 5000, (count) => write({ count })),
      "of",
      chosen("Who must", [["", "them"], ...people], value.who, (who) => write({ who })),
    ],
    ["hold", "protect"].includes(aim) && ["until round", counter("Until round", value.until, 1, 10000, (until) => write({ until }))],
  );
}

function variants(builder) {
  const all = Object.entries(builder.screen.fight.variants);
  const item = ([name, changes]) => {
    const chip = ({ path, words }) => html("span", { className: "chip" }, words, small("×", `Take out ${words}`, () => builder.put([["variants", name, path], null])));
    const parts = row(html("b", {}, name), changes.map(chip), button("and…", () => addVariant(builder, name), "plain"));
    return html("li", {}, parts, html("div", {}, small("×", `Take out ${name}`, () => builder.put([all.length > 1 ? ["variants", name] : ["variants"], null]))));
  };
  return [
    heading("Variants"),
    note("Other ways that it might be, to compare or to play."),
    html("ol", { className: "sentences" }, ...all.map(item)),
    row(button("Add a variant…", () => addVariant(builder))),
  ];
}

export function addVariant(builder, variant = "") {
  const { weapons, armour } = builder.screen.words;
  const numbers = (least, most) => Array.from({ length: most - least + 1 }, (_, n) => String(least + n));
  const places = [...new Set([...placeNames(builder), ...builder.sides.flatMap(({ members }) => members.map(({ keys }) => keys.at?.value).filter(Boolean))])];
  const ofPeople = {
    count: ["how many", numbers(0, 30)],
    readiness: ["Readiness", numbers(0, 3)],
    weapons: ["weapon", Object.keys(weapons)],
    armour: ["armour", ["none", ...armour]],
    doctrine: ["orders", doctrines(builder)],
    at: ["where they start", places],
    alertness: ["alertness", ["cautious", "alert", "unready", "relaxed"]],
  };
  const ofTheFight = {
    darkness: ["darkness", [["true", "dark"], ["false", "light"]]],
    surprise: ["who has surprise", [["", "nobody"], ...fighting(builder)]],
    "rules.morale.enabled": ["morale", [["true", "people may break"], ["false", "nobody breaks"]]],
  };
  // A side's default would not reach those who have their own, so each of its members is changed.
  const paths = (side, members) => members.map(({ name }) => `${side.name}.${name}.`);
  const subjects = builder.sides.flatMap((side) => [[paths(side, side.members), `all of ${side.name}`], ...side.members.map((each) => [paths(side, [each]), each.name])]);
  subjects.push([[""], "the fight itself"]);
  const [whose, what, to] = [select("whose", subjects.map(([, words], n) => [n, words])), select("what", []), select("to", [])];
  const table = () => (subjects[whose.value][0][0] ? ofPeople : ofTheFight);
  const fill = (menu, options) => {
    menu.replaceChildren(...select("", options).children);
    menu.selectedIndex = 0;
  };
  what.onchange = () => fill(to, table()[what.value][1]);
  whose.onchange = () => {
    fill(what, Object.entries(table()).map(([key, [words]]) => [key, words]));
    what.onchange();
  };
  whose.onchange();
  const name = html("input", { name: "name", value: variant, required: true, autocomplete: "off", maxLength: 120, placeholder: "such as: two more guards" });
  const submit = () => {
    const [called, { variants: all }] = [name.value.trim(), builder.screen.fight];
    const others = (Object.hasOwn(all, called) ? all[called] : []).map(({ path, value }) => [path, value]);
    const changes = Object.fromEntries([...others, ...subjects[whose.value][0].map((path) => [path + what.value, to.value || null])]);
    return builder.attempt({ do: "put", changes: [[["variants", called], changes]] });
  };
  const fields = [!variant && labelled("Name", name), labelled("For", whose), labelled("Change", what), labelled("To", to), note("The fight itself stays as it is.")];
  form(variant ? `What else “${variant}” changes` : "A variant", fields, "Add the change", submit);
}
