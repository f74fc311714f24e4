// A small line chart of the last minute.

const WIDTH = 240;
const HEIGHT = 78;
const TOP = 16;
const BOTTOM = HEIGHT - 16;

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// The least of 1, 2 or 5 times a power of ten that holds the value.
function ceiling(value) {
  const power = 10 ** Math.floor(Math.log10(value || 1));
  return [1, 2, 5, 10].map((step) => step * power).find((top) => top >= value);
}

// Each line has a value a second, the newest last; null leaves a gap.
export function chart(lines, span, format, label) {
  const top = ceiling(Math.max(0, ...lines.flat()));
  const trace = (values) =>
    values.map((value, at) => {
      if (value === null) return "";
      const x = (WIDTH * (span - values.length + at)) / (span - 1);
      const point = `${x.toFixed(1)} ${(BOTTOM - ((BOTTOM - TOP) * value) / top).toFixed(1)}`;
      return (values[at - 1] ?? null) === null ? `M${point}h0` : `L${point}`;
    });
  return shape(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    shape("path", { class: "grid", d: `M0 ${TOP}H${WIDTH}M0 ${BOTTOM}H${WIDTH}` }),
    shape("text", { x: 0, y: TOP - 4 }, format(top)),
    shape("text", { x: 0, y: HEIGHT - 2 }, `${span} s ago`),
    shape("text", { x: WIDTH, y: HEIGHT - 2, "text-anchor": "end" }, "now"),
    ...lines.map((values, n) => shape("path", { class: `line line-${n}`, d: trace(values).join("") })),
  );
}
