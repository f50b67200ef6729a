// The odds of the scenario as it stands, what the last edit did to them, and what is wrong.

import { html } from "../map.js";
import { shareBar, shareNames, sureness } from "../odds.js";
import { address } from "../requests.js";
import { button, link, part, some } from "../widgets.js";
import { heading, note, notices } from "./fields.js";
import { Panel } from "./panel.js";
import { balance, compare, saveReport } from "./studies.js";

// Odds from fewer fights than this are too rough to measure a change from.
const ENOUGH = 150;
const margin = ({ low, high }) => (high - low) / 2;

export class Answers {
  constructor(builder) {
    // `study` is an open dialog that has a question of its own, and `before` the odds from `edits` edits ago.
    Object.assign(this, { builder, question: {}, study: null, odds: null, fresh: false, before: null, edits: 0 });
    this.panel = new Panel(part(".answers"), () => this.contents());
  }

  get asker() {
    const { plans } = this.builder;
    return this.study?.dialog.isConnected ? this.study : plans.searching ? plans : this;
  }

  get current() {
    return this.fresh && this.odds?.outcomes ? this.odds : null;
  }

  outdate(was) {
    const { stamp, ready } = this.builder.screen;
    if (stamp !== was?.stamp) {
      if (this.current && (this.odds.runs >= ENOUGH || !this.odds.sharpening)) Object.assign(this, { before: this.odds, edits: 0 });
      Object.assign(this, { fresh: false, edits: this.edits + 1, odds: ready ? this.odds : null });
    }
    this.draw();
  }

  take(odds) {
    if (this.fresh && odds.runs === this.odds.runs && odds.sharpening === this.odds.sharpening) return;
    Object.assign(this, { odds: { ...odds, ...odds.cells[0] }, fresh: true });
    this.draw();
    this.builder.canvas.refresh();
  }

  draw() {
    document.body.dataset.odds = !this.odds ? "none" : !this.fresh ? "old" : this.odds.sharpening ? "current" : "settled";
    this.panel.draw();
    const lead = Object.entries(this.odds?.outcomes ?? {})[0];
    part(".tabs [data-tab=answers]").textContent = lead ? `Odds ${lead[1].words}` : "Odds";
  }

  contents() {
    const { builder, odds } = this;
    const { problems, ready } = builder.screen;
    const empty = builder.sides.filter(({ members }) => !members.length).map(({ name }) => name);
    const others = problems.filter(({ about }) => !about.some(([kind, name]) => kind === "side" && empty.includes(name)));
    const go = ({ about: [subject], line }) => (subject ? builder.choose(...subject) : builder.showLine(line));
    const add = (side) => button(`Add people to ${side}`, () => {
      builder.side = side;
      builder.tool = "select";
      builder.choose();
      part(".tabs [data-tab=people]").click();
    });
    if (!ready) return some(heading("Before there can be odds"), html("div", { className: "stack" }, ...empty.map(add)), notices(others, go), empty.length && note("The odds will appear here, and change with every edit."));
    const figures = odds?.outcomes ? this.figures(odds) : [note(odds?.problem ?? "Working out the odds…")];
    return some(
      heading("Chance of winning"),
      html("div", { className: "figures" }, ...figures),
      this.buttons(),
      others.length && [heading("To check"), notices(others, go)],
      odds?.outcomes && [heading("Chance of dying"), html("div", { className: "figures" }, this.deaths(odds))],
    );
  }

  fightLink(words, run, className = "") {
    return link(words, address("/api/draft/fight/report", { id: this.builder.id, run }), className);
  }

  figures(odds) {
    const sprung = odds.ambush && ` The ambush is sprung in ${Math.round(100 * odds.ambush.sprung.share)}%.`;
    return some(
      shareBar(odds),
      shareNames(odds),
      note(`From ${sureness(odds)}${odds.sharpening ? ", and sharpening" : ""}. Half are over by round ${odds.rounds}.${sprung || ""}`),
      html("p", { className: "change" }, this.change()),
      odds.doubt && html("div", { className: "doubt" }, html("p", {}, odds.doubt.text), this.fightLink("Watch one that did", odds.doubt.run)),
    );
  }

  // A difference that is within the margins of the two is not called one.
  change() {
    const { before, current, edits } = this;
    const [side] = Object.keys(current?.outcomes ?? {}).filter((name) => before?.outcomes[name]);
    if (!side) return "";
    const [was, now] = [before.outcomes[side], current.outcomes[side]];
    const what = edits > 1 ? `Your last ${edits} changes` : "Your last change";
    if (Math.abs(now.share - was.share) <= Math.hypot(margin(was), margin(now))) return `${what} made no clear difference${current.sharpening ? " so far" : ""}.`;
    return `${now.share > was.share ? "▲" : "▼"} ${what} took ${side} from ${was.words} to ${now.words}.`;
  }

  buttons() {
    const { builder, odds } = this;
    const typical = odds?.typical ? this.fightLink("Watch a typical fight", odds.typical.run) : "";
    const best = Object.entries(odds?.best ?? {}).map(([side, { run }]) => this.fightLink(`or the best for ${side}`, run, "plain"));
    const report = () => saveReport(builder, { runs: this.current?.sharpening === false ? this.odds.runs : undefined });
    return html("div", { className: "stack" }, button("Balance it…", () => balance(builder), "primary"), button("Compare variants…", () => compare(builder)), button("Find the best plan…", () => builder.plans.open()), typical, html("div", { className: "extremes" }, ...best), button("Save a report…", report));
  }

  // Those of a group are shown as one, by their mean.
  deaths({ killed }) {
    const rows = this.builder.sides.flatMap(({ members, look }) =>
      members.flatMap(({ name, keys }) => {
        const own = Object.entries(killed).filter(([who]) => (keys.count ? who.replace(/ \d+$/, "") : who) === name).map(([, figure]) => figure);
        if (!own.length) return [];
        const share = own.reduce((sum, figure) => sum + figure.share, 0) / own.length;
        const words = own.length === 1 ? own[0].words : share && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
        const made = html("li", {}, html("span", {}, own.length > 1 ? `each ${name}` : name), html("b", {}, words));
        made.style.cssText = `--share: ${100 * share}%; --colour: ${look.colour}`;
        return [made];
      }),
    );
    return html("ul", { className: "deaths" }, ...rows);
  }
}
