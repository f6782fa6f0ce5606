// Sends questions one at a time, and keeps the newest answer in sight.

import { raise } from "./actions.js";

const unanswered = [];

export function ask(question) {
  if (unanswered.push(question) === 1) sendNext();
  if (matchMedia("(pointer: fine)").matches) document.querySelector("#question textarea").focus();
}

/** Takes the question box's text, and returns what the box should hold afterwards. */
export function submit(text) {
  if (text.trim()) ask(text.trim());
  return "";
}

export function answered() {
  unanswered.shift();
  document.querySelector(".waiting").hidden = true;
  if (unanswered.length) sendNext();
  else setTimeout(showLastTurn, 50);
}

export function drawn(transcript) {
  const summary = transcript.querySelector(".turn:last-child .summary");
  document.querySelector("#waiting [aria-live]")?.replaceChildren(summary?.textContent ?? "");
}

function sendNext() {
  const waiting = document.querySelector(".waiting");
  waiting.querySelector(".question").textContent = unanswered[0];
  waiting.hidden = false;
  waiting.scrollIntoView({ block: "nearest" });
  document.querySelector(".notice")?.setAttribute("hidden", "");
  raise("answer", { question: unanswered[0] });
}

function showLastTurn() {
  const scroller = document.querySelector("#scroller");
  const turn = scroller.querySelector(".turn:last-child");
  if (turn) scroller.scrollBy(0, turn.getBoundingClientRect().top - scroller.getBoundingClientRect().top);
}
