// What concerns the game as a whole: its lines, who plays, the players' screens, and what to take away.

import { html } from "./map.js";
import { endTheFight } from "./rulings.js";
import { address } from "./requests.js";
import { seatFields, seatsFrom } from "./seats.js";
import { nextFight } from "./sequel.js";
import { beside, button, complain, dialog, form, key, link, menu, part, some, ticked } from "./widgets.js";

const KEYS = [
  ["T", "Play this turn by their orders"],
  ["N", "Play one action by their orders"],
  ["P", "Play on to the table’s turn"],
  ["M", "Move"],
  ["E", "End the turn"],
  ["R", "Rulings"],
  ["K", "Go to the map. There the arrows point, Shift goes faster, Enter chooses, and + and − zoom."],
  ["A", "Go back to the actions"],
  ["H", "Show or hide a hint"],
  ["1 to 9", "Take that line of the hint"],
  ["O", "Show or hide the odds"],
  ["Ctrl+Z", "Undo"],
  ["Ctrl+Y", "Redo"],
];

export function takeAway(game) {
  const from = (what, query) => address(`${game.path}/${what}`, query);
  const save = (words, what, query) => Object.assign(link(words, from(what, query)), { target: "", download: "" });
  const camps = Object.keys(game.screen.screens);
  const onclick = ({ target }) => {
    if (target.href?.includes("/report")) complain(["Making the report. A long fight takes some seconds…"], "news-flash");
  };
  return html(
    "div",
    { className: "away", onclick },
    html("div", { className: "buttons" }, link("Open the report", from("report"), "primary"), ...some(game.screen.outcome && button("On to the next fight…", () => nextFight(game))), save("Save the roster", "roster")),
    html("p", { className: "note" }, "The roster has the survivors, for the next fight. A side’s report has only what it knew."),
    html(
      "div",
      { className: "chips" },
      save("Save the report", "report", { save: 1 }),
      ...camps.map((side) => save(`Save the report for ${side}`, "report", { side, save: 1 })),
      save("Save the script", "script"),
    ),
  );
}

export function playersScreens(game) {
  const [lan] = game.addresses;
  const whole = ticked("They know the ground: show the parts that they have not seen");
  const screens = Object.entries(game.screen.screens).map(([camp, secret]) => {
    const open = link(`Open the screen for ${camp}`, `/watch/${secret}`, "primary");
    open.onclick = () => !window.open(open.href + (whole.firstChild.checked ? "?map" : ""), `screen-${secret}`, "popup,width=1200,height=800");
    const addresses = (lan ? game.addresses : [`${location.origin}/`]).map((each) => `${each}watch/${secret}`);
    const code = lan && html("img", { src: address("/api/code", { address: addresses[0] }), alt: "The address, as a QR code" });
    const shown = some(code, addresses.map((each) => html("code", { className: "command" }, each)));
    // Folded, so that one side's players do not see the other's code.
    return html("div", { className: "screen" }, open, html("details", {}, html("summary", {}, lan ? "For a phone" : "Its address"), ...shown));
  });
  dialog("Players’ screen", some(
    html("p", {}, "A second window to turn toward the players. It shows only what their side knows, and nothing can be changed from it."),
    game.ground.square && whole,
    screens,
    !lan && html("p", { className: "note" }, "For phones on your network, start Skirmish with ", html("code", {}, "app --host 0.0.0.0"), "."),
  ));
}

function whoPlays(game) {
  const { cast, looks, table, dice } = game.screen;
  form("Who plays", seatFields(cast, looks, table, dice), "Done", (data) => game.attempt({ do: "seat", ...seatsFrom(data) }), "wide");
}

export function help() {
  dialog("Keys and gestures", [
    html("p", {}, "Drag whoever is acting to move them. Choose any square or person for all that can be done there. The wheel or a pinch zooms."),
    html("dl", { className: "keys-list" }, ...KEYS.flatMap(([letter, words]) => [html("dt", {}, html("kbd", {}, letter)), html("dd", {}, words)])),
  ]);
}

export function gameMenu(game, from) {
  const { screen } = game;
  const item = (words, onclick) => button(words, onclick, "choice");
  const others = screen.lines.filter(({ file }) => file !== screen.line);
  menu(beside(from), "This game", some(
    item("Who plays, and whose dice…", () => whoPlays(game)),
    item("Players’ screen…", () => playersScreens(game)),
    item("Try another line from here", () => game.send({ do: "try" })),
    screen.question && item("End the fight…", () => endTheFight(game)),
    item("Report, roster and script…", () => dialog("The game so far", takeAway(game))),
    item([html("span", {}, "Keys and gestures"), key("?")], help),
    screen.undo > 1 && item("Undo it all", () => game.send({ do: "undo", steps: screen.undo })),
    screen.redo > 1 && item("Redo it all", () => game.send({ do: "redo", steps: screen.redo })),
    others.length && html("h3", {}, "Other lines"),
    others.map(({ name, file }) => item(name, () => game.send({ do: "show", line: file }))),
    html("p", { className: "note" }, `Every step is saved in ${game.folder}.`),
  ));
}

export function showLine(game) {
  const { lines, line } = game.screen;
  const banner = part(".trying");
  const go = (words, how, file) => button(words, () => game.send({ do: how, line: file }));
  banner.hidden = line === lines[0].file;
  banner.replaceChildren(
    html("p", {}, html("b", {}, lines.find(({ file }) => file === line).name), ". The table’s game is safe, and the players still see it."),
    go("Back to the table", "show", lines[0].file),
    go("Make this the table’s", "adopt", line),
    go("Drop it", "drop", line),
  );
}
