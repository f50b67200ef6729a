// Choosing the ground: a map from a virtual tabletop, a plain picture, a blank grid, or named positions.

import { html } from "../map.js";
import { ask, problemsOf } from "../requests.js";
import { form, labelled, number, select, some, ticked } from "../widgets.js";

const PICTURE = /\.(png|jpe?g|webp)$/i;
const EXPORT = /\.(dd2vtt|df2vtt|uvtt)$/i;
export const SCALES = ["1 m", "5 ft", "2 m", "10 ft", "5 m", "10 m"];

export const isMap = ({ name }) => PICTURE.test(name) || EXPORT.test(name);

export function takeDrops(take) {
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    take(file);
  });
}

async function sizeOf(picture, across) {
  const { width, height } = await createImageBitmap(picture).catch(() => ({ width: 1, height: 1 }));
  return [across, Math.max(1, (across * height) / width)];
}

// With no `id` it is for a new scenario. `use` is given the ground and any title, and may return problems.
export function chooseMap(id, use, dropped = null) {
  const file = html("input", { type: "file", name: "file", ariaLabel: "The map’s file", accept: ".dd2vtt,.df2vtt,.uvtt,.png,.jpg,.jpeg,.webp" });
  const title = html("input", { name: "title", placeholder: "A new fight", maxLength: 120, autocomplete: "off" });
  const kind = (value, words, about) => ticked([html("b", {}, words), html("small", {}, about)], { type: "radio", name: "kind", value, checked: value === "file" });
  const across = labelled("Squares across", number("across", 30, 2, 500));
  const down = labelled("Squares down", number("down", 20, 2, 500));
  const scale = labelled("A square is", select("scale", SCALES, "5 ft"));
  const kinds = html(
    "fieldset",
    { className: "kinds" },
    kind("file", "My own map", "A Universal VTT file (.dd2vtt or .uvtt), or a plain picture to trace walls on"),
    file,
    kind("grid", "A blank grid", "Paint walls, doors and cover on squares"),
    kind("positions", "Named positions", "A few places, with paths between them. Suits open country."),
  );
  const submit = async (data) => {
    const [chosen, [given], wide] = [data.get("kind"), file.files, Number(data.get("across"))];
    const ground = chosen === "positions" ? {} : { scale: data.get("scale") };
    if (chosen === "file" && !given) return ["Choose a file, or another kind of map."];
    try {
      if (chosen === "file") Object.assign(ground, await ask("/api/upload/map", { id, name: given.name }, given));
      if (chosen === "file" && PICTURE.test(given.name)) ground.size = await sizeOf(given, wide);
      if (chosen === "grid") ground.size = [wide, Number(data.get("down"))];
      return (await use(ground, title.value || (chosen === "file" ? given.name.replace(/\.\w+$/, "") : ""))) ?? [];
    } catch (error) {
      return problemsOf(error);
    }
  };
  const warning = id && html("p", { className: "note" }, "The old map goes, with its places. Undo brings it back.");
  const fields = some(!id && labelled("Name", title), kinds, across, down, scale, warning);
  const made = form(id ? "Another map" : "A new fight", fields, id ? "Use this map" : "Start building", submit);
  const agree = () => {
    const chosen = new FormData(file.form).get("kind");
    across.hidden = chosen !== "grid" && !(chosen === "file" && PICTURE.test(file.files[0]?.name ?? ""));
    down.hidden = chosen !== "grid";
    scale.hidden = chosen === "positions";
  };
  file.onchange = () => {
    kinds.querySelector("[value=file]").checked = true;
  };
  if (dropped) {
    const transfer = new DataTransfer();
    transfer.items.add(dropped);
    file.files = transfer.files;
  }
  made.addEventListener("change", agree);
  agree();
}
