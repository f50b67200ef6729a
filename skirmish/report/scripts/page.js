// Starts the viewers, and looks after what belongs to the whole page.

const report = JSON.parse(document.getElementById("fights").textContent);
const articles = [...document.querySelectorAll(".fight")];
const viewers = articles.map((article, n) => new Viewer(article, report, report.fights[n]));

function openFight(number) {
  articles.forEach((article, n) => {
    article.hidden = n !== number;
    viewers[n].setPlaying(false);
  });
}

document.querySelector(".fights")?.addEventListener("change", (event) => openFight(Number(event.target.value)));
openFight(0);

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select, [type=radio], .scrolls")) return;
  const inView = ({ root }) => {
    const { top, bottom } = root.querySelector(".viewer").getBoundingClientRect();
    return !root.hidden && (root.contains(event.target) || (top < innerHeight * 0.7 && bottom > innerHeight * 0.3));
  };
  viewers.find(inView)?.press(event);
});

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
