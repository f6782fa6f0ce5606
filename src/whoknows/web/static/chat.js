// Sends questions one at a time, and keeps the newest answer in sight. What is unsent or half typed survives a reload.

import { raise } from "./actions.js";
import { currentConversation, isTabChosen, openTab } from "./navigation.js";
import { load, newId, store } from "./storage.js";

const box = () => document.querySelector("#question textarea");
const unanswered = () => load("unanswered", [], sessionStorage);
let lastTurn;

export function ask(question) {
  const queue = [...unanswered(), { question, turn: newId(6) }];
  store("unanswered", queue, sessionStorage);
  if (queue.length === 1) sendNext();
  focusBox();
}

export function focusBox() {
  if (matchMedia("(pointer: fine)").matches) box().focus();
}

/** Takes the question box's text, and returns what the box should hold afterwards. */
export function submit(text) {
  if (text.trim()) ask(text.trim());
  store("draft", null, sessionStorage);
  return "";
}

export function answered() {
  store("unanswered", unanswered().slice(1), sessionStorage);
  document.querySelector(".waiting").hidden = true;
  sendNext();
}

export function resume() {
  const draft = load("draft", "", sessionStorage);
  if (draft && !box().value) {
    box().value = draft;
    box().dispatchEvent(new Event("input", { bubbles: true }));
  }
  sendNext();
}

export function drawn(view) {
  const conversation = view.querySelector(".conversation");
  if (!conversation) return;
  if (conversation.dataset.shows !== currentConversation()) return raise("show_conversation");
  if (lastTurn === undefined && view.querySelector(".nobody") && !isTabChosen()) openTab("files");
  const turn = conversation.querySelector(".turn:last-child");
  document.querySelector("#waiting [aria-live]").textContent = turn?.querySelector(".summary").textContent ?? "";
  const id = turn?.dataset.turnId ?? null;
  if (turn && id === unanswered()[0]?.turn) document.querySelector(".waiting").hidden = true;
  if (id !== lastTurn) {
    const scroller = document.querySelector("#scroller");
    scroller.scrollBy(0, (turn ?? conversation).getBoundingClientRect().top - scroller.getBoundingClientRect().top);
  }
  lastTurn = id;
}

function sendNext() {
  const [next] = unanswered();
  if (!next) return;
  const waiting = document.querySelector(".waiting");
  waiting.querySelector(".question").textContent = next.question;
  waiting.hidden = false;
  waiting.scrollIntoView({ block: "nearest" });
  document.querySelector(".notice").hidden = true;
  raise("answer", next);
}

document.addEventListener("input", ({ target }) => {
  if (target === box()) store("draft", target.value, sessionStorage);
});
