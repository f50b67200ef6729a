// The referee's rulings, as buttons and small forms. Each makes a step of a script.

import { html } from "./map.js";
import { beside, button, dialog, form, labelled, menu, number, select, some, suggesting, ticked } from "./widgets.js";
import { deed } from "./words.js";

const LOCATIONS = ["torso", "head", "right arm", "left arm", "right leg", "left leg"];
const EFFECTS = [["WIA", "wounded (WIA)"], ["INC", "out of the fight (INC)"], ["KIA", "killed (KIA)"]];
const SKILLS = [["", "none"], "familiarity", "expertise"];
const OTHERS_THROWN = ["watch", "search"];

const noteField = () => labelled("Why", html("input", { name: "note", autocomplete: "off" }), "For the story, if you like. The players’ screen leaves it out.");

function ruling(game, title, fields, stepFrom) {
  form(title, [...fields, noteField()], "Make it so", (data) => {
    const note = data.get("note").trim();
    return game.attempt({ do: "rule", step: { ...stepFrom(data), ...(note && { note }) } });
  });
}

function wound(game, who) {
  const fields = [labelled("Effect", select("effect", EFFECTS)), labelled("Where", select("location", LOCATIONS))];
  ruling(game, `Wound ${who}`, fields, (data) => ({ who, wound: { location: data.get("location"), effect: data.get("effect") } }));
}

function fall(game, who) {
  const fields = [
    labelled("Metres", number("fall", 3, 0, 1000, { step: "any", required: true })),
    labelled("On to ground that is", select("surface", ["ordinary", "hard", "soft"])),
    labelled("Breakfall dice", html("input", { name: "dice", placeholder: "3 4", pattern: "\\s*[1-6]\\D*[1-6]\\s*" }), "Leave it empty, and Skirmish throws if there is need. It throws for any wounds."),
  ];
  ruling(game, `${who} falls`, fields, (data) => {
    const dice = data.get("dice").match(/\d/g)?.map(Number);
    return { who, fall: Number(data.get("fall")), surface: data.get("surface"), ...(dice && { dice }) };
  });
}

function weaponFields(game, names) {
  const options = [["", "—"], ...new Set([...game.kit.weapons.filter((name) => name !== "unarmed"), ...names])];
  return [...names, "", ...(names.length ? [] : [""])].map((name, n) => labelled(n ? "And" : "In hand", select("weapons", options, name)));
}

const armourFields = (game) => html("div", { className: "people" }, ...game.kit.armour.map((name) => ticked(name, { name: "armour", value: name })));

function kit(game, who) {
  const sheet = Object.hasOwn(game.screen.sheets, who) && game.screen.sheets[who];
  const had = sheet ? sheet.arms.filter(({ rounds, magazine }) => rounds !== 0 || magazine).map(({ name }) => name) : [];
  const armour = html("fieldset", {}, html("legend", {}, "Armour, in place of what they wear"), armourFields(game), ticked("none at all", { name: "bare" }));
  const fields = [...weaponFields(game, had), labelled("Rounds for each gun", number("ammunition", "", 0, 1e6), "Leave it empty to keep what they have."), armour];
  ruling(game, `The kit of ${who}`, fields, (data) => {
    const [weapons, pieces, rounds] = [data.getAll("weapons").filter(Boolean), data.getAll("armour"), data.get("ammunition")];
    const worn = (pieces.length || data.has("bare")) && { armour: pieces };
    // To name an empty gun again would be to hand out a full one.
    const swapped = String(weapons) !== String(had);
    return { who, kit: { ...(swapped && { weapons }), ...(rounds && { ammunition: Number(rounds) }), ...worn } };
  });
}

export function addSomeone(game, at = "") {
  const sides = game.screen.cast.map(({ side }) => side);
  const skill = (name, words) => labelled(words, select(name, SKILLS));
  const fields = [
    labelled("Name", html("input", { name: "add", required: true, autocomplete: "off" }), "The players’ screen shows this name once they are seen."),
    labelled("Side", select("side", sides, sides.at(-1))),
    labelled("At", suggesting("at", Object.keys(game.ground.places), { value: at, required: true }), "A place or a square."),
    labelled("How many", number("count", 1, 1, 50, { required: true })),
    labelled("Readiness", select("readiness", ["0", "1", "2", "3"], "1")),
    ...weaponFields(game, []),
    skill("firearms", "Firearms"),
    skill("melee", "Melee"),
    skill("brawling", "Brawling"),
    html("fieldset", {}, html("legend", {}, "Armour"), armourFields(game)),
    ticked("They are hidden", { name: "hidden" }),
  ];
  ruling(game, "Add someone", fields, (data) => {
    const skills = Object.fromEntries(["firearms", "melee", "brawling"].map((name) => [name, data.get(name)]).filter(([, level]) => level));
    const [weapons, count] = [data.getAll("weapons").filter(Boolean), Number(data.get("count"))];
    const member = { at: data.get("at").trim(), readiness: Number(data.get("readiness")), weapons, skills, armour: data.getAll("armour") };
    return { add: data.get("add").trim(), side: data.get("side"), as: { ...member, ...(count > 1 && { count }), ...(data.has("hidden") && { hidden: true }) } };
  });
}

