// What is laid on top of the map: locks, light, things to fetch and vehicles.

import { html } from "../map.js";
import { labelled } from "../widgets.js";
import { asWritten, chosen, flag, heading, row, small, typed } from "./fields.js";

const LIGHTS = [["", "as everywhere"], "lit", "dim", "dark", "pitch black"];

// Not a label, which would press the first button in it.
const line = (words, controls) => html("div", { className: "labelled" }, html("span", {}, words), controls);

// A section of the map that is keyed by name. Taking out its last entry takes out the section.
function sectionOf(builder, key) {
  const written = builder.screen.plan.keys[key];
  const all = written?.value ?? {};
  const spelt = (name) => Object.keys(all).find((each) => each.toLowerCase() === name.toLowerCase()) ?? name;
  return {
    all,
    odd: written && !("value" in written) && row(asWritten(builder, written.text)),
    get: (name) => (Object.hasOwn(all, spelt(name)) ? all[spelt(name)] : undefined),
    put: (name, within, value) => builder.put([["map", key, spelt(name), ...within], value]),
    remove: (name) => builder.put([Object.keys(all).length > 1 ? ["map", key, spelt(name)] : ["map", key], null]),
  };
}

export function locksForm(builder) {
  const locks = sectionOf(builder, "locks");
  const free = builder.screen.plan.doors.filter((door) => !locks.get(door));
  const item = ([door, lock]) => {
    const save = (key) => locks.put(door, [], key || Object.keys(lock).length > 1 ? { ...lock, key: key || undefined } : "locked");
    const key = lock.barred ? `barred from ${lock.barred}` : typed(`Key of ${door}`, lock.key, save, { placeholder: "its key, if any", size: 14 });
    return line(door, row(key, small("×", `Unlock ${door}`, () => locks.remove(door))));
  };
  const add = free.length && row(chosen("Lock a door", [["", "Lock a door…"], ...free], "", (door) => locks.put(door, [], "locked")));
  return (builder.screen.plan.doors.length || locks.odd) && [heading("Locks"), locks.odd || [Object.entries(locks.all).map(item), add]];
}

export function sceneryAt(builder, place) {
  const light = sectionOf(builder, "light");
  const shade = (level) => (level ? light.put(place, [], level) : light.remove(place));
  return [light.odd || labelled("Light", chosen("Light", LIGHTS, light.get(place), shade)), thingsAt(builder, place), vehicleAt(builder, place)];
}

function thingsAt(builder, place) {
  const items = sectionOf(builder, "items");
  const things = Object.keys(items.get(place) ?? {});
  const chip = (thing) => {
    const take = () => (things.length > 1 ? items.put(place, [thing], null) : items.remove(place));
    return html("span", { className: "chip" }, thing, small("×", `Take away ${thing}`, take));
  };
  const add = (thing) => thing && items.put(place, [], { ...items.get(place), [thing]: {} });
  return items.odd || line("Lying here", row(things.map(chip), typed("Add a thing", "", add, { placeholder: "a thing or a weapon" })));
}

function vehicleAt(builder, place) {
  const vehicles = sectionOf(builder, "vehicles");
  const vehicle = vehicles.get(place);
  const when = (key, label, placeholder) => {
    const written = builder.screen.plan.keys.vehicles.written[place]?.[key];
    if (vehicle[key] && typeof written !== "string") return labelled(label, asWritten(builder, "a condition"));
    return labelled(label, typed(label, written, (time) => vehicles.put(place, [key], time), { placeholder }));
  };
  const tick = flag("It is a vehicle", vehicle, (on) => (on ? vehicles.put(place, [], {}) : vehicles.remove(place)));
  return vehicles.odd || [tick, vehicle && [when("arrives", "It arrives at", "such as 10 minutes"), when("leaves", "It leaves at", "never")]];
}
