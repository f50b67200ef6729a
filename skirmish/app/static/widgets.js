// Buttons, forms, menus and dialogs. Everything is built from text nodes, so a name can never be markup.

import { html } from "./map.js";

export const part = (selector) => document.querySelector(selector);
export const given = () => JSON.parse(part("#given").textContent);
export const some = (...parts) => parts.flat(Infinity).filter(Boolean);

let touching = matchMedia("(hover: none)").matches;
function noteHand(event) {
  touching = event.pointerType === "touch";
}
for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, noteHand, true);

// On a phone, a field that takes the focus brings up a keyboard over half the screen.
export const byTouch = () => touching;

export function button(words, onclick, className = "") {
  return html("button", { type: "button", onclick, className }, ...some(words));
}

export function link(words, href, className = "") {
  return html("a", { href, target: "_blank", rel: "noreferrer", className: `button ${className}` }, words);
}

export function key(letter) {
  return html("kbd", { ariaHidden: "true" }, letter);
}

export function labelled(words, control, note = "") {
  return html("label", { className: "labelled" }, html("span", {}, words), ...some(control, note && html("small", {}, note)));
}

export function ticked(words, properties = {}) {
  return html("label", { className: "ticked" }, html("input", { type: "checkbox", ...properties }), ...some(words));
}

// Each option is a word, or a value and its words.
export function select(name, options, value = undefined) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  const made = pairs.map(([each, words]) => html("option", { value: each, selected: each === value }, words));
  return html("select", { name }, ...made);
}

export function number(name, value, min, max, more = {}) {
  return html("input", { type: "number", name, value, min, max, ...more });
}

let lists = 0;

// A field with suggestions. Returns it and its list, which must both be in the page.
export function suggesting(name, options, properties = {}) {
  const list = html("datalist", { id: `list-${lists++}` }, ...options.map((value) => html("option", { value })));
  const input = html("input", { name, autocomplete: "off", spellcheck: false, ...properties });
  input.setAttribute("list", list.id);
  return [input, list];
}

export function closeDialogs() {
  for (const each of document.querySelectorAll("dialog")) {
    each.close();
    each.remove();
  }
}

export function dialog(title, body, className = "") {
  closeDialogs();
  const close = Object.assign(button("×", closeDialogs, "close"), { ariaLabel: "Close" });
  const heading = typeof title === "string" ? html("h2", {}, title) : title;
  const made = html("dialog", { className, ariaLabel: heading.textContent }, html("div", {}, heading, ...some(body), close));
  // A touch that opens it would otherwise end as a click on whatever has come under the finger.
  let pressed = null;
  made.addEventListener("pointerdown", (event) => {
    pressed = event.target;
  });
  made.addEventListener(
    "click",
    (event) => {
      if (event.detail && !pressed) {
        event.preventDefault();
        event.stopPropagation();
      } else if (event.target === made && pressed === made && !made.querySelector("form")) closeDialogs();
    },
    true,
  );
  made.addEventListener("close", () => made.remove());
  document.body.append(made);
  made.showModal();
  return made;
}

// A dialog beside a point of the window, in which the arrow keys also go from one button to the next.
export function menu({ x, y }, title, body) {
  const made = dialog(title, body, "menu");
  const { width, height } = made.getBoundingClientRect();
  made.style.setProperty("--x", `${Math.max(8, x + 18 + width < innerWidth ? x + 18 : x - 18 - width)}px`);
  made.style.setProperty("--y", `${Math.max(8, Math.min(y - 24, innerHeight - height - 8))}px`);
  made.addEventListener("keydown", (event) => {
    const way = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    const items = [...made.querySelectorAll("button:enabled, a")];
    items.at((items.indexOf(document.activeElement) + way) % items.length).focus();
  });
  return made;
}

export function beside(element) {
  const { right, top, bottom } = element.getBoundingClientRect();
  return element.closest(".top") ? { x: right + 18, y: bottom + 30 } : { x: right - 12, y: top + 20 };
}

export function problemsIn(problems) {
  return problems.map((words) => html("p", {}, words));
}

// `submit` is given the form's data, and returns any problems. They show in the form, which keeps what was typed.
export function form(title, fields, words, submit, className = "") {
  const problems = html("div", { className: "problems", role: "alert" });
  const go = html("button", { className: "primary" }, words);
  const made = html("form", {}, ...some(fields), problems, html("div", { className: "buttons" }, go, button("Cancel", closeDialogs)));
  made.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (go.ariaDisabled) return;
    go.ariaDisabled = "true";
    const found = await submit(new FormData(made));
    go.ariaDisabled = null;
    problems.replaceChildren(...problemsIn(found));
    if (found.length) problems.scrollIntoView({ block: "nearest" });
    else made.closest("dialog")?.close();
  });
  return dialog(title, made, className);
}

export function complain(problems, className = "problems") {
  part(".toast")?.remove();
  if (!problems.length) return;
  const toast = html("div", { className: `toast ${className}`, role: "alert", onclick: () => toast.remove() }, ...problemsIn(problems));
  document.body.append(toast);
  setTimeout(() => toast.remove(), 12000);
}

// On a phone, the panels under the map take turns.
export function showTab(name) {
  part("main").dataset.tab = name;
  for (const tab of document.querySelectorAll(".tabs button")) tab.ariaPressed = tab.dataset.tab === name;
  part(".story")?.scrollTo(0, part(".story").scrollHeight);
}

part(".tabs")?.addEventListener("click", (event) => event.target.dataset.tab && showTab(event.target.dataset.tab));
