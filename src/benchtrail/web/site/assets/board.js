"use strict";

const panel = document.getElementById("weights");
const { axes, presets, rows, views } = JSON.parse(panel.dataset.weighing);
const sliders = [...panel.querySelectorAll("input")];
const sum = (values) => values.reduce((total, value) => total + value, 0);
const same = (ours, theirs) => ours.every((share, at) => Math.abs(share - theirs[at]) < 1e-12);
const sharesOf = (values) => values.map((value) => value / sum(values));
const alone = (axis) => axes.map((_, at) => Number(at === axis));

// Kept apart from the sliders, whose whole steps would round a preset's weights.
let weights;

function choose(chosen) {
  const top = Math.max(...chosen);
  weights = top >= 10 && top <= 100 ? [...chosen] : chosen.map((weight) => (50 * weight) / top);
  sliders.forEach((slider, at) => (slider.value = weights[at]));
  show();
}

function placesByScore(shares) {
  const scores = rows.map((row) => Number(sum(row.means.map((mean, at) => mean * shares[at])).toFixed(6)));
  const ranked = scores.filter((_, at) => rows[at].ranked);
  return scores.map((score, at) => {
    const tied = ranked.filter((other) => other === score).length > 1;
    const place = `${tied ? "=" : ""}${1 + ranked.filter((other) => other > score).length}`;
    return { score, rank: rows[at].ranked ? place : "–" };
  });
}

function show() {
  const weightless = sum(weights) === 0;
  const shares = weightless ? weights : sharesOf(weights);
  const view = views.find((known) => same(known.shares, shares));
  const places = view?.places ?? (weightless ? rows.map(() => ({ rank: "–" })) : placesByScore(shares));
  places.forEach(showPlace);
  sortRows(places);
  showControls(shares);
  document.getElementById("rank-heading").textContent = view ? "Rank" : "Order";
  document.getElementById("flags").textContent = `--weights ${axes.map((axis, at) => `${axis}=${weights[at]}`)}`;
  const shown = {
    withheld: !view && !weightless,
    weightless,
    "slice-scores": view === views[0],
    "slices-withheld": view !== views[0],
  };
  for (const [id, visible] of Object.entries(shown)) document.getElementById(id)?.toggleAttribute("hidden", !visible);
}

function showPlace(place, at) {
  const row = document.querySelector(`#ranking [data-row="${at}"]`);
  const score = place.score === undefined ? "–" : points(place.score);
  row.querySelector(".rank").textContent = place.rank;
  row.querySelector(".score").textContent = score;
  row.querySelector(".interval").textContent = place.interval ?? "interval withheld";
  position(row.querySelector(".range"), { x1: place.low, x2: place.high });
  position(row.querySelector("circle"), { cx: place.score });
  const point = document.querySelector(`[data-point="${at}"]`);
  if (!point) return;
  position(point.querySelector(".range"), { y1: 100 - place.low, y2: 100 - place.high });
  position(point.querySelector("circle"), { cy: 100 - place.score });
  position(point.querySelector("text"), { y: 100 - place.score });
  document.querySelector(`[data-legend="${at}"] .score`).textContent = score;
}

// A mark with no value is not drawn.
function position(mark, percents) {
  for (const [name, percent] of Object.entries(percents)) {
    const known = Number.isFinite(percent);
    mark.setAttribute(name, known ? `${percent}%` : 0);
    mark.toggleAttribute("hidden", !known);
  }
}

function sortRows(places) {
  const order = rows.map((_, at) => at);
  order.sort((a, b) => rows[b].ranked - rows[a].ranked || places[b].score - places[a].score || a - b);
  for (const body of document.querySelectorAll("[data-sorted]")) {
    body.append(...order.map((at) => body.querySelector(`[data-row="${at}"]`)));
  }
}

function showControls(shares) {
  sliders.forEach((slider, at) => {
    const text = `${points(100 * shares[at])}%`;
    slider.parentElement.querySelector(".share").textContent = text;
    slider.setAttribute("aria-valuetext", `${text} of the overall score`);
  });
  for (const [button, chosen] of buttons) button.setAttribute("aria-pressed", same(sharesOf(chosen), shares));
}

const buttons = [...document.querySelectorAll("[data-preset], [data-axis]")].map((button) => [
  button,
  "preset" in button.dataset ? presets[button.dataset.preset] : alone(Number(button.dataset.axis)),
]);
for (const [button, chosen] of buttons) {
  button.disabled = false;
  button.addEventListener("click", () => choose(chosen));
}
sliders.forEach((slider, at) => {
  slider.disabled = false;
  slider.addEventListener("input", () => {
    weights[at] = slider.valueAsNumber;
    show();
  });
});
choose(presets[0]);
