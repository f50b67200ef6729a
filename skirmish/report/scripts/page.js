// Starts the viewers, and looks after what belongs to the whole page.

const report = JSON.parse(document.getElementById("fights").textContent);

// Each fight has the referee's view and one for each camp. Only the one that is showing is in the page.
const fights = [...document.querySelectorAll(".retellings")].map((holder, n) => {
  const articles = [...holder.children].map((child) => (child.content ?? holder).firstElementChild);
  const viewers = [new Viewer(articles[0], report, report.fights[n][0])];
  const fight = { holder, viewer: viewers[0] };
  holder.addEventListener("click", (event) => {
    const view = event.target.closest("[data-view]")?.dataset.view;
    const before = fight.viewer;
    if (!view || before.root === articles[view]) return;
    before.setPlaying(false);
    before.root.replaceWith(articles[view]);
    fight.viewer = viewers[view] ??= new Viewer(articles[view], report, report.fights[n][view]);
    fight.viewer.takeOver(before);
    if (event.detail) fight.viewer.takeKeys();
    else fight.viewer.root.querySelector(`[data-view="${view}"]`).focus();
  });
  return fight;
});

function openFight(number) {
  fights.forEach(({ holder, viewer }, n) => {
    holder.hidden = n !== number;
    viewer.setPlaying(false);
    document.querySelector(`[data-fight="${n}"]`)?.setAttribute("aria-pressed", n === number);
  });
}

document.querySelector(".fights")?.addEventListener("click", (event) => {
  const number = event.target.closest("[data-fight]")?.dataset.fight;
  if (!number) return;
  openFight(Number(number));
  if (event.detail) fights[number].viewer.takeKeys();
});
openFight(0);

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const inView = ({ holder }) => {
    const { top, bottom } = holder.querySelector(".viewer").getBoundingClientRect();
    return !holder.hidden && (holder.contains(event.target) || (top < innerHeight * 0.7 && bottom > innerHeight * 0.3));
  };
  fights.find(inView)?.viewer.press(event);
});

for (const image of document.querySelectorAll("image[data-same-picture]")) {
  image.setAttribute("href", document.querySelector("image[href]").getAttribute("href"));
}

async function saveChart(figure, form) {
  const chart = figure.querySelector("svg");
  const text = new XMLSerializer().serializeToString(chart);
  let file = new Blob([text], { type: "image/svg+xml" });
  if (form === "png") {
    const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
    await image.decode();
    const { width, height } = chart.viewBox.baseVal;
    const canvas = html("canvas", { width: width * 3, height: height * 3 });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    file = await new Promise((done) => canvas.toBlob(done));
  }
  html("a", { href: URL.createObjectURL(file), download: `${figure.dataset.chart}.${form}` }).click();
}

for (const button of document.querySelectorAll("[data-save]")) {
  button.addEventListener("click", () => saveChart(button.closest("figure"), button.dataset.save));
}

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details.printed:not([open])")];
  for (const details of folded) details.open = true;
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
});
