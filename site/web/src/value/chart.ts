// Printed columns as lines or bars. Places are in percent, so text keeps its size at any width.
import { element, svgElement } from "../lib/dom";
import { lang } from "../lib/page";
import { type Chart, rangeOf, ticksOf } from "../model/columns";
import { t } from "./words";

const mostBars = 40;
const mostDots = 40;
/** As many as value.css has colours and dashes for. */
const mostSeries = 5;

type Scale = (value: number) => number;

function scaleOf(low: number, high: number): Scale {
  return (value) => (100 * (value - low)) / (high - low || 1);
}

function tickText(value: number): string {
  const notation = Math.abs(value) >= 1e6 ? "compact" : "standard";
  return value.toLocaleString(lang, { notation, maximumSignificantDigits: 6 });
}

function drawLines({ name, labels, series }: Chart, xs: number[]): SVGElement {
  const ticks = ticksOf(...rangeOf([0, ...series.flatMap(({ values }) => values)]));
  const up = scaleOf(...rangeOf(ticks));
  const [left, right] = rangeOf(xs);
  const across = scaleOf(left, right);
  const plot = svgElement("svg", { class: "chart-plot", "aria-hidden": "true" });
  for (const tick of ticks) {
    const y = `${100 - up(tick)}%`;
    plot.append(
      svgElement("line", { class: tick === 0 ? "chart-axis" : "chart-rule", x2: "100%", y1: y, y2: y }),
      svgElement("text", { x: -8, y, dy: "0.35em", "text-anchor": "end" }, tickText(tick)),
    );
  }
  const round = ticksOf(left, right).filter((tick) => tick >= left && tick <= right);
  const whole = xs.every(Number.isInteger) ? round.filter(Number.isInteger) : round;
  for (const tick of whole.length > 1 ? whole : [left, right]) {
    const place = { x: `${across(tick)}%`, y: "100%", dy: "1.4em", "text-anchor": "middle" };
    plot.append(svgElement("text", place, tickText(tick)));
  }
  plot.append(svgElement("text", { x: "50%", y: "100%", dy: "2.9em", "text-anchor": "middle" }, name));
  series.forEach(({ name, values, texts }, n) => {
    const points = values.map((value, i) => [across(xs[i] ?? 0), 100 - up(value)]);
    const line = svgElement("polyline", { points: points.join(" ") });
    const dots = (points.length > mostDots ? [] : points).map(([x, y], i) =>
      svgElement(
        "circle",
        { cx: `${x}%`, cy: `${y}%`, r: 3 },
        svgElement("title", {}, `${labels[i]}, ${name}: ${texts[i]}`),
      ),
    );
    const stretched = svgElement("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, line);
    plot.append(svgElement("g", { "data-series": n }, stretched, ...dots));
  });
  return plot;
}

function drawBars({ labels, series }: Chart): HTMLElement {
  const across = scaleOf(...rangeOf([0, ...series.flatMap(({ values }) => values.slice(0, mostBars))]));
  const rows = labels.slice(0, mostBars).flatMap((label, i) =>
    series.flatMap(({ values, texts }, n) => {
      const [from, to] = rangeOf([across(0), across(values[i] ?? 0)]);
      const bar = svgElement("rect", { x: `${from}%`, width: `${to - from}%`, height: "100%" });
      return [
        element("span", {}, n === 0 ? label : ""),
        svgElement("svg", { "data-series": n, ...(n === 0 && { class: "chart-first" }) }, bar),
        element("span", { class: "number" }, texts[i] ?? ""),
      ];
    }),
  );
  return element("div", { class: "chart-bars" }, ...rows);
}

export function drawChart(whole: Chart): HTMLElement[] {
  const chart = { ...whole, series: whole.series.slice(0, mostSeries) };
  const { name, labels, xs, series } = chart;
  const keys = series.map(({ name }, n) => {
    const sample = xs
      ? svgElement("polyline", { points: "0,5 24,5" })
      : svgElement("rect", { width: 24, height: 10 });
    return element("span", {}, svgElement("svg", { "data-series": n, width: 24, height: 10 }, sample), name);
  });
  const label = t("chartOf", { x: name, y: series.map((each) => each.name).join(", ") });
  const figure = element(
    "div",
    { class: "chart", role: "img", "aria-label": label },
    element("div", { class: "chart-legend" }, ...keys),
    xs ? element("div", { class: "chart-frame" }, drawLines(chart, xs)) : drawBars(chart),
  );
  const cut = [
    ...(!xs && labels.length > mostBars ? [t("someRows", { shown: mostBars, all: labels.length })] : []),
    ...(whole.series.length > mostSeries
      ? [t("someColumns", { shown: mostSeries, all: whole.series.length })]
      : []),
  ];
  return cut.length > 0 ? [figure, element("p", { class: "value-note" }, cut.join(" · "))] : [figure];
}
