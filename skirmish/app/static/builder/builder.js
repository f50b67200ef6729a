// The builder's page: it holds what the server last made of the file, and sends each edit in its turn.

import { html } from "../map.js";
import { offer } from "../offer.js";
import { address, ask, keepAsking, problemsOf } from "../requests.js";
import { button, complain, part, showTab, some } from "../widgets.js";
import { Answers } from "./answers.js";
import { Canvas } from "./canvas.js";
import { fightForm } from "./fight.js";
import { groundForm, replaceMap } from "./ground.js";
import { isMap, takeDrops } from "./new-map.js";
import { Panel } from "./panel.js";
import { importRoster, peopleForm } from "./people.js";
import { Plans } from "./plans.js";
import { TextPane } from "./text.js";
import { toolOf } from "./tools.js";

const FORMS = { ground: groundForm, people: peopleForm, fight: fightForm, plans: ({ plans }) => plans.form() };

class Builder {
  constructor() {
    const id = new URLSearchParams(location.search).get("id");
    // `chosen` is the side, member or place whose form is open, and `aim` is a question that a click on the map answers.
    Object.assign(this, { id, screen: null, chosen: null, side: null, aim: null, tool: "select", shape: "free" });
    Object.assign(this, { waiting: 0, queue: Promise.resolve(), shown: 0 });
    this.panel = new Panel(part(".forms"), () => this.form());
    this.canvas = new Canvas(this);
    this.text = new TextPane(this);
    this.plans = new Plans(this);
    this.answers = new Answers(this);
    this.hurry = keepAsking(() => this.catchUp());
  }

  ask(path, query = {}, body = undefined) {
    return ask(`/api/${path}`, { id: this.id, ...query }, body);
  }

  // With another editor, and with the odds.
  async catchUp() {
    // Only one question is worked on at a time, so a tab that is out of sight leaves that to the others.
    if (document.hidden && this.screen) return 300;
    const [before, asker] = [this.screen, this.answers.asker];
    const news = before && !this.waiting && (await this.ask("draft/news", {}, asker.question));
    if (this.waiting || this.screen !== before) return 50;
    if (news?.seen === undefined || news.seen !== before.seen) {
      const screen = await this.ask("draft");
      if (this.waiting || this.screen !== before) return 50;
      if (before) complain(["The file has been changed by another program. This is how it is now."]);
      this.show(screen);
      return 0;
    }
    if (news.odds && asker === this.answers.asker) asker.take(news.odds);
    return !before.ready || (news.odds && !news.odds.sharpening && asker === this.answers.asker) ? 600 : 120;
  }

  // Returns any problems. An edit that is a function is worked out when its turn comes, from the file as it is then.
  attempt(edit) {
    const send = async () => {
      try {
        const reply = await this.ask("draft", {}, { seen: this.screen.seen, ...(typeof edit === "function" ? edit() : edit) });
        complain(reply.screen?.said ?? [], "news-flash");
        if (reply.screen) this.show(reply.screen);
        return reply.problems ?? [];
      } catch (error) {
        return problemsOf(error);
      } finally {
        this.setWaiting(-1);
        this.hurry();
      }
    };
    this.setWaiting(1);
    this.queue = this.queue.then(send, send);
    return this.queue;
  }

  setWaiting(change) {
    this.waiting += change;
    document.body.ariaBusy = this.waiting ? "true" : null;
    part(".saved").textContent = this.waiting ? "Saving…" : `Saved in ${this.screen.file}`;
  }

  // Returns whether it was done.
  async edit(edit) {
    const problems = await this.attempt(edit);
    if (problems.length) {
      complain(problems);
      this.redraw();
    }
    return !problems.length;
  }

  // Each change is a location and its value. A value that is a function is worked out when its turn comes.
  put(...changes) {
    const now = (value) => (typeof value === "function" ? value() : value);
    return this.edit(() => ({ do: "put", changes: changes.map(([where, value]) => [where, now(value) ?? null]) }));
  }

  async putAndShow(selector, ...changes) {
    await this.put(...changes);
    part(selector)?.scrollIntoView({ block: "nearest" });
  }

  get sides() {
    return this.screen.sides ?? [];
  }

