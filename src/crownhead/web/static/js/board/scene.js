/** Scenes: what the board shows, as plain values that a reducer can hold. */
import { after } from "./routes.js";

/** @type {Scene} */
export const EMPTY = { id: 0, pieces: {}, last: null, motion: null };

/** Some pieces at rest; by default those of the scene before. @param {Scene} scene @returns {Scene} */
export const still = (scene, pieces = scene.pieces, last = scene.last) => ({
  id: scene.id + 1,
  pieces,
  last,
  motion: null,
});

/** The player has made a move, which the board is finishing by itself. @param {Scene} scene @param {Move} move @returns {Scene} */
export const movedByHand = (scene, move) => ({
  ...still(scene, after(scene.pieces, move), move),
  motion: { kind: "by-hand" },
});

/** @param {Scene} scene @param {Move} move @param {number} delay @returns {Scene} */
export const moving = (scene, move, delay) => ({
  ...still(scene, after(scene.pieces, move), move),
  motion: { kind: "move", from: scene.pieces, move, delay },
});

/**
 * Play out the line behind one of the coach's sentences.
 * @param {Scene} scene
 * @param {Explanation} explanation
 * @param {boolean} stays whether to go on pointing afterwards, rather than return to the scene's pieces
 * @returns {Scene}
 */
export const showingLine = (scene, explanation, stays) => ({
  ...still(scene),
  motion: { kind: "line", explanation, stays },
});
