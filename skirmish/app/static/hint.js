// The choices that are open now, ranked by the odds after each. It lasts until the game moves on.

import { html } from "./map.js";
import { button, key, some } from "./widgets.js";
import { aliasesOf, deed } from "./words.js";

const HEADINGS = { best: "Best", "too close to call": "Too close to call", worse: "Clearly worse", "no difference": "No choice makes a clear difference" };
const same = (one, other) => one.verb === other.verb && one.target === other.target && (one.weapon ?? null) === other.weapon;

export class Hint {
  constructor(game) {
    Object.assign(this, { game, wanted: false, found: null, pointedAt: false, numbered: [] });
    this.panel = html("div", { className: "hint", role: "region", ariaLabel: "The hint" });
    this.toggle = button(["Hint ", key("H")], () => this.swap(), "ask-hint");
    // A finger leaves no pointer behind to be spared.
    this.panel.onpointermove = (event) => {
      this.pointedAt = event.pointerType === "mouse" && !!event.target.closest("button");
    };
    this.panel.onpointerleave = () => {
      this.pointedAt = false;
    };
    this.show();
  }

  swap() {
    const { screen } = this.game;
    if (!screen.question || screen.question.kind === "dice") return;
    Object.assign(this, { wanted: !this.wanted, found: null, pointedAt: false, numbered: [] });
    this.show();
    this.panel.scrollIntoView({ block: "nearest" });
    this.game.showMap();
    this.game.hurry();
  }

  drop() {
    Object.assign(this, { wanted: false, found: null, pointedAt: false });
    this.show();
  }

  get settled() {
    return !this.wanted || (!!this.found && !this.found.sharpening);
  }

  // The list must not change under someone who is about to choose from it.
  take(found) {
    if (!found || !this.wanted || (this.found && found.runs === this.found.runs)) return;
    if (this.pointedAt || this.panel.contains(document.activeElement)) return;
    const first = !this.found;
    this.found = found;
    // A choice keeps its number as the list is ranked again, so that a key never comes to mean something else.
    this.numbered.push(...(found.choices ?? []).filter((each) => !this.numbered.some((known) => same(known, each))));
    this.show();
    if (first) this.panel.scrollIntoView({ block: "nearest" });
    this.game.showMap();
  }

  // Each as the question lists it, with its number and the spot that it is marked on.
  get ranked() {
    const { screen, tabletop } = this.game;
    return (this.found?.choices ?? []).map((each) => {
      const choice = screen.question.choices.find((listed) => same(listed, each)) ?? each;
      const aimed = ["move", "suppress", "throw", "overwatch"].includes(each.verb) && each.verdict !== "worse";
      const spot = aimed && this.found.verdict !== "no difference" && tabletop.named.get(choice.ends ?? choice.target);
      return { ...each, choice, number: 1 + this.numbered.findIndex((known) => same(known, each)), spot };
    });
  }

  get marks() {
    return [...Map.groupBy(this.ranked.filter(({ spot }) => spot), ({ spot }) => spot)].map(([spot, here]) => [spot, here.map(({ number }) => number).join(" ")]);
  }

  choose(number) {
    const line = this.ranked.find((each) => each.number === number);
    if (line) this.game.act(line.choice);
  }

  moveTo(spot) {
    return this.ranked.find((each) => each.spot === spot && each.verb === "move")?.choice;
  }

  show() {
    const { found, panel } = this;
    panel.hidden = !this.wanted;
    this.toggle.ariaPressed = this.wanted;
    if (!found?.choices) {
      panel.replaceChildren(html("p", { className: "note", role: "status" }, found?.cells[0].problem ?? "Playing out the choices…"));
      return;
    }
    const tiers = Map.groupBy(this.ranked, ({ verdict }) => (found.verdict === "no difference" ? found.verdict : verdict));
    const sureness = `${found.runs.toLocaleString("en")} fights each, give or take ${found.margin}${found.sharpening ? ", and still sharpening" : ""}`;
    panel.replaceChildren(
      ...[...tiers].flatMap(([verdict, choices]) => [html("h3", {}, HEADINGS[verdict]), ...choices.map((each) => this.row(each))]),
      html("p", { className: "note", role: "status" }, `Each figure is ${found.phrase} if all follow orders afterwards: ${sureness}. Among close calls, the higher figure may be luck. It knows what is hidden.`),
    );
  }

  row({ choice, number, words, verdict, by_orders: byOrders }) {
    const { screen } = this.game;
    const name = screen.question.kind === "boost" && choice.verb === "hold" ? "No" : [deed(choice), ...aliasesOf(screen, choice.target)].join(", ");
    const what = html("span", {}, ...some(name, byOrders && html("small", {}, " as their orders would")));
    return button([html("i", {}, String(number)), what, html("b", {}, words)], () => this.game.act(choice), verdict === "worse" ? "choice worse" : "choice");
  }
}
