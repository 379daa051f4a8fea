/** A position with something to do: a lesson, a puzzle, a book problem, or a moment to try again. */
import { ENGINE_TIME_LIMIT, engineCompiled, post } from "./api.js";
import { playOut } from "./board/showing.js";
import { pause } from "./dom.js";
import { announce, attempt, prompt } from "./messages.js";
import { pace } from "./preferences.js";
import { sound } from "./sound.js";
import { other, spoken } from "./words.js";

/**
 * @param {import("./board/board.js").Board} board
 * @param {HTMLElement} box where to talk
 * @param {Exercise} exercise
 * @param {object} options
 * @param {(solved: boolean) => unknown} [options.onResult]
 * @param {Choice} [options.onward] what to offer once it is solved
 * @param {Choice[]} [options.ways] ways out, offered throughout
 */
export function runExercise(board, box, exercise, { onResult = () => {}, onward, ways = [] }) {
  const { fen, rules, goal, line } = exercise;
  /** @type {string[]} */
  let moves = [];
  let view = exercise.board;

  function showMove() {
    const move = view.legal.find(({ text }) => text === line[moves.length]);
    if (move) board.point([move.route[0]], [move.route]);
    return onResult(false);
  }

  function ask(text = exercise.text) {
    board.show(view.pieces, view.last);
    board.offer(view.legal);
    /** @type {Choice[]} */
    const extras = line.length ? [["Show me", showMove]] : moves.length ? [["Start again", restart]] : [];
    prompt(box, [text], [...extras, ...ways]);
    box.querySelector(".main")?.classList.remove("main");
  }

  function restart() {
    [moves, view] = [[], exercise.board];
    ask();
  }

  /** @param {Move} move */
  async function answer(move) {
    const { scene } = board;
    await engineCompiled();
    const attempted = { fen, rules, goal, line, moves: [...moves, move.text] };
    const said = await post("/api/learn/try", attempted, { timeLimit: ENGINE_TIME_LIMIT, tries: 1 }).catch((error) => {
      if (scene === board.scene) ask();
      throw error;
    });
    await board.settled;
    if (said.reply) await pause(pace());
    if (scene !== board.scene) return;
    if (said.reply) {
      announce(spoken(other(view.turn), said.reply));
      await board.play(said.reply);
      if (scene !== board.scene) return;
    }
    if (said.status === "going" && said.reply) {
      [moves, view] = [[...moves, move.text, said.reply.text], said.board];
      return ask(said.text || exercise.text);
    }
    if (said.status === "solved") {
      sound("win");
      prompt(box, [said.text], [onward ?? ["Again", restart], ...ways.filter((way) => way !== onward)]);
    } else {
      prompt(box, [said.text], [["Try again", () => ask()], ...ways]);
      if (said.explanation) playOut(board, said.explanation);
    }
    await onResult(said.status === "solved");
  }

  board.onMove = (move) => attempt(() => answer(move));
  board.turnTo(view.turn);
  restart();
}
