/** A game's review: who was ahead when, and the few moves that decided it. */
import { engineCompiled, stream } from "../api.js";
import { byId, el, shape } from "../dom.js";
import { button } from "../messages.js";
import { title } from "../words.js";
import { labelOf } from "./move-list.js";

/** @typedef {import("./tree.js").Node} Node */
/** @typedef {{node: Node, turn: Color, score: number, mark: string, loss: number, explanation: Explanation | null}} Judged */

const MOMENTS = 5;
let reviewing = new AbortController();

export function closeReview() {
  reviewing.abort();
  byId("review").hidden = true;
}

/** @param {Judged[]} judged @param {number} plies */
function drawGraph(judged, plies) {
  const x = (/** @type {number} */ at) => (390 * (at + 1)) / plies;
  const y = (/** @type {number} */ score) => 50 - 44 * score;
  /** @param {string} name @param {(a: number, b: number) => number} keep */
  const area = (name, keep) =>
    shape("polygon", {
      class: name,
      points: `0,50 ${judged.map(({ score }, at) => `${x(at)},${y(keep(0, score))}`).join(" ")} ${x(judged.length - 1)},50`,
    });
  const dots = judged.flatMap(({ score, mark }, at) =>
    mark ? [shape("circle", { cx: x(at), cy: y(score), r: 2 + 1.5 * mark.length })] : [],
  );
  byId("graph").replaceChildren(
    area("ahead", Math.max),
    area("behind", Math.min),
    shape("line", { x2: 400, y1: 50, y2: 50 }),
    ...dots,
  );
}

/**
 * @param {Node[]} line the main line
 * @param {Place} place its end
 * @param {object} page
 * @param {(node: Node) => unknown} page.go
 * @param {(node: Node, explanation: Explanation) => unknown} page.explain
 * @param {(node: Node) => unknown} page.tryAgain
 */
export async function review(line, place, { go, explain, tryAgain }) {
  closeReview();
  reviewing = new AbortController();
  const { signal } = reviewing;
  const progress = /** @type {HTMLProgressElement} */ (byId("review-progress"));
  /** @type {Judged[]} */
  const judged = [];
  byId("review").hidden = progress.hidden = false;
  byId("moments").replaceChildren();
  byId("review").parentElement?.parentElement?.scrollTo(0, 0);
  byId("graph").onclick = ({ clientX }) => {
    const box = byId("graph").getBoundingClientRect();
    go(
      line[
        Math.max(
          0,
          Math.min(line.length - 1, Math.round(((clientX - box.left) / box.width) * (400 / 390) * line.length) - 1),
        )
      ],
    );
  };
  try {
    await engineCompiled();
    for await (const message of stream("/api/study/review", place, { signal })) {
      const node = line[judged.length];
      if (message.mark && !node.marks.length) node.marks = [message.mark];
      judged.push({ ...message, node });
      progress.value = judged.length / line.length;
      drawGraph(judged, line.length);
    }
  } catch (error) {
    if (!signal.aborted) closeReview();
    throw error;
  }
  progress.hidden = true;
  const worst = judged
    .filter(({ mark }) => mark)
    .sort((a, b) => b.loss - a.loss)
    .slice(0, MOMENTS);
  const rows = judged.flatMap((moment) => {
    const { node, turn, mark, explanation } = moment;
    if (!explanation || !worst.includes(moment)) return [];
    const heading = el("b", {}, `${title(turn)}’s ${mark === "??" ? "blunder" : "mistake"}: ${labelOf(node)}`);
    const actions = el(
      "div",
      { className: "actions" },
      button(["Show me", () => explain(node, explanation)]),
      button(["Try again", () => tryAgain(node)]),
    );
    return [el("li", {}, heading, el("p", {}, explanation.text), actions)];
  });
  byId("moments").replaceChildren(...(rows.length ? rows : [el("li", {}, "No single move decided this game.")]));
  byId("moments").firstElementChild?.scrollIntoView({ block: "nearest" });
}
