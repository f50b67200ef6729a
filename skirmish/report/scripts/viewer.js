// One view of a fight: which line of it is showing, and the controls that change that.

const LINE_MILLISECONDS = 1100;
const MOST_EARLIER_MARKS = 40;

class Viewer {
  constructor(root, report, fight) {
    Object.assign(this, { root, camp: "", ...fight, looks: report.looks, at: 0, chosen: null, timer: null });
    const part = (name) => root.querySelector(`.${name}`);
    for (const name of ["story", "scrubber", "clock", "card", "play", "speed", "timeline"]) this[name] = part(name);
    this.lines = [...this.story.children];
    this.rounds = this.lines.flatMap((line, n) => (line.matches(".heading") ? [n] : []));
    this.board = new Board(part("board"), report, this.people, (number) => this.choose(number));
    this.roster = new Roster(part("roster"), this.people, this.looks, (number) => this.choose(number));
    part("key").append(...keyEntries(this.frames, STRANGER));
    this.commands = {
      start: () => this.go(0),
      end: () => this.go(Infinity),
      back: () => this.go(this.at - 1),
      forward: () => this.go(this.at + 1),
      earlier: () => this.go(this.rounds.findLast((frame) => frame < this.at) ?? 0),
      later: () => this.go(this.rounds.find((frame) => frame > this.at) ?? Infinity),
      play: () => this.setPlaying(!this.timer),
      closer: () => this.board.camera.zoomBy(1.6, this.focus()),
      further: () => this.board.camera.zoomBy(1 / 1.6),
      nobody: () => this.choose(),
    };
    root.addEventListener("click", (event) => this.click(event));
    this.scrubber.addEventListener("input", () => this.go(Number(this.scrubber.value)));
    this.board.camera.measure();
    this.show();
  }

  click(event) {
    const command = event.target.closest("[data-command]")?.dataset.command;
    const link = event.target.closest("[data-frame]");
    if (command) this.commands[command]();
    // The keys go on stepping after a click, whatever was clicked.
    if (event.detail && !event.target.closest("select, .panels")) this.takeKeys();
    if (!link) return;
    this.go(Number(link.dataset.frame), !this.story.contains(link));
    if (event.detail) this.takeKeys();
    if (!this.story.contains(link)) this.bringMapIntoView();
  }

  takeKeys() {
    this.board.camera.element.focus({ preventScroll: true, focusVisible: false });
  }

  // The whole viewer if there is room, and otherwise from the map down.
  bringMapIntoView() {
    const [viewer, field] = [".viewer", ".field"].map((part) => this.root.querySelector(part));
    const { top, bottom } = field.getBoundingClientRect();
    if (viewer.offsetHeight <= innerHeight) viewer.scrollIntoView({ block: "nearest" });
    else if (top < 0 || bottom > innerHeight || (!this.card.hidden && innerWidth <= 820)) field.scrollIntoView();
  }

  // Take up where another view of the same fight is.
  takeOver(other) {
    const source = other.at === other.frames.length - 1 ? Infinity : other.sources[other.at];
    const { zoom, centre } = other.board.camera;
    this.board.camera.measure();
    this.go(Math.max(0, this.sources.findLastIndex((each) => each <= source)));
    this.board.camera.zoomBy(zoom / this.board.camera.zoom, centre);
  }

  press(event) {
    const keys = {
      ArrowLeft: event.shiftKey ? "earlier" : "back",
      ArrowRight: event.shiftKey ? "later" : "forward",
      " ": event.target.closest("button, summary, a") ? null : "play",
      ...(this.root.contains(event.target) && { Home: "start", End: "end" }),
      "+": "closer",
      "=": "closer",
      "-": "further",
      Escape: "nobody",
    };
    if (!keys[event.key]) return;
    event.preventDefault();
    this.commands[keys[event.key]]();
  }

  go(frame, scroll = true) {
    this.setPlaying(false);
    this.moveTo(frame, scroll);
  }

  moveTo(frame, scroll = true) {
    const stepped = frame === this.at + 1;
    this.at = Math.max(0, Math.min(this.frames.length - 1, frame));
    this.show(stepped ? Math.min(500, this.pause() * 0.7) : 0);
    if (!scroll) return;
    const line = this.lines[this.at];
    this.story.scrollTop = line.offsetTop - Math.max(0, this.story.clientHeight - line.offsetHeight) * 0.45;
  }

  pause() {
    return LINE_MILLISECONDS / Number(this.speed.value);
  }

  setPlaying(playing) {
    clearTimeout(this.timer);
    this.timer = null;
    this.play.ariaLabel = playing ? "Pause" : "Play";
    this.play.classList.toggle("playing", playing);
    this.clock.ariaLive = playing ? "off" : "polite";
    if (!playing) return;
    const next = () => {
      this.moveTo((this.at + 1) % this.frames.length);
      if (this.at === this.frames.length - 1) this.setPlaying(false);
      else this.timer = setTimeout(next, this.pause());
    };
    next();
  }

  choose(number) {
    this.chosen = number === undefined || Number(number) === this.chosen ? null : Number(number);
    this.lines.forEach((line, n) => line.classList.toggle("theirs", !!this.frames[n].who?.includes(this.chosen)));
    this.moveTo(this.at, !this.timer);
    if (this.chosen !== null) this.bringMapIntoView();
  }

  moment() {
    const states = this.people.map(() => null);
    const field = { smoke: [], beaten: [], heard: [], doors: {} };
    let [earlier, marks] = [[], []];
    this.frames.slice(0, this.at + 1).forEach((frame, n) => {
      earlier = this.rounds.includes(n) ? [] : [...earlier, ...marks].slice(-MOST_EARLIER_MARKS);
      marks = frame.marks ?? [];
      for (const [number, changes] of Object.entries(frame.people ?? {})) states[number] = { ...states[number], ...changes };
      Object.assign(field, frame.field);
    });
    return { states, field, earlier, marks, who: this.frames[this.at].who ?? [], chosen: this.chosen, camp: this.camp };
  }

  // Where the chosen person is, or else the action.
  focus({ states, who, chosen } = this.board.moment) {
    return [chosen, ...who].map((number) => states[number]?.at).find(Boolean);
  }

  show(milliseconds = 0) {
    const moment = this.moment();
    // The map follows the action, but never out from under a hand that is moving it.
    if (this.focus(moment) && !this.board.camera.gesture) this.board.camera.keepInView(this.focus(moment));
    this.board.draw(moment, milliseconds);
    this.roster.show(moment);
    this.story.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.lines[this.at].setAttribute("aria-current", "step");
    const heading = this.lines[this.rounds.findLast((n) => n <= this.at)].textContent.trim();
    const chance = this.chances.findLast((point) => point.frame <= this.at);
    const facts = [this.seconds.length && `${this.seconds[this.at]} s`, chance?.words].filter(Boolean);
    this.clock.replaceChildren(html("b", {}, heading), ...facts.map((fact) => html("span", {}, fact)));
    this.scrubber.value = this.at;
    this.scrubber.ariaValueText = `${heading}: ${this.lines[this.at].querySelector(".told").textContent}`;
    this.timeline.style.setProperty("--at", `${(100 * this.at) / Math.max(1, this.frames.length - 1)}%`);
    const person = this.people[this.chosen];
    this.card.hidden = !person;
    const card = person ? personCard(person, this.looks[person.side], moment.states[this.chosen], this.camp) : [];
    this.card.lastElementChild.replaceChildren(...card);
  }
}
