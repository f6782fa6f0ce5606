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

function submit(event) {
  event.preventDefault();
  if (box().value.trim()) ask(box().value.trim());
  fillBox("");
}

function fillBox(text) {
  box().value = text;
  box().dispatchEvent(new Event("input", { bubbles: true }));
}

export function answered() {
  store("unanswered", unanswered().slice(1), sessionStorage);
  document.querySelector(".waiting").hidden = true;
  document.querySelector(".waiting .question").replaceChildren();
  sendNext();
}

export function resume() {
  const draft = load("draft", "", sessionStorage);
  if (draft && !box().value) fillBox(draft);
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
  if (target === box()) store("draft", target.value || null, sessionStorage);
});

// Gradio drops its own submit event while the connection is lost.
document.addEventListener("keydown", (event) => {
  if (event.target === box() && event.key === "Enter" && !event.shiftKey && !event.isComposing) submit(event);
});
document.addEventListener("click", (event) => event.target.closest("#question button") && submit(event));
