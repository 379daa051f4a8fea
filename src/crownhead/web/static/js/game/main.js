/** The game page: the settings before Play, and the table after it. */
import { get, post, Refusal, showCompiling } from "../api.js";
import { Board } from "../board/board.js";
import { attempt, button, byId, el, field, onClick, pause, prompt, toast } from "../dom.js";
import { learner, offerLearners } from "../learners.js";
import { recall, remember, rememberRules, rulesNamed } from "../preferences.js";
import { chosenRules, showRules } from "../rule-fields.js";
import { adviceText, counted } from "../words.js";
import { showCount, showTurn } from "./rails.js";
import { chosenMatch, reconcile, restoreSettings, startingFen } from "./settings.js";
import { Table } from "./table.js";

const board = new Board(byId("board"));
/** @type {Table | null} */
let table = null;
/** The position on show before Play. @type {Pieces} */
let preview = {};

/** @param {MatchView | null} view */
function sitAt(view) {
  table?.close();
  prompt(byId("prompt"));
  remember("match-id", view?.id ?? "", "sessionStorage");
  document.body.classList.toggle("playing", Boolean(view));
  byId("actions").hidden = byId("record").hidden = !view;
  byId("unfinished").hidden = true;
  board.onSquare = view ? null : () => toast("Press Play to start.");
  table = view && new Table(board, view, leaveTable);
  scrollTo(0, 0);
  byId("prompt").parentElement?.scrollTo(0, 0);
}

function leaveTable() {
  history.replaceState(null, "", "/");
  sitAt(null);
  attempt(showSetup);
}

function showPreview() {
  if (table) return;
  const alone = ["play", "invite"].includes(field("mode").value);
  const bottom = alone && field("color").value === "white" ? "white" : "red";
  board.turnTo(bottom);
  board.show(preview);
  showCount(preview, bottom, null);
}

async function showAdvice() {
  const { suggestion } = await get("learn/record", { name: learner() });
  byId("advice").textContent = adviceText(suggestion);
  byId("advice").hidden = !suggestion;
}

/** @param {{id: string, mode: string, names: string[], plies: number}[]} matches */
function showUnfinished(matches) {
  const rows = matches.map(({ id, mode, names, plies }) => {
    const who = mode === "watch" ? "Two bots" : `${names[0] || "You"} and ${names[1] || "a friend"}`;
    const text = el("span", {}, `${who}, ${counted(Math.ceil(plies / 2), "move")} in`);
    return el("li", {}, text, button(["Go back", async () => seat(await get(`matches/${id}`))]));
  });
  byId("unfinished-list").replaceChildren(...rows);
  byId("unfinished").hidden = !rows.length || Boolean(table);
}

async function showSetup() {
  /** @type {BoardView} */
  const start = await post("position", { fen: startingFen() }).catch((error) => {
    if (error.status !== 400) throw error;
    prompt(byId("prompt"), [
      `The position in this link cannot be used: ${error.message}. The game will start as usual.`,
    ]);
    history.replaceState(null, "", "/");
    return post("position");
  });
  if (table) return;
  preview = start.pieces;
  reconcile();
  rememberRules(chosenRules());
  showTurn(`${start.turn === "red" ? "Red" : "White"} moves first`, `${start.turn}-man`);
  showPreview();
  await Promise.all([get("matches").then(({ open }) => showUnfinished(open)), showAdvice()]);
}

/** @param {MatchView} view */
function seat(view) {
  history.replaceState(null, "", "/");
  sitAt(view);
}

/** The match that this page should open on: an invitation's, this tab's own, or the device's latest. */
async function matchToResume() {
  const invited = location.pathname.match(/^\/join\/(.+)/)?.[1];
  if (startingFen()) return null;
  for (const id of [invited, recall("match-id", "", "sessionStorage"), (await get("matches")).latest].filter(Boolean)) {
    const view = await get(`matches/${id}`).catch((error) => {
      if (error.status !== 404) throw error;
      if (id === invited) toast("That invitation is not valid here. Ask for a new one.");
    });
    if (view && (!view.closed || id === invited)) return view;
  }
  return null;
}

async function start() {
  for (;;) {
    try {
      const view = await matchToResume();
      byId("offline").hidden = true;
      if (!table) sitAt(view);
      return await Promise.all([view || showSetup(), offerLearners(showAdvice)]);
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 0)) throw error;
      byId("offline").hidden = false;
      await pause(1500);
    }
  }
}

restoreSettings(board.surface.root);
const linkedRules = new URLSearchParams(location.search).get("rules");
if (linkedRules) {
  showRules(rulesNamed(linkedRules));
  field("mode").value = "play";
  field("color").value = startingFen()?.startsWith("W") ? "white" : "red";
}
byId("setup").addEventListener("change", showPreview);
byId("setup").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (table || field("play").disabled) return;
  const byKeyboard = field("play").matches(":focus-visible");
  field("play").disabled = true;
  await attempt(async () => seat(await post("matches", chosenMatch())));
  field("play").disabled = false;
  if (byKeyboard) (table ? board.surface.squares.get(11) : field("play"))?.focus({ preventScroll: true });
});
onClick("hint", () => table?.hint());
onClick("take-back", () => table?.send("take-back"));
onClick("draw", () => table?.send("draw"));
onClick("allow-help", () => table?.send("allow-help"));
onClick("resign", () => table?.resign());
onClick("pause", () => table?.togglePause());
onClick("new-game", () => table?.leave());
showCompiling();
attempt(start);
