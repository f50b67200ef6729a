// The panel that says who is acting, and offers all that they can do.

import { dicePrompt } from "./dice.js";
import { takeAway } from "./dialogs.js";
import { html } from "./map.js";
import { iconOf, numberOf, storyLine } from "./panels.js";
import { actionRuling } from "./rulings.js";
import { button, byTouch, key, part, some, suggesting } from "./widgets.js";
import { aliasesOf, arm, counted, deed, modifiers, needing, thingWords } from "./words.js";

export const AT_A_PLACE = ["move", "suppress", "throw", "call_fire", "overwatch"];
const RARE = ["surrender", "leave", "flee", "delay"];
const MOST_TARGETS = 4;
const MOST_NEWS = 3;

export function showActing(game) {
  const panel = part(".acting");
  const hadFocus = [panel, part(".toast")].some((each) => each?.contains(document.activeElement)) || document.activeElement === document.body;
  const fresh = game.screen.story.lines.filter((line) => line.fresh && line.kind !== "heading");
  const deeds = fresh.filter((line) => line.kind !== "note");
  const news = (deeds.length ? deeds : fresh).slice(-MOST_NEWS);
  panel.replaceChildren(...some(news.length && html("ol", { className: "news" }, ...news.map((line) => storyLine(line, false))), parts(game)));
  panel.scrollTop = 0;
  const typing = game.aim || game.screen.question?.kind === "dice";
  if ((hadFocus || typing) && !byTouch()) panel.querySelector(".first")?.focus({ preventScroll: true });
}

function parts(game) {
  const { screen } = game;
  const asked = screen.question;
  if (game.aim) return aiming(game);
  if (!asked) return [heading("", screen.outcome), takeAway(game)];
  const icon = iconOf(screen, numberOf(screen, asked.who));
  if (asked.kind === "dice") return dicePrompt(game, icon);
  if (asked.kind === "boost") {
    const [boost, hold] = asked.choices.map((choice) => () => game.act(choice));
    const buttons = html("div", { className: "buttons" }, button(deed(asked.choices[0]), boost), button("No", hold), game.hint.toggle);
    return [heading(icon, `Does ${asked.who} seize the initiative?`), html("p", {}, "It doubles their initiative for this round, and costs one of their actions."), buttons, game.hint.panel];
  }
  const atTable = screen.table.includes(asked.who);
  const { actions, left, why } = screen.turn;
  const pips = Array.from({ length: actions }, (_, n) => html("i", { className: n < left ? "" : "spent" }));
  const about = [
    heading(icon, asked.who, atTable ? "at the table" : "follows orders", atTable),
    html("p", { className: "left" }, html("span", { className: "pips" }, ...pips), html("b", {}, `${left} of ${counted(actions, "action")} left`), game.hint.toggle),
    html("p", { className: "note" }, `${why} In hand: ${arm(screen.sheets[asked.who].hand)}.`),
    ...screen.things.filter(({ kind }) => kind === "fuse").map((thing) => html("p", { className: "in-force" }, `At ${thing.at}: ${thingWords(thing)}.`)),
    game.hint.panel,
  ];
  if (atTable) return [...about, ...choices(game, true)];
  const follow = (words, how, letter, className) => button([`${words} `, key(letter)], () => game.send({ do: how }), className);
  const instead = html("details", { className: "instead", open: game.choosing }, html("summary", {}, "Choose for them instead"));
  // A large fight has hundreds of choices, so they are laid out only when they are wanted.
  const fill = () => instead.open && instead.children.length === 1 && instead.append(...choices(game, false));
  instead.ontoggle = () => {
    game.choosing = instead.open;
    fill();
  };
  fill();
  const on = screen.turns.some((turn) => screen.table.includes(turn.who) && turn.actions) ? "On to the table’s turn" : "On to the next round";
  const buttons = [follow("Play their turn", "turn", "T", "primary first"), follow("One action", "step", "N"), follow(on, "on", "P")];
  return [...about, html("div", { className: "buttons" }, ...buttons), instead];
}

