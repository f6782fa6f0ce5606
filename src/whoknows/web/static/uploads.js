// Sends chosen or dropped files to the server one by one, and then asks for an update.

import { raise } from "./actions.js";

const MEGABYTE = 1_000_000;

async function send(file, mostMb) {
  if (file.size > mostMb * MEGABYTE) throw new Error(`It is larger than ${mostMb} MB.`);
  const response = await fetch(`/uploads?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file }).catch(
    () => Promise.reject(new Error("It could not be sent. If it is a folder, drop the files inside it.")),
  );
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.detail);
  return reply.source;
}

function report(text, className = "") {
  const line = Object.assign(document.createElement("li"), { textContent: text, className });
  return document.querySelector(".uploads").appendChild(line);
}

async function upload(files, mostMb) {
  document.querySelector(".uploads").replaceChildren();
  const tally = report("");
  let saved = 0;
  for (const [number, file] of files.entries()) {
    tally.textContent = `Sending ${number + 1} of ${files.length}…`;
    try {
      const source = await send(file, mostMb);
      saved += 1;
      if (source !== file.name) report(`${file.name} was saved as ${source}.`, "quiet");
    } catch (error) {
      report(`${file.name} was not saved. ${error.message}`, "warning");
    }
  }
  tally.textContent = `${saved} ${saved === 1 ? "file" : "files"} saved.`;
  if (saved) raise("uploaded");
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".dropzone input")) return;
  upload([...target.files], target.dataset.mostMb);
  target.value = "";
});

// A file dropped beside the target would make the browser leave the app to show it.
for (const type of ["dragover", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    const input = document.querySelector(".dropzone input");
    if (type === "drop" && input?.checkVisibility()) upload([...event.dataTransfer.files], input.dataset.mostMb);
  });
}
