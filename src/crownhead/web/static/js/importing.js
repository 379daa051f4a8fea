/** Sending a PDN file to the library, with progress. */
import { stream } from "./api.js";
import { byId, el, prompt } from "./dom.js";
import { counted } from "./words.js";

/** @param {File} file @returns {Promise<{games: number, added: number, known: number, first: number | null}>} */
export async function importFile(file) {
  const box = byId("prompt");
  const bar = el("progress", { ariaLabel: "Import so far" });
  let report = { share: 0, games: 0, added: 0, known: 0, faulty: 0, first: null, errors: [] };
  prompt(box, [`Reading ${file.name}…`, bar]);
  try {
    for await (report of stream(`library/import?${new URLSearchParams({ name: file.name })}`, file))
      bar.value = report.share;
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