// With the focus on it, an Enter that was meant for the last question does nothing.
function heading(icon, words, note = "", takesFocus = true) {
  const title = html("h2", { tabIndex: -1, className: takesFocus ? "first" : "" }, words);
  return html("header", {}, icon, title, html("small", {}, note));
}

export function choiceButton(game, choice, words = deed(choice), icon = "") {
  const needs = needing(choice);
  const odds = needs && html("b", { className: choice.chance ? "chance" : "chance none" }, needs);
  const made = button([icon, html("span", {}, words), odds], () => game.act(choice), "choice");
  made.title = modifiers(choice);
  return made;
}

function choices(game, atTable) {
  const { screen } = game;
  const asked = screen.question;
  const attacks = asked.choices.filter(({ verb }) => verb === "attack");
  const hostile = attacks.filter(({ target }) => game.isEnemy(target)).sort((a, b) => b.chance - a.chance);
  const attack = (choice) => choiceButton(game, choice, [deed(choice), ...aliasesOf(screen, choice.target)].join(", "), iconOf(screen, numberOf(screen, choice.target)));
  const folded = (words, buttons) => buttons.length && html("details", {}, html("summary", {}, words), ...buttons);
  const simple = asked.choices.filter(({ verb, target }) => !["attack", "hold", ...AT_A_PLACE].includes(verb) || (verb === "overwatch" && !target));
  const byPlace = Map.groupBy(asked.choices.filter(({ verb, target }) => AT_A_PLACE.includes(verb) && target), (each) => `${each.verb} ${each.weapon}`);
  const aimed = [...byPlace.values()].sort((a, b) => (b[0].verb === "move") - (a[0].verb === "move")).map((options) => {
    const words = `${deed({ ...options[0], target: "…" })}`.replace(" …", "…");
    return button(options[0].verb === "move" ? [`${words} `, key("M")] : words, () => game.aimAt(options));
  });
  const { broken } = screen.moment.states[numberOf(screen, asked.who)];
  const rare = simple.filter(({ verb, target }) => (RARE.includes(verb) && !broken) || (verb === "ready" && target === "unarmed"));
  const friendly = attacks.filter((each) => !hostile.includes(each));
  const end = [button(["End the turn ", key("E")], () => game.act({ verb: "hold" }), atTable ? "primary" : "")];
  if (atTable) end.push(button("Leave it to their orders", () => game.send({ do: "turn" })));
  return some(
    hostile.slice(0, MOST_TARGETS).map(attack),
    folded(`${hostile.length - MOST_TARGETS} more`, hostile.slice(MOST_TARGETS).map(attack)),
    !hostile.length && html("p", { className: "note" }, noAttack(game)),
    html("div", { className: "chips" }, ...aimed, ...simple.filter((each) => !rare.includes(each)).map((each) => choiceButton(game, each))),
    html("div", { className: "buttons ending" }, ...end),
    folded("Other actions", [...rare.map((each) => choiceButton(game, each)), ...friendly.map(attack)]),
    actionRuling(game),
  );
}

function noAttack(game) {
  const reasons = new Set(Object.entries(game.screen.question.no_attack).filter(([who]) => game.isEnemy(who)).map(([, why]) => why));
  return reasons.size === 1 ? `No attack: ${[...reasons][0]}.` : "No enemy can be attacked from here. Point at one to see why.";
}

function aiming(game) {
  const { words, names, choose } = game.aim;
  const [input, list] = suggesting("place", names, { ariaLabel: "A place or a square", placeholder: "or name a place or a square", className: "first" });
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = input.value.trim();
    if (!typed) part(".board").focus();
    else choose(names.find((name) => name.toLowerCase() === typed.toLowerCase()) ?? typed);
  };
  const places = names.filter((name) => Object.hasOwn(game.ground.places, name)).map((name) => button(name, () => choose(name)));
  return [
    heading("", words, "", false),
    html("p", {}, "Choose on the map."),
    html("form", { className: "asking", onsubmit }, input, list, html("button", { className: "primary" }, "Go")),
    html("div", { className: "chips" }, ...places),
    html("div", { className: "buttons" }, button(["Cancel ", key("Esc")], () => game.stopAiming())),
  ];
}
