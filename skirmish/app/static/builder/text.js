// The file's own text, which is saved as it is typed, with each message on its line.

import { html } from "../map.js";
import { button, complain, part } from "../widgets.js";
import { notices } from "./fields.js";

const PAUSE = 600;

export class TextPane {
  constructor(builder) {
    // `seen` names the text that the typing began from.
    Object.assign(this, { builder, area: part(".editor textarea"), ruled: part(".ruled"), clash: part(".clash"), seen: null, unsaved: false });
    this.area.addEventListener("input", () => {
      this.unsaved = true;
      this.rule([]);
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.save(), PAUSE);
    });
    this.area.addEventListener("blur", () => this.save());
    this.area.addEventListener("scroll", () => this.ruled.scrollTo(0, this.area.scrollTop));
  }

  async save() {
    clearTimeout(this.timer);
    if (!this.unsaved || !this.clash.hidden) return;
    const problems = await this.builder.attempt(() => {
      this.sent = this.area.value;
      return { do: "text", text: this.sent, seen: this.seen };
    });
    if (problems.length && this.clash.hidden) complain(problems);
  }

  take(screen) {
    const { area } = this;
    if (this.unsaved && screen.text !== this.sent && screen.seen !== this.seen) return this.showClash();
    if (!this.unsaved && area.value !== screen.text) area.value = screen.text;
    Object.assign(this, { seen: screen.seen, unsaved: area.value !== screen.text });
    this.rule(this.unsaved ? [] : screen.problems);
    const listed = screen.problems.map((each) => ({ ...each, words: `${each.line ? `Line ${each.line}: ` : ""}${each.words}` }));
    part(".writing .notices").replaceChildren(...(notices(listed, ({ line }) => this.goTo(line ?? 1)).children ?? []));
  }

  showClash() {
    const theirs = () => {
      Object.assign(this, { unsaved: false });
      this.clash.hidden = true;
      this.take(this.builder.screen);
    };
    const words = "Another program changed the file while you were typing, so what is below has not been saved. Copy anything that you want to keep.";
    this.clash.replaceChildren(html("p", {}, words), button("Show the file as it is now", theirs));
    this.clash.hidden = false;
  }

  rule(problems) {
    const lines = this.area.value.split("\n").map((words, n) => {
      const here = problems.filter(({ line }) => line === n + 1);
      const said = here.length ? [html("span", {}, words), html("em", {}, here.map((each) => each.words).join(" "))] : [];
      return html("div", { className: here.some(({ grave }) => grave) ? "grave" : here.length ? "doubtful" : "" }, html("b", {}, String(n + 1)), ...said);
    });
    this.ruled.replaceChildren(...lines);
    this.ruled.scrollTo(0, this.area.scrollTop);
  }

  goTo(line) {
    const lines = this.area.value.split("\n");
    const start = lines.slice(0, Math.max(0, line - 1)).reduce((sum, each) => sum + each.length + 1, 0);
    this.area.focus();
    this.area.setSelectionRange(start, start);
    this.area.scrollTop = (this.ruled.children[line - 1]?.offsetTop ?? 0) - this.area.clientHeight / 3;
  }
}
