// The game master's page: it holds the screen that the server last sent, and sends what is chosen.

import { showActing } from "./acting.js";
import { gameMenu, help, playersScreens, showLine } from "./dialogs.js";
import { Hint } from "./hint.js";
import { html } from "./map.js";
import { Odds } from "./odds.js";
import { numberOf, showOrder, showStory } from "./panels.js";
import { drop, litBy, personMenu, spotMenu, tip } from "./pointing.js";
import { address, ask, keepAsking, problemsOf } from "./requests.js";
import { refereeMenu, rulingOn } from "./rulings.js";
import { Tabletop } from "./tabletop.js";
import { closeDialogs, complain, given, part, showTab, some } from "./widgets.js";
import { deed } from "./words.js";

class Game {
  constructor() {
    Object.assign(this, given(), { complain, screen: null, aim: null, busy: false, choosing: false, watched: 0 });
    this.path = `/api/games/${location.pathname.split("/").at(-1)}`;
    this.tabletop = new Tabletop(this.ground, {
      tip: (spot, number) => tip(this, spot, number),
      tap: (spot, number, where) => this.tap(spot, number, where),
      drop: (spot, number, where) => drop(this, spot, number, where),
    });
    this.odds = new Odds(() => this.hurry());
    this.hint = new Hint(this);
    this.hurry = keepAsking(() => this.catchUp());
  }

  // With another tab, and with the odds and the hint.
  async catchUp() {
    const before = this.screen;
    const wants = { ...(this.odds.wanted && { odds: 1 }), ...(!this.hint.settled && { hint: 1 }) };
    const news = before && (await ask(`${this.path}/news`, document.hidden ? {} : wants));
    if (this.busy || this.screen !== before) return 50;
    if (news?.revision !== before?.revision || news?.watched !== this.watched) {
      const screen = await ask(this.path);
      if (this.busy || this.screen !== before) return 50;
      this.watched = news?.watched ?? 0;
      if (screen.revision !== before?.revision) this.show(screen);
      else {
        this.screen.aliases = screen.aliases;
        this.showOrder();
      }
      return 0;
    }
    this.odds.take(news.odds);
    this.hint.take(news.hint);
    return this.odds.settled && this.hint.settled ? 500 : 120;
  }

  // Returns any problems. A second press while the first is on its way was meant for the same question, so is dropped.
  async attempt(command) {
    if (this.busy) return [];
    this.busy = true;
    document.body.ariaBusy = "true";
    try {
      const reply = await ask(this.path, {}, { ...command, revision: this.screen.revision });
      if (reply.screen) {
        complain(reply.problems ?? []);
        this.show(reply.screen);
        return [];
      }
      return reply.problems;
    } catch (error) {
      return problemsOf(error);
    } finally {
      this.busy = false;
      document.body.ariaBusy = null;
      this.hurry();
    }
  }

  async send(command) {
    closeDialogs();
    const problems = await this.attempt(command);
    if (problems.length) complain(problems);
  }

  act(choice) {
    const { verb, target = "", weapon = null } = choice;
    this.send({ do: "act", verb, target, weapon, ruling: rulingOn(this.rulingForm, choice) });
  }

  go(to, allTheWay) {
    if (rulingOn(this.rulingForm).extra_action) this.act({ verb: "move", target: to });
    else this.send({ do: "go", to, all_the_way: allTheWay });
  }

  rule(step) {
    this.send({ do: "rule", step });
  }

  isEnemy(name) {
    const campOf = (who) => this.screen.camps[this.screen.people[numberOf(this.screen, who)]?.side];
    return !!campOf(name) && campOf(name) !== campOf(this.screen.turn?.who);
  }

  isOpen(door) {
    return [...document.querySelectorAll("[data-door]")].find((each) => each.dataset.door === door).dataset.open === "true";
  }

  aimAt(options) {
    const [{ verb, weapon }] = options;
    const choose = (name) => {
      const choice = options.find(({ target }) => target === name);
      if (choice || verb !== "move") this.act(choice ?? { verb, weapon, target: name });
      else this.go(name, false);
    };
    const words = `${this.screen.question.who}: ${deed({ verb, weapon, target: "where" }).toLowerCase()}?`;
    const blast = verb === "throw" ? this.screen.sheets[this.screen.question.who].arms.find(({ name }) => name === weapon)?.blast : undefined;
    this.takeAim({ words, options, choose, blast, names: options.map(({ target }) => target) });
  }

  aimToPut(who) {
    this.takeAim({ words: `Put ${who} where?`, names: Object.keys(this.ground.places), choose: (put) => this.rule({ who, put }) });
  }

