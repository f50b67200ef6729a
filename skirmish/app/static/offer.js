// Beginning a game of a scenario: who is at the table, and from where.

import { html } from "./map.js";
import { address, ask, problemsOf } from "./requests.js";
import { seatFields, seatsFrom } from "./seats.js";
import { dialog, form, labelled, problemsIn, select, some } from "./widgets.js";
import { counted } from "./words.js";

export const gameAddress = (id) => address(`/game/${encodeURIComponent(id)}`);

export async function offer(id, variant = "base", seats = null, variants = null) {
  let about;
  try {
    about = await ask("/api/scenario", { id, variant });
  } catch (error) {
    const mend = id.startsWith("folder/") && html("a", { href: address("/build", { id }), className: "button primary" }, "Open it in the builder");
    const problems = html("div", { className: "problems" }, ...problemsIn(problemsOf(error)));
    dialog("This scenario cannot be played yet", [problems, html("div", { className: "buttons" }, ...some(mend))]);
    return;
  }
  const names = variants ?? about.variants;
  const choice = select("variant", [["base", "as written"], ...names], variant);
  choice.onchange = () => offer(id, choice.value, seatsFrom(new FormData(choice.form)), names);
  const starts = [["", "at the beginning"], ["script", `where its script ends, after ${counted(about.steps, "step")}`]];
  const { table, dice } = seats ?? { table: about.cast.find((side) => side.fights)?.people ?? [], dice: "table" };
  const warnings = html("details", {}, html("summary", {}, `${counted(about.warnings.length, "thing")} to check`), ...problemsIn(about.warnings));
  const fields = some(
    about.description && html("p", {}, about.description),
    about.warnings.length && warnings,
    names.length && labelled("Variant", choice),
    about.steps && labelled("Start", select("start", starts)),
    seatFields(about.cast, about.looks, table, dice),
  );
  const made = form(about.title, fields, "Begin the fight", async (data) => {
    const request = { scenario: id, variant, from_script: !!data.get("start"), ...seatsFrom(data) };
    try {
      location.assign(gameAddress((await ask("/api/games", {}, request)).id));
      return [];
    } catch (error) {
      return problemsOf(error);
    }
  }, "wide");
  (seats ? choice : made.querySelector(".primary")).focus({ preventScroll: true });
}
