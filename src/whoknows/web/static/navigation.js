// The tab and the conversation are in the address, and the side panel in the history's state, so Back and reload work.
// `depth` counts the entries that the open panel has added.

import { raise } from "./actions.js";
import { newId } from "./storage.js";

const address = () => new URLSearchParams(location.hash.slice(1));
const tabButton = (tab) => document.querySelector(`[role=tab][data-tab-id="${CSS.escape(tab)}"]`);
let shownConversation = null;

export const currentConversation = () => address().get("c");
export const isTabChosen = () => address().has("tab");
export const canGoBack = () => Boolean(history.state?.isNested);

/** Makes the page show what the address says. */
export function restore() {
  if (!/^[0-9a-f]{1,32}$/.test(currentConversation() ?? "")) history.replaceState(null, "", hashWith({ c: newId(6) }));
  const tab = tabButton(address().get("tab") ?? "ask");
  if (tab?.ariaSelected === "false") tab.click();
  if (shownConversation !== currentConversation()) raise("show_conversation");
  shownConversation = currentConversation();
  const panel = history.state?.panel;
  if (panel) raise(panel.action, panel);
  else if (document.querySelector(".panel")) raise("dismiss");
}

export function openTab(tab) {
  if (tab !== (address().get("tab") ?? "ask")) go({ tab });
}

/** With no id, starts a new one. */
export function openConversation(id) {
  go({ c: id || newId(6), tab: "ask" });
}

/** Records what the panel is about to show. One that `isNested` was opened from within the panel. */
export function notePanel(panel, isNested) {
  const depth = history.state?.depth ?? 0;
  if (depth && !isNested) history.replaceState({ panel, depth }, "");
  else history.pushState({ panel, depth: depth + 1, isNested }, "");
}

/** An edit has changed whose card is shown. */
export function noteCard(person) {
  if (history.state) history.replaceState({ ...history.state, panel: { action: "card", person } }, "");
}

export function closePanel() {
  const depth = history.state?.depth;
  if (!depth) return raise("dismiss");
  // A second call, before the browser has gone back, must not go back again.
  history.replaceState({ ...history.state, depth: 0 }, "");
  history.go(-depth);
}

function go(changes) {
  history.pushState(null, "", hashWith(changes));
  restore();
}

function hashWith(changes) {
  return `#${new URLSearchParams({ ...Object.fromEntries(address()), ...changes })}`;
}

window.addEventListener("popstate", restore);
