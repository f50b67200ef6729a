// The first page: games to carry on, and scenarios to begin, change or build.

import { chooseMap, takeDrops } from "./builder/new-map.js";
import { html } from "./map.js";
import { gameAddress, offer } from "./offer.js";
import { address, ask, problemsOf } from "./requests.js";
import { button, complain, part } from "./widgets.js";

const build = (id) => location.assign(address("/build", { id }));
const edit = async (id) => build(id.startsWith("folder/") ? id : (await ask("/api/drafts/copy", { id }, {})).id);
const start = async (ground, title) => build((await ask("/api/drafts", {}, { ...ground, title })).id);

function card({ id, name, title, description, problems }) {
  const picture = html("img", { alt: "", loading: "lazy", src: address("/api/scenario/map", { id }) });
  const words = [html("b", {}, title), html("span", {}, description), html("small", {}, name)];
  const parts = problems ? [html("b", {}, name), html("span", {}, problems[0])] : [picture, ...words];
  const change = () => edit(id).catch((error) => complain(problemsOf(error)));
  const editing = button(id.startsWith("folder/") ? "Edit" : "Edit a copy", change, "edit");
  editing.ariaLabel = `${editing.textContent}: ${title ?? name}`;
  return html("li", { className: problems ? "broken" : "" }, button(parts, problems ? change : () => offer(id), "play"), editing);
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

part("#new").onclick = () => chooseMap("", start);
takeDrops((file) => chooseMap("", start, file));
addEventListener("pageshow", () => show().catch((error) => complain(problemsOf(error))));
