// The fields that say who is played by the table, and whose dice it throws.

import { html } from "./map.js";
import { labelled, select, ticked } from "./widgets.js";

const DICE = [
  ["table", "for those whom it plays"],
  ["all", "for everyone"],
  ["none", "for nobody: Skirmish throws them all"],
];

export function seatFields(cast, looks, table, dice) {
  const sides = cast.map(({ side, people }) => {
    const labels = people.map((name) => ticked(name, { name: "table", value: name, checked: table.includes(name) }));
    const boxes = labels.map((label) => label.firstChild);
    const whole = ticked(html("b", {}, side));
    whole.style.color = looks[side].colour;
    const agree = () => {
      whole.firstChild.checked = boxes.every((box) => box.checked);
      whole.firstChild.indeterminate = !whole.firstChild.checked && boxes.some((box) => box.checked);
    };
    whole.onchange = () => {
      for (const box of boxes) box.checked = whole.firstChild.checked;
    };
    agree();
    return html("div", { className: "side" }, whole, html("div", { className: "people", onchange: agree }, ...labels));
  });
  const note = html("p", { className: "note" }, "The rest follow their orders. You can take over anyone at any time.");
  return [
    html("fieldset", {}, html("legend", {}, "Who is played by the table?"), ...sides, note),
    labelled("The table throws its own dice", select("dice", DICE, dice)),
  ];
}

export function seatsFrom(data) {
  return { table: data.getAll("table"), dice: data.get("dice") };
}