  takeAim(aim) {
    closeDialogs();
    this.aim = aim;
    showTab("acting");
    this.showChoices();
  }

  stopAiming() {
    if (this.aim) this.takeAim(null);
  }

  tap(spot, number, where) {
    const hinted = number === undefined && this.hint.moveTo(spot);
    if (this.aim) this.aim.choose(spot.name);
    else if (hinted) this.act(hinted);
    else if (number === undefined) spotMenu(this, spot, where);
    else personMenu(this, number, where);
  }

  show(screen) {
    closeDialogs();
    const was = this.screen?.question;
    Object.assign(this, { screen, aim: null, rulingForm: null });
    this.hint.drop();
    if (screen.question?.who !== was?.who) this.choosing = false;
    if (screen.question?.kind === "dice" || !screen.question) showTab("acting");
    part(".home").href = address("/");
    part("[data-command=undo]").ariaDisabled = !screen.undo;
    part("[data-command=redo]").ariaDisabled = !screen.redo;
    document.body.dataset.revision = screen.revision;
    showLine(this);
    this.showOrder();
    this.showChoices();
    showStory(screen, () => this.showWholeStory());
    this.odds.outdate(!!screen.outcome);
  }

  showOrder() {
    const { screen } = this;
    const more = (name) => some(
      screen.table.includes(name) && html("span", { className: "seated", title: "Played by the table" }, "table"),
      screen.moment.states[numberOf(screen, name)].presence === "in action" && this.odds.dying(name),
    );
    showOrder(screen, screen.turn?.who, more, (number, where) => personMenu(this, number, where));
  }

  showChoices() {
    showActing(this);
    this.showMap();
  }

  showMap() {
    const { screen, aim } = this;
    const choices = screen.question?.kind === "action" ? screen.question.choices : [];
    const actor = numberOf(screen, screen.turn?.who);
    const shots = choices.filter(({ verb, target, weapon, chance }) => verb === "attack" && chance && !weapon && this.isEnemy(target));
    const lit = litBy(this, aim ? (aim.options ?? []) : choices.filter(({ verb }) => verb === "move"));
    const badges = aim ? [] : shots.map(({ target, needs }) => [numberOf(screen, target), `${Math.max(2, needs)}+`]);
    const colour = screen.looks[screen.people[actor]?.side]?.colour;
    this.tabletop.show(screen, actor < 0 ? [] : [actor], { lit, badges, marks: aim ? [] : this.hint.marks, colour, things: screen.things, blast: aim?.blast });
  }

  async showWholeStory() {
    showStory(await ask(this.path, { whole: 1 }));
    part(".story").scrollTop = 0;
  }
}

const game = new Game();
const acting = (work) => () => game.screen.question?.kind === "action" && work();
const commands = {
  undo: () => game.screen.undo && game.send({ do: "undo" }),
  redo: () => game.screen.redo && game.send({ do: "redo" }),
  referee: () => refereeMenu(game, part("[data-command=referee]")),
  screens: () => playersScreens(game),
  game: () => gameMenu(game, part("[data-command=game]")),
};
const keys = {
  t: acting(() => game.send({ do: "turn" })),
  n: acting(() => game.send({ do: "step" })),
  p: acting(() => game.send({ do: "on" })),
  e: acting(() => game.act({ verb: "hold" })),
  m: acting(() => {
    const moves = game.screen.question.choices.filter(({ verb }) => verb === "move");
    if (moves.length) game.aimAt(moves);
  }),
  r: commands.referee,
  k: () => part(".board").focus(),
  a: () => {
    showTab("acting");
    part(".acting .first")?.focus();
  },
  h: () => {
    game.stopAiming();
    showTab("acting");
    game.hint.swap();
  },
  ...Object.fromEntries([..."123456789"].map((digit) => [digit, () => game.hint.choose(Number(digit))])),
  o: () => game.odds.swap(),
  "?": help,
};

part(".top").addEventListener("click", (event) => game.screen && commands[event.target.closest("[data-command]")?.dataset.command]?.());

addEventListener("keydown", (event) => {
  if (!game.screen || part("dialog") || event.altKey) return;
  const letter = event.key.toLowerCase();
  const field = event.target.closest("input:not([type=checkbox]), select");
  let work = null;
  if (event.key === "Escape") work = () => game.stopAiming();
  else if (event.ctrlKey || event.metaKey) {
    if (!field?.value) work = { z: event.shiftKey ? commands.redo : commands.undo, y: commands.redo }[letter];
  } else if (!field) work = keys[letter];
  if (!work) return;
  event.preventDefault();
  work();
});
