// Each side's chance under the map, and each person's of dying in the order of turns.

import { html } from "./map.js";
import { remembered } from "./requests.js";
import { button, part, some } from "./widgets.js";

export class Odds {
  constructor(changed) {
    Object.assign(this, { changed, wanted: remembered("odds") !== "hidden", odds: null, current: false, over: false });
    this.figures = html("div", { className: "figures" });
    this.toggle = button("", () => this.swap(), "plain");
    part(".odds").append(this.figures, this.toggle);
  }

  swap() {
    this.wanted = !this.wanted;
    remembered("odds", this.wanted ? "shown" : "hidden");
    this.show();
    this.changed();
  }

  // The last figures stay, faint, until there are new ones.
  outdate(over) {
    Object.assign(this, { current: false, over });
    this.show();
  }

  take(odds) {
    if (!odds || (this.current && odds.runs === this.odds.runs)) return;
    Object.assign(this, { odds: { ...odds, ...odds.cells[0] }, current: true });
    this.show();
  }

  get settled() {
    return !this.wanted || this.over || (this.current && !this.odds.sharpening);
  }

  dying(name) {
    const odds = this.wanted && !this.over && this.odds;
    const words = odds?.killed && Object.hasOwn(odds.killed, name) ? `† ${odds.killed[name].words}` : "";
    return html("span", { className: "dying", title: words && "The chance of dying" }, ...some(words));
  }

  show() {
    const odds = this.wanted && !this.over && this.odds;
    part(".odds").hidden = this.over;
    document.body.dataset.odds = !odds ? "none" : this.current ? "current" : "old";
    this.toggle.textContent = this.wanted ? "Hide the odds" : "Show the odds";
    for (const cell of document.querySelectorAll(".order .dying")) {
      const now = this.dying(cell.closest("button").dataset.name);
      if (!now.isEqualNode(cell)) cell.replaceWith(now);
    }
    if (!odds?.outcomes) {
      this.figures.replaceChildren(html("small", {}, odds?.problem ?? (this.wanted ? "Working out the odds…" : "")));
      return;
    }
    const note = `to win if all follow orders from here: ${sureness(odds)}. † is the chance of dying.`;
    const names = shareNames(odds);
    names.append(html("li", {}, html("small", {}, note)));
    this.figures.replaceChildren(shareBar(odds), names);
  }
}

const outcomesOf = (odds) => Object.entries(odds.outcomes).filter(([name, { share }]) => share || name !== "draw");

function coloured(tag, colour, style = {}) {
  const made = html(tag);
  Object.assign(made.style, { background: colour, ...style });
  return made;
}

export function shareBar(odds) {
  const parts = outcomesOf(odds).map(([name, { share }]) => coloured("span", odds.colours[name], { flexGrow: 100 * share }));
  return html("div", { className: "shares" }, ...parts);
}

export function shareNames(odds) {
  const names = outcomesOf(odds).map(([name, { words }]) => html("li", {}, coloured("i", odds.colours[name]), html("b", {}, words), ` ${name}`));
  return html("ul", { className: "share-names" }, ...names);
}

export function sureness({ runs, outcomes }) {
  const margin = Math.ceil(50 * Math.max(...Object.values(outcomes).map(({ low, high }) => high - low)));
  return `${runs.toLocaleString("en")} fights, give or take ${margin}`;
}
