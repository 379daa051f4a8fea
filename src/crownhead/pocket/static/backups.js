/** One file with everything in it: saving it, and putting it back. */
import { Refusal } from "../js/api.js";
import { el, field } from "../js/dom.js";
import { attempt, confirmed, onClick } from "../js/messages.js";
import { announceRestore, send, TROUBLE } from "./transport.js";

/** @param {string} method @param {string} path @param {Blob | null} body */
async function request(method, path, body) {
  const response = await send(path, { method, body, signal: new AbortController().signal }).catch(() => {
    throw new Refusal(TROUBLE.unreachable, 0);
  });
  if (!response.ok) throw new Refusal((await response.json()).error, response.status);
  return response.blob();
}

async function backUp() {
  const href = URL.createObjectURL(await request("GET", "/api/backup", null));
  el("a", { href, download: `crownhead-${new Date().toISOString().slice(0, 10)}.db` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {File} file */
async function restore(file) {
  const question = `Replace all the games, names and progress here with those in ${file.name}?`;
  if (!(await confirmed(question, "Yes, replace them"))) return;
  await request("POST", "/api/restore", file);
  announceRestore();
  location.reload();
}

export function offerBackups() {
  onClick("back-up", backUp);
  field("restore").addEventListener("change", async () => {
    const [file] = field("restore").files ?? [];
    if (file) await attempt(() => restore(file));
    field("restore").value = "";
  });
}
