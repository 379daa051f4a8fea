/** What the engine, the tables and the library say of the position on the board. */
import { engineCompiled, post, Refusal, stream } from "../api.js";
import { byId, el, field, pause } from "../dom.js";
import { button } from "../messages.js";
import { rulesName } from "../preferences.js";
import { other, title } from "../words.js";

/** @typedef {{score: number, proven: string | null, line: Move[]}} Line */

let asking = new AbortController();

/** @param {Line} line @param {Color} turn */
function scoreText({ score, proven }, turn) {
  if (proven === "draw") return "Draw";
  if (proven) return `${title(proven === "win" ? turn : other(turn))} wins`;
  return `${score < 0 ? "−" : "+"}${(Math.abs(score) / 100).toFixed(2)}`;
}

/** @param {number} score for Red @param {string} words */
function showGauge(score, words) {
  byId("gauge-red").style.width = `${50 + 50 * Math.tanh(score / 150)}%`;
  byId("gauge").ariaLabel = `Evaluation, for Red: ${words}`;
}

export function stopEngine() {
  asking.abort();
  for (const id of ["lines", "verdicts", "depth"]) byId(id).replaceChildren();
}

/**
 * @param {import("../board/board.js").Board} board
 * @param {Place} place
 * @param {BoardView} view
 * @param {(text: string) => unknown} play
 */
export async function askEngine(board, place, view, play) {
  stopEngine();
  asking = new AbortController();
  const { signal } = asking;
  if (!view.legal.length) return showGauge(view.turn === "red" ? -1e4 : 1e4, "the game is over");
  if (!field("engine").checked) return showGauge(0, "the engine is off");
  await pause(120); // someone stepping quickly through a game wants no search at each move
  try {
    await engineCompiled();
    for await (const message of stream("/api/study/analyse", place, { signal, quiet: true })) {
      if ("tables" in message) {
        showVerdicts(message.tables, play);
      } else {
        showLines(message.depth, message.lines, view.turn, play);
        board.surface.arrows(message.lines.map(({ line }) => line[0].route));
      }
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    byId("lines").replaceChildren(el("p", { className: "soft" }, error.message));
  }
}

/** @param {number} depth @param {Line[]} lines @param {Color} turn @param {(text: string) => unknown} play */
function showLines(depth, lines, turn, play) {
  const box = byId("lines");
  lines.forEach((line, at) => {
    const row = /** @type {HTMLElement} */ (box.children[at] ?? box.appendChild(el("button", { type: "button" })));
    row.onclick = () => play(line.line[0].text);
    row.replaceChildren(el("b", {}, scoreText(line, turn)), line.line.map(({ text }) => text).join(" "));
  });
  byId("depth").textContent = `depth ${depth}; + is good for Red`;
  showGauge(lines[0].score, scoreText(lines[0], turn));
}

/** @param {{move: string, result: string, distance: number}[]} verdicts @param {(text: string) => unknown} play */
function showVerdicts(verdicts, play) {
  const order = ["win", "draw", "loss"];
  const chips = verdicts
    .sort((a, b) => order.indexOf(a.result) - order.indexOf(b.result) || a.distance - b.distance)
    .map(({ move, result, distance }) =>
      button([`${move} ${result}${distance ? ` (${distance})` : ""}`, () => play(move)], result),
    );
  const legend = el(
    "p",
    { className: "soft" },
    "From the endgame tables. In brackets: plies to the next take or man move.",
  );
  byId("verdicts").replaceChildren(...chips, ...(chips.length ? [legend] : []));
}

/** @param {Place} place @param {BoardView} view @param {(text: string) => unknown} play @param {() => boolean} isCurrent */
export async function askLibrary(place, view, play, isCurrent) {
  /** @type {{move: string, games: number, red: number, drawn: number, white: number}[]} */
  const moves = await post("/api/library/explore", place);
  if (!isCurrent()) return;
  const rows = moves.map(({ move, games, red, drawn, white }) =>
    el(
      "tr",
      {},
      el("td", {}, button([move, () => play(move)])),
      ...[games, red, drawn, white].map((count) => el("td", {}, `${count}`)),
    ),
  );
  byId("explorer-rows").replaceChildren(...rows);
  byId("explorer-link").setAttribute(
    "href",
    `/library?${new URLSearchParams({ fen: view.fen, rules: rulesName(view.rules) })}`,
  );
  byId("explorer").hidden = !rows.length;
}
