// Build the page from nodes. Strings become text nodes, so a post is never read as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// A post with each edit drawn by `draw`. Offsets count code points, and strings UTF-16 units.
export function withEdits({ text, edits }, draw) {
  const points = Array.from(text);
  const parts = [];
  let done = 0;
  for (const edit of edits) {
    parts.push(points.slice(done, edit.start).join(""), draw(edit));
    done = edit.end;
  }
  return [...parts, points.slice(done).join("")];
}

export const change = (original, replacement) =>
  element("span", { className: "change" }, element("del", {}, original), element("ins", {}, replacement));

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("the server does not answer");
  });
  const answer = await response.json().catch(() => ({ message: response.statusText }));
  if (!response.ok) throw new Error(answer.message);
  return answer;
}
