/** The analysis board. */
import { get, post } from "../api.js";
import { Board } from "../board/board.js";
import { playOut } from "../board/showing.js";
import { copy } from "../clipboard.js";
import { byId, field } from "../dom.js";
import { runExercise } from "../exercise.js";
import { onDrop } from "../files.js";
import { importFile } from "../importing.js";
import { announce, attempt, boardNote, confirmed, onClick, prompt, scrollToBoard, toast } from "../messages.js";
import { showCompiling, startPage } from "../page.js";
import { recall, recallRules, remember, rulesName, rulesNamed } from "../preferences.js";
import { endingText, houseRules, other, spoken, title } from "../words.js";
import { closeEditor, setUp } from "./editor.js";
import { askEngine, askLibrary, stopEngine } from "./engine.js";
import { showMoves } from "./move-list.js";
import { closeReview, review } from "./review.js";
import { linesOf, Node, treeOf } from "./tree.js";

const board = new Board(byId("board"), boardNote);
/** @type {GameView} */
let game;
let root = new Node({}, 0);
let current = root;
/** The server's view of the current node, once it has come. @type {BoardView | null} */
let view = null;
let edited = false;

/** @param {Node} node @returns {Place} */
const placeOf = (node) => ({
  fen: game.start.fen,
  rules: game.start.rules,
  moves: node.path.map(({ move }) => move?.text ?? ""),
});
const wholeGame = () => ({ ...placeOf(root), tags: game.tags, comment: root.comment, lines: linesOf(root) });
const asPdn = async () => (await post("/api/study/write", wholeGame())).pdn;
const go = (/** @type {Node | null | undefined} */ node) => node && attempt(() => visit(node));

/** Keep the work in this tab, so that a reload loses nothing. */
function changed() {
  edited = true;
  remember("study", { ...wholeGame(), at: placeOf(current).moves }, "sessionStorage");
  history.replaceState(null, "", location.pathname);
}

/** @param {Node} node @param {boolean} isMoving whether the board is already on its way there */
async function visit(node, isMoving = false) {
  [current, view] = [node, null];
  closeEditor(board);
  stopEngine();
  prompt(byId("prompt"));
  showMoves(root, node, go);
  field("comment").value = node.comment;
  field("delete").disabled = node === root;
  field("promote").disabled = root.line.includes(node);
  field("start-review").disabled = !root.children.length;
  if (node.move) announce(spoken(node.ply % 2 ? "red" : "white", node.move));
  if (!isMoving) board.show(node.pieces, node.move);
  const [place, { scene }] = [placeOf(node), board];
  const isCurrent = () => current === node && scene === board.scene;
  /** @type {[BoardView, unknown]} */
  const [here] = await Promise.all([post("/api/position", place), board.settled]);
  if (!isCurrent()) return;
  view = here;
  showTitle(here);
  field("play-from").disabled = !here.legal.length;
  board.onMove = (move) => attempt(() => branch(move, true));
  board.offer(here.legal);
  const play = (/** @type {string} */ text) =>
    attempt(() =>
      branch(
        here.legal.find((move) => move.text === text),
        false,
      ),
    );
  await Promise.all([askLibrary(place, here, play, isCurrent), askEngine(board, place, here, play)]);
}

/** @param {Move | undefined} move @param {boolean} isMoving */
function branch(move, isMoving) {
  if (!move) return;
  const known = current.children.length;
  const [parent, visiting] = [current, visit(current.play(move), isMoving)];
  if (parent.children.length > known) changed();
  return visiting;
}

