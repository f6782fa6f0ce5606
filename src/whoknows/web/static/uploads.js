// Sends chosen or dropped files to the server one by one. The server indexes what it has, even if this page is closed.

import { raise } from "./actions.js";
import { openTab } from "./navigation.js";
import { warn } from "./overlays.js";

const MEGABYTE = 1_000_000;
const isHidden = (path) => path.split("/").some((part) => part.startsWith("."));
let queue = Promise.resolve();

async function send({ file, path, replaces = "" }) {
  const { mostMb } = document.querySelector(".dropzone").dataset;
  if (file.size > mostMb * MEGABYTE) throw new Error(`It is larger than ${mostMb} MB.`);
  const query = new URLSearchParams({ name: file.name, folder: path.slice(0, -file.name.length), replaces });
  const response = await fetch(`/uploads?${query}`, { method: "POST", body: file }).catch(() =>
    Promise.reject(new Error("It could not be sent. Try again.")),
  );
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.detail);
  return reply;
}

function report(text, className = "") {
  const line = Object.assign(document.createElement("li"), { textContent: text, className });
  return document.querySelector(".uploads").appendChild(line);
}

async function upload(items) {
  // The tab may have been opened for this drop, and Gradio mounts it a moment later.
  while (!document.querySelector("#dropzone :is(.note, .uploads)")) await new Promise((resolve) => setTimeout(resolve, 50));
  if (!document.querySelector(".uploads")) return;
  document.querySelector(".uploads").replaceChildren();
  document.querySelector("#files-tab").scrollTo(0, 0);
  const tally = report("");
  let saved = 0;
  for (const [number, item] of items.entries()) {
    tally.textContent = `Sending ${number + 1} of ${items.length}…`;
    try {
      const { source, is_duplicate } = await send(item);
      saved += !is_duplicate;
      if (is_duplicate) report(`${item.path} is here already, as ${source}. It was not stored again.`, "quiet");
      else if (item.replaces) report(`${item.replaces} was replaced. The old one is under Removed files.`, "quiet");
      else if (source !== item.path) report(`${item.path} was saved as ${source}.`, "quiet");
    } catch (error) {
      report(`${item.path} was not saved. ${error.message}`, "warning");
    }
  }
  tally.textContent = `${saved} ${saved === 1 ? "file" : "files"} saved.`;
  if (saved) raise("update_index");
}

function enqueue(items) {
  queue = queue.then(() => upload(items));
}

async function* filesIn(entry) {
  if (entry.isFile) {
    yield { file: await new Promise((resolve, reject) => entry.file(resolve, reject)), path: entry.fullPath.slice(1) };
    return;
  }
  // A reader gives a folder's entries a batch at a time.
  const reader = entry.createReader();
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
    for (const each of batch) if (!isHidden(each.name)) yield* filesIn(each);
  }
}

async function dropped(transfer) {
  // The browser empties the transfer as soon as its event has been handled.
  const drops = [...transfer.items].filter(({ kind }) => kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const items = [];
  for (const [entry, file] of drops) {
    if (entry?.isDirectory) for await (const item of filesIn(entry)) items.push(item);
    else items.push({ file, path: file.name });
  }
  return items;
}

document.addEventListener("change", ({ target }) => {
  if (target.type !== "file" || !target.files.length) return;
  const files = [...target.files].filter((file) => !isHidden(file.webkitRelativePath));
  enqueue(files.map((file) => ({ file, path: file.webkitRelativePath || file.name, replaces: target.dataset.replaces })));
  target.value = "";
});

// Files may be dropped anywhere. Otherwise the browser would leave the app to show them.
for (const type of ["dragover", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (type !== "drop") return;
    openTab("files");
    dropped(event.dataTransfer).then(enqueue, (error) => warn(`Nothing was saved. ${error.message}`));
  });
}
