// Balancing, comparing variants, and saving a report. The figures sharpen while the dialog is open.

import { html } from "../map.js";
import { shareBar, sureness } from "../odds.js";
import { address, problemsOf } from "../requests.js";
import { button, closeDialogs, dialog, link, problemsIn, some } from "../widgets.js";
import { asCount, chosen, counter, note, row } from "./fields.js";
import { addVariant } from "./fight.js";
import { Panel } from "./panel.js";

const MOST_TRIED = 12;
const MOST_CELLS = 24;

// `contents` is given the odds so far, or null. Returns a way to ask another question.
function study(builder, title, contents) {
  const body = html("div", { className: "study" });
  const state = { dialog: dialog(title, body, "wide"), odds: null };
  const panel = new Panel(body, () => contents(state.odds));
  state.dialog.addEventListener("close", () => builder.hurry());
  return (question) => {
    const take = (odds) => {
      if (odds.runs === state.odds?.runs) return;
      state.odds = odds;
      body.dataset.runs = odds.runs;
      panel.draw();
    };
    // The same question again keeps its answer.
    if (JSON.stringify(question) !== JSON.stringify(state.question)) Object.assign(state, { question, odds: null });
    builder.answers.study = { dialog: state.dialog, question, take };
    panel.draw();
    builder.hurry();
  };
}

function result(label, cell, side, ...more) {
  const figure = cell?.outcomes?.[side];
  const middle = figure ? [shareBar(cell), html("b", {}, figure.words)] : [html("small", {}, cell?.problem ?? "…"), html("b")];
  const doubt = cell?.doubt && html("small", { className: "wide" }, `⚠ ${cell.doubt.text}`);
  return html("li", {}, html("span", {}, label), ...middle, ...some(more, doubt));
}

function footer(builder, odds, question) {
  const played = odds?.cells.filter(({ outcomes }) => outcomes) ?? [];
  const widest = played.map((cell) => sureness({ ...cell, runs: odds.runs })).sort((a, b) => a.localeCompare(b, "en", { numeric: true })).at(-1);
  const words = widest ? `Each is from ${widest}${odds.sharpening ? ", and sharpening" : ""}.` : "Working them out…";
  return row(note(words), button("Save as a report…", () => saveReport(builder, { ...question, runs: Math.max(odds?.runs ?? 0, 400) }), "last"));
}

const winners = (builder) => Object.keys(builder.answers.odds?.outcomes ?? { [builder.sides[0].name]: 1 }).filter((name) => name !== "draw");

// What can be changed: its words, the values to try from the `least` count up, and the words for one of them.
function levers({ screen: { words } }, member, least) {
  const weapons = Object.entries(words.weapons).filter(([, { blast, smoke }]) => !blast && !smoke).map(([name]) => name);
  return {
    count: ["How many of", Array.from({ length: MOST_TRIED }, (_, n) => least + n), (count) => `${count} × ${member}`],
    readiness: ["What Readiness for", [0, 1, 2, 3], (level) => `Readiness ${level}`],
    weapons: ["What weapon for", weapons.slice(-MOST_CELLS), String],
    armour: ["What armour for", ["none", ...words.armour].slice(0, MOST_CELLS), String],
  };
}

