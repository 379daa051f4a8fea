/** Setting up a position by hand. */
import { byId, field } from "../dom.js";
import { attempt } from "../messages.js";
import { chosenRules, showRules } from "../rule-fields.js";

/** @param {Pieces} pieces @param {string} turn */
function fenOf(pieces, turn) {
  const side = (/** @type {string} */ color) =>
    Object.entries(pieces).flatMap(([square, kind]) =>
      kind.startsWith(color) ? [`${kind.endsWith("king") ? "K" : ""}${square}`] : [],
    );
  return `${turn === "red" ? "B" : "W"}:W${side("white")}:B${side("red")}`;
}

/**
 * @param {import("../board/board.js").Board} board
 * @param {BoardView} from
 * @param {(fen: string, rules: Rules) => Promise<unknown>} accept it throws if the position will not do
 * @param {() => unknown} cancel
 */
export function setUp(board, from, accept, cancel) {
  field("turn").value = from.turn;
  showRules(from.rules);
  byId("editor").hidden = false;
  byId("study").hidden = true;
  board.show(from.pieces);
  board.onSquare = (square) => {
    const brush = /** @type {HTMLInputElement} */ (document.querySelector('[name="brush"]:checked')).value;
    const { [square]: was, ...rest } = board.pieces;
    board.show(was === brush ? rest : { ...rest, [square]: brush });
  };
  byId("editor-clear").onclick = () => board.show({});
  byId("editor-cancel").onclick = () => attempt(cancel);
  byId("editor-done").onclick = () => attempt(() => accept(fenOf(board.pieces, field("turn").value), chosenRules()));
}

/** @param {import("../board/board.js").Board} board */
export function closeEditor(board) {
  board.onSquare = null;
  byId("editor").hidden = true;
  byId("study").hidden = false;
}