function wait(game) {
  const minutes = labelled("Minutes", number("minutes", 10, 1, 1440, { required: true }), "They pass when this round ends.");
  ruling(game, "Let time pass", [minutes], (data) => ({ wait: `${data.get("minutes")} minutes` }));
}

function note(game, who) {
  const fields = [labelled("Words", html("input", { name: "note", required: true, autocomplete: "off" }), "The players’ screen leaves it out.")];
  form(who ? `A note on ${who}` : "A note", fields, "Add it to the story", (data) =>
    game.attempt({ do: "rule", step: { ...(who && { who }), note: data.get("note") } }),
  );
}

// With no `state` it is a whole side, to some of whom anything may apply.
export function rulingsOn(game, who, state = null) {
  const now = (words, step) => button(words, () => game.rule({ who, ...step }));
  const active = !state || state.presence === "in action";
  return some(
    (active || state.presence === "down") && button("Wound…", () => wound(game, who)),
    state?.status !== "unhurt" && now("Heal", { heal: true }),
    (!state || state.broken || state.presence === "surrendered") && now("Rally", { rally: true }),
    button("Put…", () => game.aimToPut(who)),
    (!state || state.hidden) && now("Reveal", { reveal: true }),
    (!state || state.unaware) && now("Rouse", { rouse: true }),
    active && [
      button("Kit…", () => kit(game, who)),
      button("Fall…", () => fall(game, who)),
      now("Lose a turn", { interrupt: true }),
      now("Surrenders", { out: "surrendered" }),
      now("Flees", { out: "fled" }),
      now("Remove", { out: "removed" }),
    ],
    state && button("Note…", () => note(game, who)),
  );
}

export function endTheFight(game) {
  const out = (who, how, words) => button(`All of ${who} ${words}`, () => game.rule({ who, out: how }), "choice");
  const sides = game.screen.cast.filter(({ fights }) => fights).flatMap(({ side }) => [out(side, "fled", "get away"), out(side, "surrendered", "surrender")]);
  dialog("End the fight", [button("Play it out, with everyone following orders", () => game.send({ do: "finish" }), "choice"), html("div", {}, ...sides)]);
}

export function refereeMenu(game, from) {
  const { screen } = game;
  const where = beside(from);
  const chips = (title, buttons) => buttons.length && [html("h3", {}, title), html("div", { className: "chips" }, ...buttons)];
  const sides = screen.cast.map(({ side }) => button(`${side}…`, () => menu(where, `All of ${side}`, chips("Referee", rulingsOn(game, side)))));
  const doors = [...new Set(game.ground.doors.map(({ name }) => name))].map((target) => {
    const verb = game.isOpen(target) ? "close" : "open";
    return button(deed({ verb, target }), () => game.rule({ [verb]: target }));
  });
  const awaited = screen.awaited.flatMap((who) => [
    button(`Bring in ${who}…`, () => game.aimToPut(who)),
    button(`${who} never comes`, () => game.rule({ who, out: "removed" })),
  ]);
  const live = some(
    button("Add someone…", () => addSomeone(game), "choice"),
    button("Let time pass…", () => wait(game), "choice"),
    button("End the fight…", () => endTheFight(game), "choice"),
    chips("A whole side", sides),
    chips("Doors", doors),
    chips("Yet to arrive", awaited),
    html("p", { className: "note" }, "To rule on one person, choose them on the map or in the order of turns. To put them somewhere, drag them."),
  );
  menu(where, "Referee", [button("Add a note to the story…", () => note(game), "choice"), ...(screen.outcome ? [] : live)]);
}

export function actionRuling(game) {
  const names = new Set(game.screen.question.choices.flatMap(({ modifiers = [] }) => modifiers.map(([name]) => name)));
  const fields = [
    labelled("Modifier (DM) to the throw", number("dm", 0, -20, 20)),
    html("div", { className: "people" }, ...[...names].map((name) => ticked(`waive ${name}`, { name: "waive", value: name }))),
    ticked("It is free: an extra action", { name: "extra_action" }),
    labelled("A hit gives", [select("effect", [["", "what the chart says"], ...EFFECTS]), Object.assign(select("location", LOCATIONS), { ariaLabel: "Where" })]),
  ];
  const made = html("form", { onsubmit: (event) => event.preventDefault() }, ...fields);
  game.rulingForm = made;
  const summary = html("summary", {}, "Referee: rule on their next action");
  made.oninput = () => summary.classList.toggle("in-force", Object.keys(rulingOn(made)).length > 0);
  return html("details", { className: "on-action" }, summary, made);
}

// As much of it as applies to this choice. With no choice, all of it.
export function rulingOn(made, choice = null) {
  if (!made || choice?.verb === "hold") return {};
  const data = new FormData(made);
  const thrown = !choice || choice.needs !== undefined || OTHERS_THROWN.includes(choice.verb);
  const waive = data.getAll("waive").filter((name) => !choice || choice.modifiers?.some(([each]) => each === name));
  const wound = { effect: data.get("effect"), location: data.get("location") };
  return {
    ...(thrown && Number(data.get("dm")) && { dm: Number(data.get("dm")) }),
    ...(waive.length && { waive }),
    ...(data.has("extra_action") && { extra_action: true }),
    ...(wound.effect && (!choice || choice.verb === "attack") && { wound }),
  };
}