  // A side or a member, with its `where` in the file.
  find({ kind, name }) {
    for (const side of this.sides) {
      if (kind === "side" && side.name === name) return { ...side, kind, side, where: ["sides", name] };
      const member = kind === "member" && side.members.find((each) => each.name === name);
      if (member) return { ...member, kind, side, where: ["sides", side.name, "members", name] };
    }
    return null;
  }

  problemsAbout(kind, name) {
    return this.screen.problems.filter(({ about }) => about.some((each) => each[0] === kind && each[1] === name));
  }

  choose(kind, name) {
    this.chosen = kind ? { kind, name } : null;
    this.side = (kind && this.find(this.chosen)?.side.name) || this.side;
    if (kind) showTab(kind === "place" ? "ground" : "people");
    if (kind !== "place" && kind) this.tool = "select";
    this.aim = null;
    this.redraw();
    part(".forms").scrollTop = 0;
  }

  takeAim(aim) {
    this.aim = aim;
    this.canvas.from = null;
    this.redraw();
  }

  takeTool(tool) {
    this.tool = tool;
    this.takeAim(null);
  }

  show(screen) {
    const before = this.screen;
    this.screen = screen;
    if (!this.sides.some(({ name }) => name === this.side)) this.side = this.sides[0]?.name;
    if (!before) {
      const blank = screen.plan && !screen.tokens.length && !screen.plan.portals.length;
      showTab(!screen.sides ? "text" : blank ? "ground" : "people");
    }
    const title = screen.fight?.keys.title?.value || screen.file;
    document.title = part(".title").textContent = title;
    part(".home").href = address("/");
    part("[data-command=undo]").ariaDisabled = !screen.undo;
    part("[data-command=redo]").ariaDisabled = !screen.redo;
    this.setWaiting(0);
    part(".board").classList.toggle("dark", !!screen.fight?.keys.darkness?.value || ["night", "dark", "pitch black"].includes(screen.fight?.keys.light?.value));
    this.canvas.take(screen);
    this.text.take(screen);
    if (screen.stamp !== before?.stamp) this.plans.drop();
    this.answers.outdate(before);
    this.redraw();
    document.body.dataset.revision = ++this.shown;
  }

  form() {
    if (this.screen.sides) return FORMS[part("main").dataset.tab]?.(this) ?? [];
    return [html("p", {}, "The text has a mistake, so the forms cannot be shown."), button("Show the mistake", () => this.showLine(this.screen.problems[0].line))];
  }

  showLine(line) {
    showTab("text");
    this.text.goTo(line ?? 1);
  }

  redraw() {
    this.panel.draw();
    this.canvas.refresh();
    const { hint } = toolOf(this);
    const busy = this.aim || this.tool !== "select";
    part(".prompt").classList.toggle("armed", !!busy);
    part(".prompt").replaceChildren(...some(html("span", {}, hint), busy && button("Done", () => this.putDown())));
  }

  putDown() {
    this.takeTool(this.aim ? this.tool : "select");
  }
}

const builder = new Builder();
const commands = {
  undo: () => builder.edit({ do: "undo" }),
  redo: () => builder.edit({ do: "redo" }),
  play: () => builder.queue.then(() => offer(builder.id)),
};

part(".top").addEventListener("click", (event) => builder.screen && commands[event.target.closest("[data-command]")?.dataset.command]?.());
part(".tabs").addEventListener("click", () => builder.screen && builder.takeTool("select"));
takeDrops((file) => (isMap(file) ? replaceMap(builder, file) : importRoster(builder, file)));
addEventListener("beforeunload", (event) => {
  const { sent, value } = document.activeElement;
  if (builder.waiting || builder.text.unsaved || (sent !== undefined && sent !== value)) event.preventDefault();
});

addEventListener("keydown", (event) => {
  if (!builder.screen || part("dialog")) return;
  const typing = event.target.closest("textarea, input:not([type=checkbox])");
  const work = { z: event.shiftKey ? commands.redo : commands.undo, y: commands.redo }[event.key.toLowerCase()];
  if (event.key === "Escape") {
    if (builder.canvas.from) builder.takeAim(builder.aim);
    else builder.putDown();
  } else if (event.key === "Delete" && !typing && builder.chosen && builder.chosen.kind !== "side") {
    builder.edit({ do: "remove", ...builder.chosen }).then((done) => done && builder.choose());
  } else if (work && !typing && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    work();
  }
});
