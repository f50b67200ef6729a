// The form of one member, or of what a whole side has in common.

import { html, tokenIcon } from "../map.js";
import { problemsOf } from "../requests.js";
import { button, dialog, some } from "../widgets.js";
import { placeMenu } from "./conditions.js";
import { askName, asWritten, chosen, fieldsOf, flag, folded, fromTyping, namesList, note, row, small, titleOf, typed } from "./fields.js";
import { ordersForm } from "./orders.js";

const READINESS = [[0, "0: freezes"], [1, "1: one action a round"], [2, "2: two actions"], [3, "3: three actions"]];
const LEVELS = [["familiarity", "familiar (+1)"], ["expertise", "expert (+3)"], [2, "+2"], [4, "+4"], [-1, "−1"]];
const ALERTNESS = [["cautious", "expecting trouble"], ["", "alert"], ["unready", "unready"], ["relaxed", "relaxed"]];
const CARE = [["", "not played: KIA is death"], ["none", "none"], ["first aid", "first aid"], ["physician", "a physician"]];
const OUT = [["", "in the fight"], ["INC", "too badly hurt"], ["prisoner", "a prisoner"], ["dead", "dead"]];
const SKILLS = { brawling: "brawling (fists)", melee: "melee (blades and clubs)", strength: "strength (for both)" };
const spaced = (name) => name.replaceAll("_", " ");

export function personForm(builder, person) {
  const { kind, name, keys, where, side } = person;
  const field = fieldsOf(builder, keys, where);
  const tick = (key, words) => field(key, words, (value, save) => flag(words, value, (on) => save(on || null)));
  const start = builder.screen.plan?.kind !== "none" && field("at", "Starts at", (value, save, label) => placeMenu(builder, label, value, save, kind === "side" ? "their own places" : "nowhere yet"));
  const state = [
    field("alertness", "They are", (value, save, label) => chosen(label, ALERTNESS, value === "alert" ? "" : value, save)),
    tick("hidden", "Hidden at the start"),
    tick("unaware", "Suspecting nothing"),
    tick("asleep", "Asleep"),
    kind !== "side" && tick("captive", "Held captive"),
    kind !== "side" && field("carries", "Carries", (value, save, label) => typed(label, value?.join(", "), (text) => save(text?.split(",").map((each) => each.trim()).filter(Boolean) ?? null), { placeholder: "such as a key" })),
    field("arrives", "Arrive in round", (value, save, label) => (value && String(Object.keys(value)) !== "round" ? asWritten(builder, keys.arrives.text) : typed(label, value?.round, save, { type: "number", min: 1, placeholder: "there from the start" }))),
  ];
  if (kind === "side") return some(titleOf(builder, kind, name, tokenIcon(side.look, "")), sideForm(builder, person), start, state, ordersForm(builder, person));
  const { weapons, armour } = builder.screen.words;
  const derived = ["background", "training", "experience"].some((key) => keys[key]);
  const worn = (value = [], save, label) => (Array.isArray(value) ? namesList(label, armour, value, save) : row(asWritten(builder, keys.armour.text), small("×", "Take off the armour", () => save([]))));
  return some(
    titleOf(builder, kind, name, tokenIcon(side.look, "")),
    field("count", "How many", (value, save, label) => typed(label, value ?? 1, (count) => save(count === "1" ? null : count), { inputMode: "numeric" })),
    keys.out && field("out", "They are", (value, save, label) => chosen(label, OUT, value, save), "So they take no part."),
    start,
    field("readiness", "Readiness", (value, save, label) => chosen(label, derived ? [["", "from their background"], ...READINESS] : READINESS, value ?? (derived ? "" : 1), save)),
    field("weapons", "Weapons", (value = [], save, label) => arms(weapons, value, save, label), howTheyFight(weapons, keys)),
    field("armour", "Armour", worn),
    field("skills", "Skills", (value = {}) => skills(builder, person, value)),
    ordersForm(builder, person),
    folded("More about them", false, state, tick("leader", "Leads"), field("team", "Team", fromTyping({ placeholder: "none" }), "People of one team keep together."), ammunition(builder, person, field)),
  );
}

