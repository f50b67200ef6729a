// The Plans tab: a search for one side's best orders, whose arrows go on the map.

import { html } from "../map.js";
import { address } from "../requests.js";
import { button, labelled, link, part, some } from "../widgets.js";
import { placeNames } from "./conditions.js";
import { chosen, flag, folded, heading, namesList, note, row } from "./fields.js";
import { saveReport } from "./studies.js";

const EFFORTS = [[10000, "a quick look"], [50000, "a fair search"], [200000, "a long search"]].map(([fights, words]) => [fights, `${words}: ${fights.toLocaleString("en")} fights`]);
const SAFETY = [["", "at any cost"], ...[50, 75, 90].map((share) => [share, `if nobody dies in ${share}% of fights`])];

export class Plans {
  constructor(builder) {
    // `question` is that of the search in hand, and `news` the last word of it.
    Object.assign(this, { builder, question: null, news: null, shown: 0, times: new Map() });
    this.wish = { side: null, goal: "win for #", safety: null, fights: 10000, fixed: [], start_in: [], replies: false };
  }

  get searching() {
    return !!this.question && this.news?.sharpening !== false && !this.news?.cells;
  }

  get arrows() {
    return this.news?.plans?.[this.shown]?.arrows ?? [];
  }

  take(news) {
    if (news.runs === this.news?.runs && news.sharpening === this.news?.sharpening && !news.cells) return;
    this.news = news;
    this.builder.redraw();
  }

  open() {
    part(".tabs [data-tab=plans]").click();
    part(".forms").querySelector("select, button")?.focus();
  }

  // Plans for another scenario are no use.
  drop() {
    if (this.searching) this.builder.ask("draft/stop", {}, {}).catch(() => {});
    Object.assign(this, { question: null, news: null, shown: 0 });
  }

  begin() {
    const { side, goal, safety, fights, replies, fixed, start_in } = this.wish;
    const limits = safety ? [`nobody on ${side} dies at least ${safety}%`] : [];
    const plan = { side, measure: goal.replace("#", () => side), limits, fixed, start_in, replies: Number(replies), fights: Number(fights) * (1 + replies) };
    // One search can miss a plan, so the same question is given other dice each time.
    const asked = JSON.stringify([this.builder.screen.stamp, plan]);
    this.times.set(asked, (this.times.get(asked) ?? 0) + 1);
    plan.seed = this.times.get(asked);
    Object.assign(this, { question: { kind: "plan", plan }, news: null, shown: 0 });
    this.builder.redraw();
    this.builder.hurry();
  }

  form() {
    if (!this.builder.screen.ready) return [note("There can be plans once the fight can be played.")];
    if (!this.question) return this.asking();
    const again = button(this.searching ? "Stop" : "Ask again…", () => {
      this.drop();
      this.builder.redraw();
    });
    const { news } = this;
    if (this.searching) return [heading("Searching"), html("progress", news ? { max: news.of, value: news.runs } : {}), html("p", { role: "status" }, news?.best ?? ""), row(again)];
    if (news.cells) return [html("div", { className: "problems" }, news.cells[0].problem), row(again)];
    const doubt = news.doubt && html("div", { className: "problems" }, news.doubt);
    return some(doubt, html("p", { className: "found" }, news.answer), news.plans.map((plan, n) => this.card(plan, n)), news.notes.map(note), row(again, button("Save as a report…", () => saveReport(this.builder, this.question))));
  }

  asking() {
    const { builder, wish } = this;
    const sides = builder.sides.filter(({ standing }) => !standing.neutral?.value);
    const side = sides.find(({ name }) => name === wish.side) ?? sides[0];
    const members = side.members.map(({ name }) => name);
    Object.assign(wish, { side: side.name, fixed: wish.fixed.filter((name) => members.includes(name)), start_in: wish.start_in.filter((name) => placeNames(builder).includes(name)) });
    const set = (key) => (value) => {
      wish[key] = value;
      builder.redraw();
    };
    const menu = (label, key, options) => labelled(label, chosen(label, options, wish[key], set(key)));
    const list = (label, key, options) => html("div", { className: "labelled" }, html("span", {}, label), namesList(label, options, wish[key], set(key)));
    return [
      html("p", {}, "Skirmish tries many ways to order one side, and shows the best that it finds."),
      menu("Plan for", "side", sides.map(({ name }) => name)),
      menu("To get", "goal", [["win for #", "the best chance of winning"], ["losses of #", "the fewest losses"], ["nobody on # dies", "everyone out alive"]]),
      menu("But only", "safety", SAFETY),
      list("Leave alone", "fixed", members),
      list("May start in", "start_in", placeNames(builder)),
      menu("Take", "fights", EFFORTS),
      flag("Let the enemy find their best reply", wish.replies, set("replies")),
      row(button("Find the best plan", () => this.begin(), "primary")),
    ];
  }

  card(plan, n) {
    const { builder } = this;
    const show = () => {
      this.shown = n;
      builder.redraw();
    };
    const watch = link("Watch", address("/api/draft/fight/report", { id: builder.id, run: plan.run, search: this.news.key, plan: n }));
    const keep = () => builder.edit({ do: "adopt", changes: plan.set, as_variant: true });
    const worth = plan.orders.map(({ who, text, worth: words }) => html("p", {}, `${who}: ${text}. `, html("small", {}, words)));
    const title = Object.assign(button([html("span", {}, plan.title), html("b", {}, plan.level)], show, "choice"), { ariaPressed: n === this.shown, title: "Show it on the map" });
    return html("div", { className: "plan" }, ...some(
      title,
      html("p", {}, plan.text),
      plan.reply && note(`Against the enemy’s best reply: ${plan.reply.level}. ${plan.reply.text}`),
      folded(`What each order of ${plan.title.toLowerCase()} is worth`, false, worth),
      html("div", { className: "chips" }, watch, button("Keep as a variant", keep), button("Give these orders", () => builder.edit({ do: "adopt", changes: plan.set }))),
    ));
  }
}
