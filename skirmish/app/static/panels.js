// What both screens have beside the map: the story, the order of turns and a person's card.

import { condition, html, personCard, refill, tokenIcon } from "./map.js";
import { beside, button, part, some } from "./widgets.js";
import { aliasesOf, arm, counted } from "./words.js";

export function numberOf(screen, name) {
  return screen.people.findIndex((person) => person.name === name);
}

export function iconOf(screen, number) {
  const person = screen.people[number];
  return person ? tokenIcon(screen.looks[person.side], person.mark, screen.moment.states[number]) : "";
}

export function storyLine({ kind, text, dice, why, fresh }, opens = true) {
  const told = some(html("span", { className: "told" }, text), dice && [" ", html("span", { className: "dice" }, dice)]);
  const whole = opens && why.length && html("details", {}, html("summary", {}, ...told), ...why.map((each) => html("p", {}, each)));
  return html("li", { className: `${kind === "note" ? "aside" : kind}${fresh ? " fresh" : ""}` }, ...(whole ? [whole] : told));
}

// The panel above can grow, and the latest line must not go out of sight when it does.
new ResizeObserver(([{ target }]) => target.scrollTo(0, target.scrollHeight)).observe(part(".story"));

export function showStory({ story, round }, showWhole) {
  const earlier = story.whole ? [] : [html("li", {}, button("Show the story from the start", showWhole, "plain"))];
  const list = part(".story");
  refill(list, [...earlier, ...story.lines.map((line) => storyLine(line))]);
  list.scrollTop = list.scrollHeight;
  part(".round").textContent = round;
}

function troubles(screen, number) {
  const [state, sheet] = [screen.moment.states[number], screen.sheets[screen.people[number].name]];
  const words = condition(state).replace(/^unhurt(, )?/, "");
  const carried = sheet?.carried.length && `has ${sheet.carried.join(", ")}`;
  return some(words, sheet?.treated && "treated", sheet?.overwatch && "on overwatch", carried, aliasesOf(screen, screen.people[number].name)).join(", ");
}

// `now` is whose turn to mark, `more` gives anything else for a row, and `open` is told who was chosen, and where.
export function showOrder(screen, now, more, open) {
  const row = (number, turn) => {
    const { name } = screen.people[number];
    const actions = turn?.actions === undefined ? "" : screen.turn?.who === name ? `${screen.turn.left} of ${screen.turn.actions} left` : counted(turn.actions, "action");
    const words = html("span", {}, html("b", {}, name), html("small", {}, some(actions, troubles(screen, number)).join(", ")));
    const initiative = html("span", { className: "initiative", title: "Initiative" }, String(turn?.initiative ?? ""));
    const made = button([initiative, iconOf(screen, number), words, ...more(name)], () => open(number, beside(made)));
    made.dataset.name = name;
    made.dataset.number = number;
    return html("li", { className: turn?.done ? "done" : "", ariaCurrent: name === now ? "step" : null }, made);
  };
  const inTurn = screen.turns.map((turn) => [numberOf(screen, turn.who), turn]).filter(([number]) => number >= 0);
  const listed = new Set(inTurn.map(([number]) => number));
  const rest = screen.people.map((_, number) => number).filter((number) => !listed.has(number));
  const active = (number) => screen.moment.states[number].presence === "in action";
  const focused = document.activeElement.closest(".order button")?.dataset.name;
  const panel = part(".order");
  const sections = [
    ["Order of turns", inTurn.map(([number, turn]) => row(number, turn))],
    [inTurn.length ? "Others" : "On the field", rest.filter(active).map((number) => row(number))],
    ["Out of the fight", rest.filter((number) => !active(number)).map((number) => row(number))],
    ["How it is won", screen.aims.map((words) => html("li", { className: "note" }, words))],
  ];
  if (!panel.firstChild) panel.append(...sections.map(() => html("div", {}, html("h2"), html("ol"))));
  for (const [n, [title, rows]] of sections.entries()) {
    const section = panel.children[n];
    section.hidden = !rows.length;
    section.firstChild.textContent = title;
    refill(section.lastChild, rows);
  }
  [...panel.querySelectorAll("button")].find((each) => each.dataset.name === focused)?.focus();
  const current = panel.querySelector("[aria-current]");
  // Those who come next are of more use than those who have been.
  if (current && !focused) panel.scrollTop += current.getBoundingClientRect().top - panel.getBoundingClientRect().top - panel.clientHeight / 3;
}

// The report's card, with what only a game in hand knows. Returns its title and its facts.
export function cardOf(screen, number, more = []) {
  const [person, state] = [screen.people[number], screen.moment.states[number]];
  const sheet = screen.sheets[person.name];
  const [title, facts] = personCard(person, screen.looks[person.side], { ...state, weapons: sheet?.arms.map(arm) ?? [] }, screen.camp);
  const armour = Object.entries(sheet?.armour ?? {}).filter(([, rating]) => rating);
  const rows = [
    ["In hand", state.presence === "in action" && sheet?.hand.name],
    ["First aid", sheet?.treated && (state.status === "WIA" ? "given, so the wound no longer lowers their throws" : "given")],
    ["Skills", sheet?.skills.join(", ")],
    ["Armour", armour.map(([where, rating]) => `${where} ${rating}`).join(", ")],
    ["Carries", sheet?.carried.join(", ")],
    ["Overwatch", sheet?.overwatch],
    ...more,
  ];
  facts.append(...rows.filter(([, fact]) => fact).flatMap(([name, fact]) => [html("dt", {}, name), html("dd", {}, fact)]));
  return [html("div", { className: "card" }, title), html("div", { className: "card" }, facts)];
}
