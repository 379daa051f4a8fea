/** Searching the library, and adding to it or taking from it. */
import { get, remove } from "../api.js";
import { byId, el, field } from "../dom.js";
import { onFile } from "../files.js";
import { importFile } from "../importing.js";
import { attempt, button, confirmed, onClick } from "../messages.js";
import { startPage } from "../page.js";
import { counted } from "../words.js";

/** @typedef {Schemas["ListedGame"]} Listed */

const FILTERS = ["player", "event", "result", "fen"];
/** @type {Record<string, string>} */
const RESULTS = { "1-0": "Red won", "0-1": "White won", "1/2-1/2": "Drawn" };
const asked = new URLSearchParams(location.search);
/** The search that the list shows. @type {Record<string, string>} */
let shown = {};
let [total, newestId, lastId, latest] = [0, 0, 0, 0];

/** @param {Listed} game */
function row(game) {
  const players = game.red || game.white ? `${game.red || "Red"} – ${game.white || "White"}` : "";
  const facts = [
    players && game.event,
    game.date.replace(/\W?\?+/g, ""), // PDN writes ?? for a part that is not known
    RESULTS[game.result],
    game.plies && counted(Math.ceil(game.plies / 2), "move"),
    game.faulty && "has a fault",
  ];
  const name = players || game.event || "Untitled";
  const link = el(
    "a",
    { href: `/study?game=${game.id}` },
    el("b", {}, name),
    el("span", { className: "soft" }, facts.filter(Boolean).join(" · ")),
  );
  const erase = async () => {
    if (!(await confirmed(`Delete ${name}?`, "Delete"))) return;
    await remove("/api/library/{id}", { id: game.id });
    await search();
  };
  return el("li", {}, link, button(["Delete", erase], "quiet"));
}

/** @param {Listed[]} games */
function append(games) {
  byId("games").append(...games.map(row));
  lastId = games.at(-1)?.id ?? 0;
  byId("more").hidden = byId("games").children.length >= total;
}

async function search() {
  const mine = ++latest;
  const query = Object.fromEntries(
    [...FILTERS.map((name) => [name, field(name).value]), ["rules", asked.get("rules")]].filter(([, value]) => value),
  );
  const found = await get("/api/library", { query });
  if (mine !== latest) return;
  [shown, total, newestId] = [query, found.total, found.games[0]?.id ?? 0];
  const filtered = FILTERS.some((name) => name in query);
  history.replaceState(null, "", filtered ? `?${new URLSearchParams(query)}` : location.pathname);
  byId("total").textContent = total ? counted(total, "game") : filtered ? "No game matches" : "No games yet";
  byId("export").setAttribute("href", `/api/library/export?${new URLSearchParams(query)}`);
  byId("export").hidden = byId("delete-all").hidden = !total;
  byId("games").replaceChildren();
  append(found.games);
}

startPage();
for (const name of FILTERS) field(name).value = asked.get(name) ?? "";
let typing = 0;
byId("search").addEventListener("submit", (event) => event.preventDefault());
byId("search").addEventListener("input", (event) => {
  clearTimeout(typing);
  typing = setTimeout(() => attempt(search), event.target === field("fen") ? 600 : 150);
});
onClick("more", async () => append((await get("/api/library", { query: { ...shown, before: `${lastId}` } })).games));
onClick("delete-all", async () => {
  if (!(await confirmed(`Delete ${counted(total, "game")}? This cannot be undone.`, "Delete"))) return;
  byId("total").textContent = "Deleting…";
  await remove("/api/library", { query: { ...shown, before: `${newestId + 1}` }, timeLimit: 600000 }).finally(search);
});
onFile("file", (file) => importFile(file).finally(search));
attempt(search);
