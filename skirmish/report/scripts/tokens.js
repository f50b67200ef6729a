// A person's token. Its shape tells their side and its marks tell their state, so nothing rests on colour.

function svg(name, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

function html(name, properties = {}, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

// As `replaceChildren`, but what has not changed stays, and so is not laid out and painted again.
function refill(parent, nodes) {
  const old = [...parent.children];
  for (const node of nodes) {
    const same = old.findIndex((each) => each.isEqualNode(node));
    if (same < 0) parent.insertBefore(node, old[0] ?? null);
    else for (const passed of old.splice(0, same + 1).slice(0, -1)) passed.remove();
  }
  for (const each of old) each.remove();
}

function star(points, outer, inner) {
  const corners = Array.from({ length: points * 2 }, (_, n) => {
    const [reach, angle] = [n % 2 ? inner : outer, (Math.PI * n) / points];
    return `${(reach * Math.sin(angle)).toFixed(1)} ${(-reach * Math.cos(angle)).toFixed(1)}`;
  });
  return `M${corners.join("L")}z`;
}

const SMALLEST_LETTERED = 7.5;

// `state.lastSeen` makes it a reminder of where someone was.
function tokenParts(look, mark, state, radius) {
  const down = state.presence === "down";
  const hollow = state.hidden || state.lastSeen || state.presence !== "in action";
  const size = down ? radius * 0.8 : radius;
  const shape = (style) => svg("path", { d: look.shape, transform: `scale(${size})`, class: "shape", ...style });
  const parts = [];
  if (state.suppressed && !state.lastSeen) {
    parts.push(svg("path", { d: star(10, radius * 1.3 + 2.5, radius * 1.08), class: "suppressed" }));
  }
  const dashes = state.lastSeen ? "1.5 2.5" : state.hidden ? "3.5 2" : "none";
  parts.push(
    hollow
      ? shape({ fill: "#fff", "fill-opacity": 0.85, stroke: look.colour, "stroke-dasharray": dashes })
      : shape({ fill: look.colour, stroke: "#fff" }),
  );
  if (down && !state.lastSeen) {
    const arm = size * 0.62;
    const strokes = `M${-arm} ${arm}L${arm} ${-arm}` + (state.status === "KIA" ? `M${-arm} ${-arm}L${arm} ${arm}` : "");
    return [...parts, svg("path", { d: strokes, class: "fallen", "stroke-width": Math.min(2, radius / 5) })];
  }
  const letters = state.lastSeen ? "?" : mark;
  if (radius >= SMALLEST_LETTERED || state.lastSeen) {
    const points = radius * [1.1, 1.1, 0.98, 0.78, 0.62][Math.min(4, letters.length)];
    parts.push(svg("text", { y: points * 0.35, "font-size": points, fill: hollow ? look.colour : "#fff" }, letters));
  }
  if (state.lastSeen) return parts;
  const badge = (x, ...marks) =>
    svg("g", { transform: `translate(${x} ${-radius * 0.85}) scale(${Math.max(2.8, radius * 0.42)})` }, ...marks);
  if (state.status !== "unhurt") {
    const cross = svg("path", { d: "M-.6 0H.6M0-.6V.6", class: "cross" });
    parts.push(badge(radius * 0.85, svg("circle", { r: 1, class: "badge" }), cross));
  }
  if (state.presence === "surrendered") {
    parts.push(badge(-radius * 0.8, svg("path", { d: "M0 1.4V-1.8H-2V-.3H0", class: "badge" })));
  } else if (state.presence !== "in action") {
    parts.push(badge(-radius * 0.8, svg("path", { d: "M.6-1V1L-1.2 0z", class: "badge" })));
  } else if (state.unaware) {
    const sign = state.unaware === "asleep" ? "M-.45-.45H.45L-.45 .45H.45" : "M-.55 0H.55";
    parts.push(badge(-radius * 0.85, svg("circle", { r: 1, class: "badge" }), svg("path", { d: sign, class: "lulled" })));
  }
  return parts;
}

const UNHURT = { presence: "in action", status: "unhurt" };

function tokenIcon(look, mark, state) {
  const parts = tokenParts(look, mark, { ...UNHURT, ...state }, 10.5);
  return svg("svg", { viewBox: "-17 -17 34 34", class: "token icon", "aria-hidden": "true" }, ...parts);
}

// Those who share a spot stand in rings round it, and then any that overlap are eased apart.
function spread(points, radius) {
  const gap = radius * 2.45;
  const crowds = new Map();
  for (const point of points) {
    const key = `${point.x} ${point.y}`;
    crowds.set(key, [...(crowds.get(key) ?? []), point]);
  }
  for (const crowd of crowds.values()) {
    const middle = crowd.length > 5 || crowd.length === 1 ? 1 : 0;
    let waiting = crowd.slice(middle);
    for (let ring = 1; waiting.length; ring++) {
      const here = waiting.slice(0, 6 * ring);
      const reach = middle ? gap * ring : gap / 2 / Math.sin(Math.PI / here.length);
      here.forEach((point, n) => {
        point.x -= reach * Math.cos((2 * Math.PI * n) / here.length);
        point.y -= reach * Math.sin((2 * Math.PI * n) / here.length);
      });
      waiting = waiting.slice(here.length);
    }
  }
  const passes = points.length > 250 ? 0 : 12;
  for (let pass = 0; pass < passes; pass++) {
    points.forEach((one, n) => {
      for (const other of points.slice(n + 1)) {
        const [across, down] = [other.x - one.x || 0.01, other.y - one.y];
        const apart = Math.hypot(across, down);
        const push = Math.max(0, radius * 2.15 - apart) / apart / 2;
        [one.x, one.y] = [one.x - across * push, one.y - down * push];
        [other.x, other.y] = [other.x + across * push, other.y + down * push];
      }
    });
  }
}
