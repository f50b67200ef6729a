// The first page: games to carry on, and scenarios to begin.

import { html } from "./map.js";
import { address, ask, Refusal } from "./requests.js";
import { seatFields, seatsFrom } from "./seats.js";
import { button, complain, dialog, form, labelled, part, problemsIn, select, some } from "./widgets.js";
import { counted } from "./words.js";

const gameAddress = (id) => address(`/game/${encodeURIComponent(id)}`);

function problemsOf(error) {
  if (error instanceof Refusal) return error.problems;
  throw error;
}

async function offer(id, variant = "base", seats = null, variants = null) {
  let about;
  try {
    about = await ask("/api/scenario", { id, variant });
  } catch (error) {
    dialog("This scenario cannot be played yet", html("div", { className: "problems" }, ...problemsIn(problemsOf(error))));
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

function card({ id, name, title, description, problems }) {
  const picture = html("img", { alt: "", loading: "lazy", src: address("/api/scenario/map", { id }) });
  const words = [html("b", {}, title), html("span", {}, description), html("small", {}, name)];
  const parts = problems ? [html("b", {}, name), html("span", {}, problems[0])] : [picture, ...words];
  return html("li", { className: problems ? "broken" : "" }, button(parts, () => offer(id)));
}

function saved({ id, title, round, outcome, saved: seconds, problems }) {
  const when = new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const state = outcome ? (outcome === "draw" ? "Over: a draw" : `Over: won by ${outcome}`) : round ? `In round ${round}` : "Just begun";
  const parts = [html("b", {}, title), html("span", {}, problems?.[0] ?? state), html("small", {}, `${id} · ${when}`)];
  return html("li", { className: outcome ? "over" : "" }, html("a", { href: gameAddress(id) }, ...parts));
}

async function show() {
  const { folder, scenarios, games } = await ask("/api/scenarios");
  const own = scenarios.filter(({ id }) => id.startsWith("folder/")).sort((a, b) => !!a.problems - !!b.problems);
  part("#games").hidden = !games.length;
  part("#games ul").replaceChildren(...games.map(saved));
  part("#own .note").textContent = own.length ? folder : `Scenarios that you put in ${folder} will show here.`;
  part("#own ul").replaceChildren(...own.map(card));
  part("#bundled ul").replaceChildren(...scenarios.filter((each) => !own.includes(each)).map(card));
  if (!own.length) part("main").append(part("#own"));
  const wanted = new URLSearchParams(location.search).get("open");
  history.replaceState(null, "", address("/"));
  if (wanted) await offer(wanted);
}

addEventListener("pageshow", () => show().catch((error) => complain(problemsOf(error))));
