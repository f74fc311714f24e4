// Normalize what is typed, and show the vote on each word.

import { byId, change, counted, element, request, withEdits } from "./dom.js";

const PAUSE_MS = 150;
const FIRST_CANDIDATES = 5;
let latest = 0;

export function startExplaining() {
  let timer;
  byId("text").addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(explain, PAUSE_MS);
  });
  byId("lang").addEventListener("change", explain);
  explain();
}

async function explain() {
  const mine = ++latest;
  const text = byId("text").value;
  const path = `v1/explain?lang=${encodeURIComponent(byId("lang").value)}`;
  const headers = { "Content-Type": "application/json" };
  let answer;
  let problem = "";
  try {
    if (text) answer = await request(path, { method: "POST", headers, body: JSON.stringify({ text }) });
  } catch (error) {
    problem = `Not normalized: ${error.message}.`;
  }
  if (mine !== latest) return; // a later request has overtaken this one
  byId("error").textContent = problem;
  byId("result").hidden = !answer;
  if (answer) show(answer);
}

function show({ event, votes }) {
  const buttons = votes.map((vote) => {
    const label = vote.chosen === vote.text ? vote.text : change(vote.text, vote.chosen);
    return element("button", { type: "button", dir: "auto", onclick: () => choose(vote) }, label);
  });
  const choose = (chosen) => {
    buttons.forEach((button, at) => (button.ariaPressed = votes[at] === chosen));
    showCandidates(chosen, FIRST_CANDIDATES);
  };
  const voteOn = (edit) => votes.find((vote) => vote.start === edit.start && vote.end === edit.end);
  const mark = (edit) =>
    element("mark", { title: `was ${edit.original}`, onclick: () => choose(voteOn(edit)) }, edit.replacement);

  byId("normalized").replaceChildren(...withEdits(event, mark));
  byId("normalized").lang = event.lang;
  byId("summary").textContent = summary(event);
  byId("words").replaceChildren(...buttons);
  byId("votes").hidden = !votes.length;
  if (votes.length) choose(event.edits.length ? voteOn(event.edits[0]) : votes[0]);
}

function summary({ lang, pack, edits, words, oov }) {
  const counts = pack ? `${oov} of ${counted(words, "word")} out of vocabulary` : "no pack: repair only";
  return `${lang} · ${counted(edits.length, "edit")} · ${counts}`;
}

function showCandidates(vote, limit) {
  const hidden = vote.candidates.length - limit;
  byId("candidates-title").textContent = `Candidates for ${vote.text}`;
  byId("candidates").replaceChildren(...vote.candidates.slice(0, limit).map(row));
  Object.assign(byId("more"), {
    hidden: vote.candidates.length <= FIRST_CANDIDATES,
    textContent: hidden > 0 ? `Show ${hidden} more` : "Show fewer",
    onclick: () => showCandidates(vote, hidden > 0 ? Infinity : FIRST_CANDIDATES),
  });
}

function row({ text, category, confidence, analyzers }) {
  const kind = element("small", {}, category?.replaceAll("_", " ") ?? "as written");
  const bar = element("meter", { value: confidence, ariaHidden: true });
  const backers = Object.entries(analyzers).map(([name, value]) =>
    element("span", { className: "tag" }, `${name} ${value.toFixed(2)}`),
  );
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, element("bdi", {}, text), kind),
    element("td", { className: "confidence" }, bar, confidence.toFixed(2)),
    element("td", {}, ...backers),
  );
}