export function balance(builder) {
  const members = builder.sides.flatMap((side) => side.members.map(({ name, keys }) => ({ name, side, rank: (keys.count?.value ?? 1) - (keys.readiness?.value ?? 1) / 10 })));
  // The rank and file of the opposition, and not its boss.
  const theirs = members.filter(({ side }) => side !== builder.sides[0] && !side.standing.neutral?.value).sort((a, b) => b.rank - a.rank);
  const wish = { member: (theirs[0] ?? members[0]).name, key: "count", side: winners(builder)[0], target: 70, least: 1 };
  const person = () => builder.find({ kind: "member", name: wish.member });
  const fewest = () => (person().side.members.length > 1 ? 0 : 1);
  const now = () => String(person().keys[wish.key]?.value ?? { weapons: "unarmed", armour: "none" }[wish.key] ?? 1);
  const lever = () => levers(builder, wish.member, wish.least)[wish.key];
  const question = () => ({ kind: "sweep", member: wish.member, key: wish.key, values: lever()[1] });
  const set = (key) => (value) => {
    wish[key] = value ?? wish[key];
    if (key === "member") wish.least = Math.max(fewest(), (Number(person().keys.count?.value) || 1) - MOST_TRIED / 2);
    ask(question());
  };
  const use = (value) => {
    closeDialogs();
    builder.put([[...person().where, wish.key], wish.key === "count" ? asCount(value) : value]);
  };
  const ask = study(builder, "Balance the fight", (odds) => {
    const [, values, label] = lever();
    const gaps = values.map((_, n) => 100 * odds?.cells[n]?.outcomes?.[wish.side]?.share - wish.target);
    const known = gaps.filter(Number.isFinite);
    const best = gaps.map(Math.abs).indexOf(Math.min(...known.map(Math.abs)));
    const rows = values.map((value, n) => {
      const choose = String(value) === now() ? html("small", {}, "now") : Object.assign(button("Use", () => use(value), n === best ? "primary" : ""), { ariaLabel: `Use ${label(value)}` });
      return Object.assign(result(label(value), odds?.cells[n], wish.side, choose), { className: n === best ? "best" : "" });
    });
    const beyond = known.every((gap) => gap > 0) || known.every((gap) => gap < 0);
    const nearest = best >= 0 && `The nearest is ${label(values[best])}, at ${odds.cells[best].outcomes[wish.side].words}.`;
    const shift = (words, by) => button(words, () => set("least")(Math.max(fewest(), wish.least + by)));
    return some(
      row(
        chosen("What to change", Object.entries(levers(builder)).map(([key, [words]]) => [key, words]), wish.key, set("key")),
        chosen("Who to change", members.map(({ name }) => name), wish.member, set("member")),
        "would give",
        chosen("Whose chance", winners(builder), wish.side, set("side")),
        counter("The chance that you want", wish.target, 1, 99, set("target")),
        "% ?",
      ),
      html("p", { className: "verdict" }, nearest || "\u00a0", " ", html("small", {}, nearest && beyond ? "None gets there, so use it and change something else too." : "")),
      html("ul", { className: "results" }, ...rows),
      wish.key === "count" && row(wish.least > fewest() && shift("Try fewer", 2 - MOST_TRIED), shift("Try more", MOST_TRIED - 2)),
      footer(builder, odds, question()),
    );
  });
  set("member")(wish.member);
}

export function compare(builder) {
  const variants = Object.entries(builder.screen.fight.variants);
  if (!variants.length) {
    dialog("Compare variants", [html("p", {}, "A variant is another way that the fight might be, such as with two more guards, or in the dark. There are none yet."), row(button("Add a variant…", () => addVariant(builder), "primary"))]);
    return;
  }
  const question = { kind: "compare" };
  let [side] = winners(builder);
  const ask = study(builder, "Compare variants", (odds) => {
    const all = [["As it is", []], ...variants].map(([name, changes], n) => ({ name, changes, cell: odds?.cells[n] }));
    const share = ({ cell }) => cell?.outcomes?.[side]?.share ?? -1;
    const item = ({ name, changes, cell }) => {
      const losses = Object.entries(cell?.losses ?? {}).map(([each, lost]) => `${each} ${lost.toFixed(1)}`).join(", ");
      const about = some(changes.map(({ words }) => words).join("; "), losses && `Lost in an average fight: ${losses}`).join(". ");
      return result(name, cell, side, html("span"), html("small", { className: "wide" }, about));
    };
    const whose = chosen("Whose chance", winners(builder), side, (other) => {
      side = other;
      ask(question);
    });
    return [row("The chance of winning for", whose, ", best first"), html("ul", { className: "results" }, ...all.sort((a, b) => share(b) - share(a)).map(item)), footer(builder, odds, question)];
  });
  ask(question);
}

export async function saveReport(builder, question) {
  const body = html("div", { className: "study" }, html("p", { role: "status" }, "Playing the fights and drawing the charts. This can take a minute…"), html("progress"));
  dialog("A report to hand round", body);
  await builder.queue;
  try {
    const { name } = await builder.ask("draft/results", {}, question);
    const save = Object.assign(link("Save a copy", address("/api/results/report", { name, save: 1 })), { target: "", download: "" });
    const about = note(`It is one page that needs nothing else, and is kept in results/${name}.`);
    const warning = html("p", {}, html("b", {}, "It gives everything away: "), "the whole map, every enemy and their orders, and what you wrote about the fight.");
    body.replaceChildren(warning, about, row(link("Open the report", address("/api/results/report", { name }), "primary"), save));
  } catch (error) {
    body.replaceChildren(html("div", { className: "problems" }, ...problemsIn(problemsOf(error))));
  }
}
