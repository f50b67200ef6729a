// A panel that is drawn afresh at each edit, without losing the focus, half-typed words or a click in progress.

import { some } from "../widgets.js";

const CONTROLS = "button, input, select, textarea, summary";
const nameOf = (control) => control.ariaLabel ?? (control.name || control.textContent);

export class Panel {
  constructor(element, contents) {
    Object.assign(this, { element, contents, held: false, due: false });
    element.addEventListener("pointerdown", (event) => {
      this.held = !event.target.closest("select");
    });
    const release = () =>
      setTimeout(() => {
        this.held = false;
        if (this.due) this.draw();
      });
    for (const kind of ["pointerup", "pointercancel"]) addEventListener(kind, release, true);
  }

  draw() {
    this.due = this.held;
    if (this.held) return;
    const { element } = this;
    const was = element.contains(document.activeElement) && document.activeElement;
    const alike = () => [...element.querySelectorAll(CONTROLS)].filter((each) => nameOf(each) === nameOf(was));
    const place = was && alike().indexOf(was);
    const open = new Map([...element.querySelectorAll("details")].map((each) => [each.firstChild.textContent, each.open]));
    const typed = was && was.sent !== undefined && was.value !== was.sent ? was.value : null;
    // Or the field would take its removal for the end of the typing.
    if (was) was.onblur = was.onchange = null;
    const { scrollTop } = element;
    element.replaceChildren(...some(this.contents()));
    for (const each of element.querySelectorAll("details")) each.open = open.get(each.firstChild.textContent) ?? each.open;
    element.scrollTop = scrollTop;
    const now = was && alike()[place];
    // What had the focus may have gone, and whoever is at the keyboard needs somewhere to go on from.
    if (was && !now) element.querySelector("select, button")?.focus({ preventScroll: true });
    if (!now) return;
    now.focus({ preventScroll: true });
    if (typed !== null) now.value = typed;
    if (typeof was.selectionStart === "number") now.setSelectionRange(was.selectionStart, was.selectionEnd);
  }
}
