// The People tab: the sides, the ready types, and parties and sheets to bring in.

import { html, tokenIcon } from "../map.js";
import { ask, problemsOf } from "../requests.js";
import { button, closeDialogs, complain, dialog, form, labelled, problemsIn, select, some } from "../widgets.js";
import { counted } from "../words.js";
import { TYPE } from "./canvas.js";
import { asCount, askName, heading, note, row, small } from "./fields.js";
import { personForm } from "./person.js";

export function peopleForm(builder) {
  const person = builder.chosen && builder.find(builder.chosen);
  if (person) return personForm(builder, person);
  const { sides, side } = builder;
  const addSide = async (name) => {
    const problems = await builder.attempt({ do: "side", name });
    if (!problems.length) addTo(builder, name);
    return problems;
  };
  const sheet = html("input", { type: "file", hidden: true, accept: ".csv,.tsv,.xlsx,.xls,.ods,.yaml,.yml", onchange: () => importRoster(builder, sheet.files[0]) });
  const targets = sides.map(({ name, look }) => Object.assign(button([tokenIcon(look, ""), name], () => addTo(builder, name)), { ariaPressed: name === side, ariaLabel: `Add to ${name}` }));
  return some(
    heading("Add people to"),
    html("div", { className: "chips targets" }, ...targets, button("New side…", () => askName("A new side", "Name", "", "Add it", addSide))),
    side && [
      html("div", { className: "chips" }, ...Object.entries(builder.screen.words.types).map(([type, about]) => typeButton(builder, type, about))),
      note("Click one, or drag it on to the map. Their figures are our estimates, and you can change them."),
      row(button("A party that I kept…", () => chooseParty(builder)), button("From a spreadsheet…", () => sheet.click()), sheet),
    ],
    sides.map((each) => sideList(builder, each)),
  );
}

function addTo(builder, side) {
  builder.side = side;
  builder.redraw();
}

function typeButton(builder, type, about) {
  const made = button(`+ ${type}`, () => builder.edit({ do: "add", side: builder.side, type }), "type");
  return Object.assign(made, { title: about, draggable: true, ondragstart: (event) => event.dataTransfer.setData(TYPE, type) });
}

function sideList(builder, side) {
  const member = ({ name, keys }) => {
    const { mark = "" } = builder.screen.tokens.find((token) => token.member === name) ?? {};
    const size = keys.count?.value ?? (keys.count ? null : 1);
    const facts = some(keys.readiness && `Readiness ${keys.readiness.text}`, keys.weapons?.value?.join(", ") ?? keys.weapons?.text ?? "unarmed", keys.doctrine?.text);
    const trouble = builder.problemsAbout("member", name).length && " ⚠";
    const words = html("span", {}, html("b", {}, ...some(name, size !== 1 && ` × ${keys.count.text}`, trouble)), html("small", {}, facts.join(" · ")));
    const resize = (by) => () => builder.put([["sides", side.name, "members", name, "count"], () => asCount((builder.find({ kind: "member", name }).keys.count?.value ?? 1) + by)]);
    const fewer = size === 1 ? () => builder.edit({ do: "remove", kind: "member", name }) : resize(-1);
    const steps = typeof size === "number" ? [small("−", `One fewer ${name}`, fewer), small("+", `One more ${name}`, resize(1))] : [];
    return html("li", {}, button([tokenIcon(side.look, mark.replace(/\d+$/, "")), words], () => builder.choose("member", name), "member"), ...steps);
  };
  const title = html("h2", {}, ...some(side.name, side.members.length && builder.problemsAbout("side", side.name).length && " ⚠"));
  title.style.color = side.look.colour;
  const whole = Object.assign(button("Orders and more…", () => builder.choose("side", side.name), "plain last"), { ariaLabel: `Orders and more for ${side.name}` });
  const list = side.members.length ? html("ul", {}, ...side.members.map(member)) : note("Nobody yet.");
  return html("div", { className: "roll" }, row(title, whole), list);
}

const namesIn = ({ members }) => Object.entries(members).map(([name, member]) => (member?.count ? `${name} × ${member.count}` : name));

function offerRoster(builder, title, roster) {
  const sides = Object.entries(roster.sides);
  const people = sides.map(([name, side]) => html("p", {}, ...some(sides.length > 1 && html("b", {}, `${name}: `), namesIn(side).join(", "))));
  const to = sides.length === 1 && labelled("They join", select("side", builder.sides.map(({ name }) => name), builder.side));
  form(title, some(people, to), "Add them", (data) => builder.attempt({ do: "bring", side: data.get("side") ?? "party", roster }));
}

export async function importRoster(builder, file) {
  try {
    offerRoster(builder, file.name, await ask("/api/upload/roster", { name: file.name }, file));
  } catch (error) {
    const how = note("A sheet has a row of headings, such as Name, Readiness, Weapons, Armour and Skills, and then a row for each person.");
    dialog("That could not be read", [html("div", { className: "problems" }, ...problemsIn(problemsOf(error))), how]);
  }
  builder.redraw();
}

async function chooseParty(builder) {
  const { parties } = await ask("/api/parties").catch((error) => complain(problemsOf(error)) ?? { parties: [] });
  const item = ({ name, roster, problems }) => {
    if (problems) return note(`${name}: ${problems[0]}`);
    const names = Object.values(roster.sides).flatMap(namesIn);
    return button([html("span", {}, name), html("small", {}, counted(names.length, "name"))], () => offerRoster(builder, name, roster), "choice");
  };
  const none = [note("You have kept none yet. Under a side’s “Orders and more”, choose “Keep as a party”."), button("Close", closeDialogs)];
  dialog("Your parties", parties.length ? parties.map(item) : none);
}
