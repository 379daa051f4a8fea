/** Sending a PDN file to the library, with progress. */
import { Refusal, stream } from "./api.js";
import { byId, el } from "./dom.js";
import { prompt } from "./messages.js";
import { counted } from "./words.js";

/** The server allows an upload ten minutes. */
const UPLOAD_TIME_LIMIT = 610000;

/** @param {File} file */
export async function importFile(file) {
  const box = byId("prompt");
  const bar = el("progress", { "aria-label": "Import so far" });
  /** @type {Schemas["ImportReport"]} */
  let report = { share: 0, games: 0, added: 0, known: 0, faulty: 0, first: null, errors: [], done: false };
  prompt(box, [`Reading ${file.name}…`, bar]);
  try {
    const options = { query: { name: file.name }, timeLimit: UPLOAD_TIME_LIMIT, quiet: true };
    for await (report of stream("/api/library/import", file, options)) bar.value = report.share;
    if (!report.done) throw new Refusal("The server stopped before the end of the file.", 0);
  } catch (error) {
    prompt(box, report.added ? [`Stopped after adding ${counted(report.added, "game")}.`] : []);
    throw error;
  }
  const known = report.known ? `, ${report.known.toLocaleString("en-GB")} already there` : "";
  const faults = report.errors.map((text) => el("p", { className: "soft" }, text));
  const summary = el(
    "summary",
    {},
    `${counted(report.faulty, "game")} with faults. The moves before a fault are kept.`,
  );
  const details = report.faulty ? [el("details", { open: report.faulty <= 3 }, summary, ...faults)] : [];
  prompt(box, [`${file.name}: ${counted(report.added, "game")} added${known}.`, ...details]);
  return report;
}
