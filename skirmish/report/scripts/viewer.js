// One fight: which line of it is showing, to whom, and the controls that change that.

const LINE_MILLISECONDS = 1100;
const MOST_EARLIER_MARKS = 40;

// What a camp knows of someone: everything, where they were last seen, or nothing.
function asKnown(state, camp) {
  if (!state.at) return null;
  if (!camp || !state.camp || state.camp === camp || state.known?.[camp] === true) return state;
  return state.known?.[camp] ? { ...UNHURT, lastSeen: true, at: state.known[camp] } : null;
}

class Viewer {
  constructor(root, report, fight) {
    Object.assign(this, { root, ...fight, looks: report.looks, at: 0, camp: "", chosen: null, timer: null });
    const part = (name) => root.querySelector(`.${name}`);
    for (const name of ["story", "scrubber", "clock", "card", "play", "speed", "timeline"]) this[name] = part(name);
    this.lines = [...this.story.children];
    this.rounds = this.lines.flatMap((line, n) => (line.matches(".heading") ? [n] : []));
    this.board = new Board(part("board"), report, this.people, (number) => this.choose(number));
    this.roster = new Roster(part("roster"), this.people, this.looks, (number) => this.choose(number));
    part("key").append(...keyEntries(this.frames, { shape: Object.values(this.looks)[0].shape, colour: "#5b5750" }));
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
    part("views").addEventListener("change", (event) => this.seeAs(event.target.value));
    this.board.camera.measure();
    this.show();
  }

  click(event) {
    const command = event.target.closest("[data-command]")?.dataset.command;
    const link = event.target.closest("[data-frame]");
    if (command) this.commands[command]();
    if (!link) return;
    this.go(Number(link.dataset.frame), !this.story.contains(link));
    if (!link.closest(".viewer")) this.root.querySelector(".viewer").scrollIntoView({ block: "nearest" });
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
    this.moveTo(this.at);
  }

  seeAs(camp) {
    this.camp = camp;
    this.lines.forEach((line, n) => line.classList.toggle("unseen", !!this.frames[n].unseen?.includes(camp)));
    this.moveTo(this.at);
  }

  moment() {
    const states = this.people.map(() => ({}));
    const field = { smoke: [], beaten: [], doors: {} };
    const noticed = this.camp ? { smoke: [], doors: {} } : {};
    let [earlier, marks] = [[], []];
    const visible = ({ kind, who }) => kind !== "move" || asKnown(states[who], this.camp) === states[who];
    this.frames.slice(0, this.at + 1).forEach((frame, n) => {
      earlier = this.rounds.includes(n) ? [] : [...earlier, ...marks].slice(-MOST_EARLIER_MARKS);
      // A trail would show where someone came from, so it needs them to have been seen at both ends.
      marks = frame.unseen?.includes(this.camp) ? [] : (frame.marks ?? []).filter(visible);
      for (const [number, changes] of Object.entries(frame.people ?? {})) Object.assign(states[number], changes);
      marks = marks.filter(visible);
      Object.assign(field, frame.field);
      Object.assign(noticed, frame.noticed?.[this.camp]);
    });
    const frame = this.frames[this.at];
    const who = frame.unseen?.includes(this.camp) ? [] : (frame.who ?? []);
    const known = states.map((state) => asKnown(state, this.camp));
    return { states: known, field: { ...field, ...noticed }, earlier, marks, who, chosen: this.chosen, camp: this.camp };
  }

  // Where the chosen person is, or else the action.
  focus({ states, who, chosen } = this.board.moment) {
    return [chosen, ...who].map((number) => states[number]?.at).find(Boolean);
  }

  show(milliseconds = 0) {
    const [moment, frame] = [this.moment(), this.frames[this.at]];
    if (this.focus(moment)) this.board.camera.keepInView(this.focus(moment));
    this.board.draw(moment, milliseconds);
    this.roster.show(moment);
    this.story.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.lines[this.at].setAttribute("aria-current", "step");
    const heading = this.lines[this.rounds.findLast((n) => n <= this.at)].textContent.trim();
    const chance = this.chances.findLast((point) => point.frame <= this.at);
    const facts = [`${Math.round(frame.seconds)} s`, chance?.words].filter(Boolean);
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