/** @param {BoardView} here */
function showTitle(here) {
  const { Black, White, Event } = game.tags;
  const name = Black || White ? `${Black || "Red"} – ${White || "White"}` : Event;
  byId("title").textContent = [
    name,
    here.ending ? endingText(here.ending) : `${title(here.turn)} to move`,
    ...houseRules(here.rules),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {string} text a FEN or a game @param {Rules} rules unless it names its own @param {string[]} at the moves to go to */
async function load(text, rules = recallRules(), at = []) {
  game = await post("/api/study/read", { text, rules });
  root = treeOf(game);
  edited = false;
  closeReview();
  go(at.reduce((node, text) => node.children.find(({ move }) => move?.text === text) ?? node, root));
  if (game.errors.length)
    prompt(byId("prompt"), ["This game has a fault. The moves before it are here.", ...game.errors]);
  else if (game.more) toast("This is the first game of several. Import the file in the Library to get them all.");
}

/** Load something in place of the game, asking first if that would lose work. @param {string} text @param {Rules} [rules] */
async function replace(text, rules) {
  if (edited && !(await confirmed("Put away this analysis without saving it?", "Yes"))) return;
  await load(text, rules);
  changed();
  edited = false;
}

/** @param {Node} node */
function leaveTree(node) {
  current = node;
  stopEngine();
  showMoves(root, node, go);
  scrollToBoard();
  return /** @type {Choice} */ (["Back to the game", () => go(node)]);
}

/** @param {Node} node the bad move */
async function tryAgain(node) {
  const back = leaveTree(node);
  /** @type {BoardView} */
  const before = await post("/api/position", placeOf(node.parent ?? root));
  const { fen, moves } = placeOf(node.parent ?? root);
  const text = `Find a better move for ${title(before.turn)}.`;
  await runExercise(
    board,
    byId("prompt"),
    { id: "", title: "", text, fen, rules: before.rules, goal: "sound", line: [], board: before },
    { history: moves, onward: back, ways: [back] },
  );
}

/** @param {Node} node @param {Explanation} explanation */
function explain(node, explanation) {
  const back = leaveTree(node);
  prompt(byId("prompt"), [explanation.text], [["Try again", () => tryAgain(node)], back]);
  return playOut(board, explanation);
}

async function startReview() {
  const line = root.line.slice(1);
  if (!line.length) return;
  await review(line, placeOf(line[line.length - 1]), { go, explain, tryAgain });
  showMoves(root, current, go);
}

async function start() {
  const asked = new URLSearchParams(location.search);
  /** @type {Record<string, any>} */
  const { at, ...saved } = recall("study", {}, "sessionStorage");
  await load((await post("/api/position", {})).fen);
  if (asked.has("match")) {
    const [match, { pdn }] = await Promise.all([
      get("/api/matches/{id}", { id: asked.get("match") ?? "" }),
      get("/api/matches/{id}/pdn", { id: asked.get("match") ?? "" }),
    ]);
    board.turnTo(match.you.length === 1 ? match.seats[match.you[0]].color : "red");
    await load(pdn, match.rules);
    await startReview();
  } else if (asked.has("game")) {
    await load((await get("/api/library/{id}", { id: asked.get("game") ?? "" })).pdn, rulesNamed("standard"));
  } else if (asked.has("fen")) {
    await load(asked.get("fen") ?? "");
  } else if (at) {
    await load((await post("/api/study/write", saved)).pdn, saved.rules, at);
    edited = root.children.length > 0;
  }
}

/** @param {number} by */
const sibling = (by) => current.parent?.children[current.parent.children.indexOf(current) + by];
/** @type {Record<string, () => Node | null | undefined>} */
const KEYS = {
  Home: () => root,
  ArrowLeft: () => current.parent,
  ArrowRight: () => current.children[0],
  End: () => current.line.at(-1),
  ArrowUp: () => sibling(-1),
  ArrowDown: () => sibling(1),
};
for (const [id, key] of Object.entries({ first: "Home", previous: "ArrowLeft", next: "ArrowRight", last: "End" }))
  onClick(id, () => go(KEYS[key]()));
addEventListener("keydown", (event) => {
  const isTyping = /** @type {Element} */ (event.target).matches("textarea, select, [type=radio]");
  const node = isTyping || event.defaultPrevented || event.altKey || byId("study").hidden ? null : KEYS[event.key]?.();
  if (node) event.preventDefault();
  go(node);
});

/** @param {string | Promise<string>} text */
async function offerText(text) {
  const copied = await copy(text);
  field("text").value = await text;
  toast(copied ? "Copied." : "This browser will not copy for you. The text is in the box.");
}

onClick("flip", () => board.turnTo(other(board.surface.bottom)));
onClick("promote", () => {
  current.promote();
  changed();
  return go(current);
});
onClick("delete", async () => {
  if (current.children.length && !(await confirmed("Delete this move and everything after it?", "Delete"))) return;
  current.remove();
  closeReview();
  go(current.parent);
  changed();
});
onClick("start-review", startReview);
onClick(
  "play-from",
  () => view && location.assign(`/?${new URLSearchParams({ fen: view.fen, rules: rulesName(view.rules) })}`),
);
onClick("load", () => replace(field("text").value));
onClick("copy-fen", () => offerText(view?.fen ?? post("/api/position", placeOf(current)).then(({ fen }) => fen)));
onClick("copy-pdn", () => offerText(asPdn()));
onClick("new", async () => replace((await post("/api/position", {})).fen));
onClick("save", async () => {
  const { added } = await post("/api/library", wholeGame());
  edited = false;
  toast(added ? "Saved in your library." : "That is in your library already.");
});
onClick("set-up", () => {
  if (!view) return;
  leaveTree(current);
  setUp(board, view, replace, () => go(current));
});
field("engine").checked = recall("engine", true);
field("engine").addEventListener("change", () => {
  remember("engine", field("engine").checked);
  go(current);
});
field("comment").addEventListener("input", () => {
  current.comment = field("comment").value;
  showMoves(root, current, go);
  changed();
});
addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text");
  if (text && !(/** @type {Element} */ (event.target).matches("textarea"))) attempt(() => replace(text));
});
onDrop(async (file) => {
  const { games, first } = await importFile(file);
  if (!first) return;
  await replace((await get("/api/library/{id}", { id: first })).pdn, rulesNamed("standard"));
  if (games > 1)
    prompt(
      byId("prompt"),
      [`This is the first game of ${file.name}. The rest are in your library.`],
      [["Open the library", () => location.assign("/library")]],
    );
});
startPage();
showCompiling();
attempt(start);
