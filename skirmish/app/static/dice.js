// Asking the table for a throw.

import { html } from "./map.js";
import { button, key, some } from "./widgets.js";
import { deed, modifiers, needing, PURPOSES } from "./words.js";

const MOST_ON_THE_PAD = 20;

// A total, a list of faces, null to leave it to Skirmish, or undefined if it is none of those.
function read(typed, { dice, takes_total: takesTotal }) {
  const text = typed.normalize("NFKC").trim();
  if (!text) return null;
  if (!/^\d{1,4}((\s*(?:[,+;./&-]|and)\s*|\s+)\d{1,4})*$/i.test(text)) return undefined;
  const numbers = text.match(/\d+/g).map(Number);
  // Percentile dice show 00 for 100.
  if (dice[0] === 100 && text === "00") return 100;
  if (numbers.length > 1) return numbers;
  // Where a total will do, 13 may be one with a modifier added, so it is not taken for a 1 and a 3.
  const runTogether = !takesTotal && text.length === dice.length && dice[0] < 10;
  if (runTogether) return [...text].map(Number);
  return numbers[0] >= dice.length && numbers[0] <= dice.length * dice[0] ? numbers[0] : undefined;
}

const range = (least, most) => Array.from({ length: most - least + 1 }, (_, n) => least + n);

function pad({ dice, needs, takes_total: takesTotal }, give) {
  if (dice.length * dice[0] > MOST_ON_THE_PAD) return [];
  const row = (words, buttons) => html("div", { className: "pad", role: "group", ariaLabel: words }, html("small", {}, words), ...buttons);
  if (takesTotal) {
    const totals = range(dice.length, dice.length * dice[0]);
    return [row(`${dice.length > 1 ? "The total of the dice" : "The die"}, with nothing added`, totals.map((total) => button(String(total), () => give(total), total >= needs ? "enough" : "")))];
  }
  const faces = dice.map(() => 0);
  return dice.map((sides, die) => {
    const buttons = range(1, sides).map((face) =>
      button(String(face), () => {
        faces[die] = face;
        for (const [n, each] of buttons.entries()) each.ariaPressed = n + 1 === face;
        if (faces.every(Boolean)) give(faces);
      }),
    );
    return row(die ? "Second" : "First", buttons);
  });
}

export function dicePrompt(game, icon) {
  const asked = game.screen.question;
  const { who, purpose, dice, action } = asked;
  const give = (thrown) => game.send({ do: "throw", dice: thrown });
  const faces = dice.map((_, n) => Math.min(dice[0], 3 + n)).join(" ");
  const example = dice.length === 1 ? `1 to ${dice[0]}` : asked.takes_total ? `${faces}, or the total` : `each die, as in ${faces}`;
  const input = html("input", { ariaLabel: "The dice", placeholder: example, inputMode: "numeric", autocomplete: "off", className: "first" });
  const submit = html("button", { className: "primary" }, "Throw for them ", key("Enter"));
  input.oninput = () => {
    submit.firstChild.textContent = input.value.trim() ? "Use these " : "Throw for them ";
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const thrown = read(input.value, asked);
    input.select();
    if (thrown === undefined) game.complain([`“${input.value}” is no throw of these dice. Type ${example}, with no modifier added.`]);
    else give(thrown);
  };
  const own = action && game.screen.turn?.who === who;
  return some(
    html("header", {}, icon, html("h2", {}, `${who}: throw ${dice.length > 1 ? dice.length : "a "}d${dice[0]} for ${PURPOSES[purpose] ?? purpose}`)),
    own && html("p", {}, deed(action)),
    !own && purpose === "attack" && game.screen.turn?.who !== who && html("p", {}, `From overwatch, in ${game.screen.turn?.who}’s turn`),
    asked.needs !== undefined && html("p", { className: "target" }, needing(asked)),
    asked.modifiers?.length && html("p", { className: "note" }, `${asked.needs === undefined ? "With" : "That allows for"} ${modifiers(asked)}.`),
    html("form", { className: "asking", onsubmit }, input, submit),
    pad(asked, give),
  );
}
