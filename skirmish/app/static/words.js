// Choices, throws and kit, in words.

const DEEDS = {
  attack: "Attack",
  suppress: "Suppress",
  throw: "Throw at",
  overwatch: "Overwatch on",
  move: "Move to",
  watch: "Watch for the hidden",
  search: "Search here",
  reload: "Reload",
  ready: "Change to",
  pick_up: "Pick up",
  treat: "First aid for",
  open: "Open",
  close: "Close",
  pick_lock: "Pick the lock of",
  force: "Force",
  carry: "Take along",
  put_down: "Put down whom they carry",
  free: "Free",
  give_orders: "Give orders",
  delay: "Wait until last",
  recover: "Get over the surprise",
  surrender: "Surrender",
  leave: "Leave the field",
  flee: "Flee the field",
  hold: "End the turn",
  boost: "Double their initiative",
};

export const PURPOSES = {
  count: "how many there are",
  surprise: "surprise",
  initiative: "initiative",
  attack: "the attack",
  wound: "the wound chart",
  watch: "observation",
  first_aid: "first aid",
  breakfall: "breakfall",
  morale: "morale",
  stealth: "stealth",
  awareness: "awareness",
  blast: "the blast (high is a hit)",
  stray: "a stray shot",
  scatter: "where it lands",
  lock: "the lock",
  dying: "their life (low is death at once)",
  tending: "first aid, now that the fight is over",
  recovery: "recovery from their wounds",
  healing: "the days that mending takes",
  experience: "experience, now that the fight is over",
};

export function deed({ verb, target, weapon }) {
  if (verb === "overwatch" && !target) return "Overwatch on all in sight";
  if (verb === "ready" && target === "unarmed") return "Put the weapon away";
  if (verb === "throw") return `Throw ${weapon ?? "it"} at ${target}`;
  if (verb === "call_fire") return `Call ${weapon ?? "indirect"} fire on ${target}`;
  const how = weapon === "unarmed" ? "unarmed" : weapon && `with ${weapon}`;
  return [DEEDS[verb] ?? verb, target, how].filter(Boolean).join(" ");
}

export function percent(chance) {
  return `${Math.round(100 * chance)}%`;
}

export function needing({ needs, chance }) {
  if (needs === undefined) return "";
  if (chance === 0) return `needs ${needs}: no chance`;
  return chance === 1 ? "cannot fail" : `needs ${needs}+ · ${percent(chance)}`;
}

export function modifiers({ modifiers: parts = [] }) {
  return parts.map(([name, value]) => `${name} ${value < 0 ? "−" : "+"}${Math.abs(value)}`).join(", ");
}

export function arm({ name, rounds, loaded, magazine }) {
  const spare = rounds === null ? "" : magazine ? `${rounds - loaded} spare` : `${rounds} left`;
  const state = [magazine && `${loaded} of ${magazine} loaded`, spare].filter(Boolean).join(", ");
  return state ? `${name} (${state})` : name;
}

export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function thingWords({ name, find, round }) {
  if (round !== undefined) return `${name}, which is due as round ${round} ends`;
  return find === undefined ? name : `${name}, not yet found: a search here needs ${find}`;
}

// What the players call someone, where that is not their name.
export function aliasesOf({ aliases = {} }, name) {
  return Object.entries(aliases).flatMap(([camp, names]) => (Object.hasOwn(names, name) ? [`“${names[name]}” to ${camp}`] : []));
}