const isGun = (weapon) => weapon?.attack === "fire" && !weapon.blast && !weapon.smoke;
const skillOf = ({ skill, attack }) => skill ?? { fire: "firearms", melee: "melee", brawl: "brawling" }[attack];

// A gun that is added goes into the hand of someone who has none there.
function arms(weapons, have, save, label) {
  const keep = (names) => save(names.length > have.length && isGun(weapons[names.at(-1)]) && !isGun(weapons[names[0]]) ? [names.at(-1), ...have] : names);
  return namesList(label, Object.keys(weapons).filter((each) => !["unarmed", "mine"].includes(each)), have, keep, "Start with");
}

function howTheyFight(weapons, keys) {
  const known = (keys.weapons?.value ?? []).filter((name) => weapons[name]?.attack);
  const uses = known.map((name, n) => {
    const skill = skillOf(weapons[name]);
    return `${name}${n || known.length < 2 ? "" : " (in hand)"} uses ${spaced(skill)}${keys.skills?.value?.[skill] ? "" : ", which they lack"}`;
  });
  return uses.length ? `The ${uses.join("; ")}.` : "Fists use brawling.";
}

function ammunition(builder, { keys }, field) {
  const control = (value, save, label) => (typeof value === "object" ? asWritten(builder, keys.ammunition.text) : typed(label, value, save, { type: "number", min: 0, placeholder: "no end of them" }));
  return field("ammunition", "Rounds carried", control);
}

function skills(builder, person, have) {
  const { where, own } = person;
  // Their own skills replace their side's whole, so the first change takes those along.
  const save = async (skill, level) => {
    const all = Object.entries({ ...have, [skill]: level }).filter(([, each]) => each !== null);
    await builder.put(own.includes("skills") ? [[...where, "skills", spaced(skill)], level] : [[...where, "skills"], Object.fromEntries(all.map(([name, each]) => [spaced(name), each]))]);
    const stays = level === null && builder.find(person)?.keys.skills?.value?.[skill];
    if (stays) builder.put([[...where, "skills", spaced(skill)], 0]);
  };
  const held = Object.entries(have).filter(([, level]) => level !== 0);
  const rows = held.map(([skill, level]) => row(html("span", {}, spaced(skill)), chosen(spaced(skill), LEVELS, level, (to) => save(skill, to)), small("×", `Take away ${spaced(skill)}`, () => save(skill, null))));
  const more = builder.screen.words.skills.filter((skill) => !held.some(([name]) => name === skill)).map((skill) => [skill, SKILLS[skill] ?? spaced(skill)]);
  return html("div", { className: "skills" }, ...rows, chosen("Add a skill", [["", "Add…"], ...more], "", (skill) => save(skill, "familiarity")));
}

function sideForm(builder, { name, where, standing, members }) {
  const field = fieldsOf(builder, standing, where);
  const others = builder.sides.map((side) => side.name).filter((each) => each !== name);
  const keep = async (called) => {
    try {
      const { file } = await builder.ask("parties", { side: name, name: called }, {});
      setTimeout(() => dialog("Kept", note(`They are in ${file}. In any fight, “A party that I kept” brings them in.`)));
      return [];
    } catch (error) {
      return problemsOf(error);
    }
  };
  return some(
    note("This is for everyone on the side who is not told otherwise."),
    members.length && row(button("Keep as a party…", () => askName("Keep them for other fights", "Name", name, "Keep them", keep))),
    field("care", "Care after the fight", (value, save, label) => chosen(label, CARE, value, save), "It settles who dies of their wounds, and who is saved."),
    ["first aid", "physician"].includes(standing.care?.value) && field("help", "It comes in", (_, save, label) => typed(label, standing.help?.text, save, { placeholder: "30 minutes" })),
    others.length > 1 && field("allies", "Allies", (value = [], save, label) => namesList(label, others, value, save)),
    others.length > 1 && field("neutral", "Bystanders", (value, save) => flag("Bystanders, on nobody’s side", value, (on) => save(on || null))),
  );
}
