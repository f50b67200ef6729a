// Controls that save as soon as they are changed.

import { html } from "../map.js";
import { button, form, labelled, select, some, ticked } from "../widgets.js";

const pairOf = (option) => (Array.isArray(option) ? [String(option[0]), option[1]] : [String(option), String(option)]);

// `save` is given the words, or null for none.
export function typed(label, value, save, properties = {}) {
  const { tag = "input", ...rest } = properties;
  const field = html(tag, { ariaLabel: label, autocomplete: "off", ...rest, value: value ?? "" });
  field.sent = field.value;
  field.onchange = field.onblur = () => {
    if (field.value === field.sent || !field.reportValidity()) return;
    field.sent = field.value;
    save(field.value.trim() || null);
  };
  field.onkeydown = (event) => {
    if (event.key === "Enter" && tag === "input") field.onchange();
  };
  return field;
}

export const counter = (label, value, min, max, save, more = {}) => typed(label, value, save, { type: "number", min, max, ...more });

// A value that is none of the options is kept as one more.
export function chosen(label, options, value, save) {
  const [pairs, now] = [options.map(pairOf), String(value ?? "")];
  const made = select("", pairs.some(([each]) => each === now) ? pairs : [...pairs, [now, now]], now);
  return Object.assign(made, { ariaLabel: label, onchange: () => save(made.value || null) });
}

export function flag(words, checked, save) {
  return ticked(words, { checked: !!checked, ariaLabel: words, onchange: (event) => save(event.target.checked) });
}

export function small(sign, label, onclick) {
  return Object.assign(button(sign, onclick, "small"), { ariaLabel: label, title: label });
}

export const row = (...parts) => html("div", { className: "sentence" }, ...some(parts));
export const note = (words) => html("p", { className: "note" }, words);
export const heading = (words) => html("h3", {}, words);
export const folded = (title, open, ...parts) => html("details", { open }, html("summary", {}, title), html("div", {}, ...some(parts)));

// What no form can say is shown as it is written, and is left alone.
export function asWritten(builder, text) {
  const find = () => builder.showLine(builder.screen.text.split("\n").findIndex((line) => line.includes(text.slice(0, 12))) + 1);
  return html("span", { className: "written" }, html("code", {}, text), button("Edit as text", find, "plain"));
}

// The fields of one set of keys, each of which the server has read by itself. `control` is given the value and a way to save.
export function fieldsOf(builder, keys, where) {
  return (key, label, control, about = "") => {
    const save = (value) => builder.put([[...where, key], value]);
    const odd = keys[key] && !("value" in keys[key]);
    const made = odd ? row(asWritten(builder, keys[key].text), small("×", `Take out ${label}`, () => save(null))) : control(keys[key]?.value, save, label);
    if (made.matches(".ticked")) return made;
    return html("div", { className: "labelled" }, html("span", {}, label), made, ...some(about && html("small", {}, about)));
  };
}

export const fromMenu = (options) => (value, save, label) => chosen(label, options, value, save);
export const fromTyping = (properties) => (value, save, label) => typed(label, value, save, properties);

// Names that can be added from a menu, and taken out again. `promote` words a button that puts one first.
export function namesList(label, options, names, save, promote = "") {
  const chip = (name, n) => {
    const others = names.toSpliced(n, 1);
    const first = promote && n && small("↑", `${promote} ${name}`, () => save([name, ...others]));
    return html("span", { className: "chip" }, name, ...some(first), small("×", `Take away ${name}`, () => save(others)));
  };
  const more = options.filter((each) => !names.includes(each));
  return row(names.map(chip), chosen(`Add to ${label.toLowerCase()}`, [["", "Add…"], ...more], "", (name) => save([...names, name])));
}

export function askName(title, label, value, words, submit, about = "") {
  const field = html("input", { name: "name", value, required: true, autocomplete: "off", maxLength: 120 });
  form(title, labelled(label, field, about), words, (data) => submit(data.get("name").trim()));
  field.select();
}

export function notices(problems, onclick = null) {
  const item = (problem) => html("li", { className: problem.grave ? "grave" : "" }, onclick ? button(problem.words, () => onclick(problem)) : problem.words);
  return problems.length ? html("ul", { className: "notices" }, ...problems.map(item)) : "";
}

// The head of the form of a side, a member or a place.
export function titleOf(builder, kind, name, icon = "") {
  const rename = async (to) => {
    if (!to || !(await builder.edit({ do: "rename", kind, name, to }))) builder.redraw();
    else if (builder.chosen?.name === name) builder.choose(kind, to);
  };
  const remove = async () => (await builder.edit({ do: "remove", kind, name })) && builder.choose();
  return [
    row(button(kind === "place" ? "‹ The map" : "‹ Everyone", () => builder.choose(), "plain"), button("Delete", remove, "plain last")),
    row(icon, typed("Name", name, rename, { className: "name" })),
    notices(builder.problemsAbout(kind, name)),
  ];
}

// One person is no group, and has no number after their name.
export const asCount = (count) => (count === 1 ? null : Math.max(0, count));
