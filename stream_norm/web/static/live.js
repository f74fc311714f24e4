// Poll the live feed, and draw its posts, charts and rising words.

import { chart } from "./chart.js";
import { byId, change, counted, element, request, withEdits } from "./dom.js";

const POLL_MS = 1000;
const AVERAGED_SECONDS = 5;
let paused = false;

const number = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
const duration = (seconds) => (seconds < 1 ? `${number(seconds * 1000)} ms` : `${number(seconds)} s`);
const percent = (share) => `${number(share * 100)}%`;
const sum = (seconds, name) => seconds.reduce((total, second) => total + second[name], 0);
const oovRate = (seconds) => (sum(seconds, "words") ? sum(seconds, "oov") / sum(seconds, "words") : null);
const shown = (value, format) => (value === null || value === undefined ? "–" : format(value));

export function startFeed() {
  byId("live").hidden = false;
  byId("pause").onclick = () => {
    paused = !paused;
    byId("pause").textContent = paused ? "Resume" : "Pause";
  };
  poll();
}

async function poll() {
  if (!paused && !document.hidden) {
    const feed = await request("live").catch(() => null);
    const status = feed ? "" : "Stopped: the server does not answer";
    if (byId("status").textContent !== status) byId("status").textContent = status;
    if (feed && !paused) draw(feed);
  }
  setTimeout(poll, POLL_MS);
}

function draw({ total, span, seconds, posts, rising }) {
  const figure = (id, value, note, lines, format) => {
    const node = byId(id);
    node.querySelector(".value").textContent = value;
    node.querySelector(".note").textContent = note;
    node.querySelector("svg")?.remove();
    node.append(chart(lines, span, format, `The last ${span} seconds. Now ${value}, ${note}`));
  };
  const line = (name) => seconds.map((second) => second[name]);
  const last = seconds.slice(-AVERAGED_SECONDS);
  const rate = sum(last, "posts") / (last.length || 1);
  const timed = last.findLast((second) => second.p50 !== null);
  const slow = `median; p99 (dashed) ${shown(timed?.p99, duration)}`;
  const rates = seconds.map((second) => oovRate([second]));

  figure("throughput", `${number(rate)} posts/s`, `${counted(total, "post")} in all`, [line("posts")], number);
  figure("latency", shown(timed?.p50, duration), slow, [line("p50"), line("p99")], duration);
  figure("oov", shown(oovRate(last), percent), "of words are in no lexicon", [rates], percent);
  fill("feed", posts.map(postItem), "No posts yet.");
  fill("rising", rising.map(wordItem), "No unknown word is rising.");
}

function fill(id, items, otherwise) {
  byId(id).replaceChildren(...(items.length ? items : [element("li", { className: "note" }, otherwise)]));
}

function postItem(post) {
  const parts = withEdits(post, (edit) => change(edit.original, edit.replacement));
  const text = element("p", { className: "post", dir: "auto", lang: post.lang }, ...parts);
  return element("li", {}, element("span", { className: "tag" }, post.lang), text);
}

function wordItem({ word, lang, recent, earlier, growth, examples }) {
  const trend = growth === null ? "" : earlier ? ` · ×${growth.toFixed(1)}` : " · new";
  const count = element("span", { className: "note" }, `${lang} · ${counted(recent, "post")}${trend}`);
  const example = element("p", { className: "note", dir: "auto", title: examples.join("\n") }, examples[0]);
  return element("li", {}, element("bdi", {}, word), count, example);
}
