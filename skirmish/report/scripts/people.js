// Everyone in a fight, as buttons, and the card of whoever is chosen.

const STATUS_WORDS = { unhurt: "unhurt", WIA: "wounded (WIA)", INC: "out of the fight (INC)", KIA: "killed (KIA)" };
const NO_ORDER = ["script", "player", "referee", "broken", "tactic"];

function condition(state) {
  if (!state) return "not on the map";
  if (state.lastSeen) return state.lost ? "out of sight" : `out of sight, last seen at ${state.place}`;
  const gone = !["in action", "down"].includes(state.presence) && state.presence;
  const broken = state.broken && state.presence === "in action" && "broken";
  const words = [state.fate || STATUS_WORDS[state.status], gone, broken, state.unaware, state.hidden && "hidden", state.suppressed && "suppressed"];
  return words.filter(Boolean).join(", ");
}

class Roster {
  constructor(element, people, looks, choose) {
    Object.assign(this, { people, looks, counts: new Map(), groups: [] });
    this.buttons = people.map((_, number) => html("button", { type: "button", onclick: () => choose(number) }));
    for (const side of new Set(people.map((person) => person.side))) {
      const own = people.flatMap((person, number) => (person.side === side ? [{ ...person, number }] : []));
      const groups = [...new Set(own.map((person) => person.group))].map((group) => {
        const buttons = own.filter((person) => person.group === group).map(({ number }) => this.buttons[number]);
        this.groups.push(html("li", {}, ...buttons, html("span", {}, group)));
        return this.groups.at(-1);
      });
      this.counts.set(side, html("small"));
      element.append(html("div", {}, html("h4", {}, side, " ", this.counts.get(side)), html("ul", {}, ...groups)));
    }
  }

  show({ states, chosen, camp }) {
    this.people.forEach((person, number) => {
      const [button, state] = [this.buttons[number], states[number]];
      const label = `${person.name}: ${condition(state)}`;
      button.setAttribute("aria-pressed", number === chosen);
      // A side learns of the others only as it meets them.
      button.hidden = !state && !!camp;
      if (button.title === label) return;
      Object.assign(button, { title: label, ariaLabel: label, className: state ? "" : "away" });
      button.replaceChildren(tokenIcon(this.looks[person.side], person.mark, state));
    });
    for (const group of this.groups) group.hidden = !group.querySelector("button:not([hidden])");
    for (const [side, count] of this.counts) {
      const own = states.filter((state, number) => state && this.people[number].side === side);
      const active = own.filter((state) => state.presence === "in action" && !state.lastSeen);
      const friendly = !camp || this.people.some((person) => person.side === side && person.orders);
      count.closest("div").hidden = !!camp && !own.length;
      count.textContent = friendly ? `${active.length} of ${own.length} in action` : `${active.length} in sight`;
    }
  }
}

function personCard(person, look, state, camp) {
  const facts = [["State", condition(state)]];
  if (state && !state.lastSeen) {
    facts.push(["Where", state.place], ["Wounds", state.wounds.join("; ") || (person.orders ? "none" : "none seen")]);
    if (person.orders) {
      facts.splice(1, 0, ["Readiness", readiness(person, state)]);
      facts.push(["Weapons", state.weapons.join(", ") || "none"]);
    }
    if (!camp) facts.push(["Orders", orders(person, state)]);
    if (!camp && state.order && !NO_ORDER.includes(state.order)) facts.push(["Last obeyed", state.order]);
  }
  const unit = [person.side, person.team].filter(Boolean).join(", ");
  const title = html("h4", {}, tokenIcon(look, person.mark, state), person.name, " ", html("small", {}, unit));
  return [title, html("dl", {}, ...facts.flatMap(([name, fact]) => [html("dt", {}, name), html("dd", {}, fact)]))];
}

function readiness(person, state) {
  const changes = (state.parts ?? []).filter(([name]) => name !== "Readiness");
  if (!changes.length || state.presence !== "in action") return String(person.readiness);
  const sum = changes.map(([name, value]) => `${name} ${value > 0 ? "+" : "−"}${Math.abs(value)}`);
  return `${state.readiness} this round (${person.readiness}, ${sum.join(", ")})`;
}

function orders(person, state) {
  if (!person.orders.length) return state.order === "script" ? "follows the script" : "none, so fights as seems best";
  return html("ol", {}, ...person.orders.map((order) => html("li", {}, order)));
}

// The key shows only the marks that this fight uses.
function keyEntries(frames, look) {
  const states = frames.flatMap((frame) => Object.values(frame.people ?? {}));
  const marks = new Set(frames.flatMap((frame) => (frame.marks ?? []).map((mark) => mark.kind)));
  const small = (part) => svg("svg", { viewBox: "0 0 34 34", class: "icon", "aria-hidden": "true" }, part);
  const middle = { x: 17, y: 17 };
  const tokens = [
    ["wounded", { status: "WIA" }],
    ["out of the fight", { status: "INC", presence: "down" }],
    ["killed", { status: "KIA", presence: "down" }],
    ["suppressed", { suppressed: true }],
    ["hidden", { hidden: true }],
    ["unaware", { unaware: "unaware" }],
    ["asleep", { unaware: "asleep" }],
    ["surrendered", { presence: "surrendered" }],
    ["last seen", { lastSeen: true }],
  ].filter(([, state]) => {
    const [key, value] = Object.entries(state)[0];
    return states.some((each) => each[key] === value);
  });
  const lines = Object.entries({ move: "move", hit: "hit", miss: "miss", fire: "suppressing fire", throw: "throw" });
  const areas = Object.entries({ beaten: "suppressed area", smoke: "smoke" });
  return [
    ...tokens.map(([words, state]) => [tokenIcon(look, "", state), words]),
    ...lines
      .filter(([kind]) => marks.has(kind))
      .map(([kind, words]) => [small(arrow([{ x: 1, y: 17 }, { x: 32, y: 17 }], kind)), words]),
    ...(marks.has("blast") ? [[small(blast(middle, 15)), "blast"]] : []),
    ...areas
      .filter(([kind]) => frames.some((frame) => frame.field?.[kind]?.length))
      .map(([kind, words]) => [small(disc(middle, 13, kind)), words]),
  ].map((entry) => html("li", {}, ...entry));
}
