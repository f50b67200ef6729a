// Taking one side of a finished game on to its next fight.

import { html } from "./map.js";
import { offer } from "./offer.js";
import { ask, problemsOf } from "./requests.js";
import { complain, form, labelled, number, select, ticked } from "./widgets.js";

const fighting = (cast) => cast.filter(({ fights }) => fights);

export async function nextFight(game) {
  let scenarios;
  try {
    scenarios = (await ask("/api/scenarios")).scenarios.filter(({ problems }) => !problems);
  } catch (error) {
    return complain(problemsOf(error));
  }
  const sides = fighting(game.screen.cast);
  const played = sides.find(({ people }) => people.some((who) => game.screen.table.includes(who)));
  const side = select("side", sides.map((each) => each.side), played?.side);
  const choices = scenarios.map(({ id, title, name }) => [id, id.startsWith("folder/") ? `${title} (${name})` : title]);
  const scenario = Object.assign(select("scenario", [["", "Choose a scenario…"], ...choices]), { required: true });
  const into = Object.assign(select("into", []), { required: true });
  const listSides = async () => {
    const id = scenario.value;
    into.replaceChildren();
    try {
      const names = id ? fighting((await ask("/api/scenario", { id })).cast).map((each) => each.side) : [];
      if (id !== scenario.value) return;
      into.replaceChildren(...select("", names).children);
      into.value = names.includes(side.value) ? side.value : names[0];
    } catch (error) {
      into.form.querySelector(".problems").textContent = problemsOf(error)[0];
    }
  };
  side.onchange = scenario.onchange = listSides;
  const fields = [
    labelled("Who goes on", side),
    labelled("To", scenario),
    labelled("As the side", into),
    labelled("Days between", number("days", 0, 0, 10000, { required: true })),
    ticked("They are resupplied", { name: "resupply" }),
    ticked("That side keeps its own people too", { name: "beside" }),
    html("p", { className: "note" }, "They bring their wounds, kit and experience. It is saved as a new scenario, which you can edit."),
  ];
  form("On to the next fight", fields, "Take them there", async (data) => {
    const request = { side: side.value, scenario: scenario.value, into: into.value, days: Number(data.get("days")), resupply: data.has("resupply"), beside: data.has("beside") };
    try {
      const { id } = await ask(`${game.path}/sequel`, {}, request);
      const { cast } = await ask("/api/scenario", { id }).catch(() => ({ cast: [] }));
      const table = cast.find((each) => each.side === request.into)?.people ?? [];
      setTimeout(() => offer(id, "base", { table, dice: game.screen.dice }));
      return [];
    } catch (error) {
      return problemsOf(error);
    }
  });
}
