// What the game master is told on pointing at the map, and offered on choosing a square or a person.

import { AT_A_PLACE, choiceButton } from "./acting.js";
import { condition, html } from "./map.js";
import { cardOf, iconOf, numberOf } from "./panels.js";
import { addSomeone, rulingsOn } from "./rulings.js";
import { apart } from "./tabletop.js";
import { button, menu, some } from "./widgets.js";
import { aliasesOf, deed, modifiers, needing, thingWords } from "./words.js";

const choicesOf = ({ question }) => (question?.kind === "action" ? question.choices : []);

// A position goes by its own name, and an area of one square by either.
function aimedAt(game, spot) {
  const names = [spot.name, ...Object.keys(game.ground.places).filter((name) => String(game.ground.places[name]) === spot.name)];
  const found = choicesOf(game.screen).filter(({ verb, target }) => AT_A_PLACE.includes(verb) && names.includes(target));
  return [...Map.groupBy(found, (each) => `${each.verb} ${each.weapon}`).values()].map((same) => same.at(-1));
}

function moveTo(game, spot) {
  return aimedAt(game, spot).find(({ verb, ends = spot.name }) => verb === "move" && ends === spot.name);
}

export function tip(game, spot, number) {
  const { screen } = game;
  const actor = screen.moment.states[numberOf(screen, screen.turn?.who)];
  const metres = actor && Math.round(apart(actor.at, spot.at));
  const where = metres ? `${spot.label}, ${metres} m away` : spot.label;
  const things = screen.things.filter(({ at }) => at === spot.name).map((thing) => `Here: ${thingWords(thing)}`);
  const thrown = (choice) => some(some(deed(choice), needing(choice)).join(": "), modifiers(choice));
  const aimed = game.aim?.options && aimedAt(game, spot).find((each) => game.aim.options.includes(each));
  const caught = screen.people.filter((_, n) => screen.moment.states[n].presence === "in action" && apart(screen.moment.states[n].at, spot.at) <= (game.aim?.blast ?? -1));
  if (aimed && aimed.verb !== "move") return some(where, thrown(aimed), caught.length && `Within its blast: ${caught.map(({ name }) => name).join(", ")}`);
  if (number === undefined) {
    const ends = aimedAt(game, spot).find(({ verb }) => verb === "move")?.ends;
    const far = ends && `One move gets as far as ${game.tabletop.named.get(ends).label}`;
    return some(where, moveTo(game, spot) ? `${screen.turn.who} can move here` : far, things);
  }
  const { name } = screen.people[number];
  const attacks = choicesOf(screen).filter(({ verb, target }) => verb === "attack" && target === name && game.isEnemy(name));
  const objections = screen.question?.no_attack ?? {};
  const why = !attacks.length && Object.hasOwn(objections, name) && game.isEnemy(name) && `No attack: ${objections[name]}`;
  const state = `${condition(screen.moment.states[number])}; ${where}`;
  return some([name, ...aliasesOf(screen, name)].join(" · "), state, attacks.flatMap(thrown), why, things);
}

function section(title, buttons, className = "") {
  return buttons.length ? [html("h3", {}, title), html("div", { className }, ...buttons)] : [];
}

function going(game, spot) {
  const { question: asked } = game.screen;
  if (!choicesOf(game.screen).some(({ verb }) => verb === "move")) return [];
  if (moveTo(game, spot)) return [choiceButton(game, moveTo(game, spot), `Move to ${spot.label}`)];
  if (String(game.screen.moment.states[numberOf(game.screen, asked.who)].at) === String(spot.at)) return [];
  return some(
    asked.left > 1 && button(`Run toward ${spot.label}, for up to ${asked.left} moves`, () => game.go(spot.name, true), "choice"),
    button(`One move toward ${spot.label}`, () => game.go(spot.name, false), "choice"),
  );
}

function atSpot(game, spot) {
  const things = game.screen.things.filter(({ at }) => at === spot.name).map(({ name }) => name);
  const doors = game.tabletop.doorsBy(spot);
  const handled = ({ verb, target }) => (verb === "pick_up" ? things : ["open", "close"].includes(verb) ? doors : []).includes(target);
  const others = aimedAt(game, spot).filter(({ verb }) => verb !== "move");
  return [...choicesOf(game.screen).filter(handled), ...others].map((choice) => choiceButton(game, choice));
}

function doorRulings(game, spot) {
  return game.tabletop.doorsBy(spot).map((name) => {
    const verb = game.isOpen(name) ? "close" : "open";
    return button(deed({ verb, target: name }), () => game.rule({ [verb]: name }));
  });
}

export function spotMenu(game, spot, where) {
  const { screen } = game;
  const who = screen.turn?.who;
  const here = game.tabletop.peopleAt(spot).map((number) =>
    button([iconOf(screen, number), screen.people[number].name], () => personMenu(game, number, where), "choice"),
  );
  const put = who && button(`Put ${who} here`, () => game.rule({ who, put: spot.name }));
  const rulings = screen.outcome ? [] : some(doorRulings(game, spot), put, button("Add someone here…", () => addSomeone(game, spot.name)));
  menu(where, spot.label, [...section(who, [...going(game, spot), ...atSpot(game, spot)]), ...section("Here", here), ...section("Referee", rulings, "chips")]);
}

export function personMenu(game, number, where) {
  const { screen } = game;
  const [{ name }, state] = [screen.people[number], screen.moment.states[number]];
  const spot = game.tabletop.spotAt(state.at, Infinity);
  const personal = choicesOf(screen).filter(({ verb, target }) => ["attack", "treat"].includes(verb) && target === name);
  const [first, last] = [true, false].map((wanted) =>
    personal.filter(({ verb }) => (verb === "treat" || game.isEnemy(name)) === wanted).map((choice) => choiceButton(game, choice)),
  );
  const actions = name === screen.turn?.who ? first : [...first, ...going(game, spot), ...atSpot(game, spot), ...last];
  const atTable = screen.table.includes(name);
  const table = atTable ? screen.table.filter((each) => each !== name) : [...screen.table, name];
  const seat = button(atTable ? "Leave to their orders" : "Play at the table", () => game.send({ do: "seat", table, dice: screen.dice }));
  const rulings = screen.outcome ? [] : [...rulingsOn(game, name, state), ...doorRulings(game, spot), seat];
  const [title, facts] = cardOf(screen, number, [["Known as", aliasesOf(screen, name).join(", ")]]);
  menu(where, title, [...section(screen.turn?.who, actions), ...section("Referee", rulings, "chips"), facts]);
}

export function drop(game, spot, number, where) {
  const [{ name }, state] = [game.screen.people[number], game.screen.moment.states[number]];
  if (String(state.at) === String(spot.at) || game.screen.outcome) return;
  const acting = name === game.screen.turn?.who;
  if (acting && moveTo(game, spot)) game.act(moveTo(game, spot));
  else {
    const put = button(`Put ${name} here, at no cost`, () => game.rule({ who: name, put: spot.name }), "choice");
    menu(where, spot.label, [...section(name, acting ? going(game, spot) : []), ...section("Referee", [put])]);
  }
}

// The spots that these choices can be aimed at, or that a move reaches.
export function litBy(game, choices) {
  const names = choices.flatMap(({ target, ends = target }) => (game.tabletop.named.has(ends) ? [ends] : []));
  return [...new Set(names)];
}
