/** The tree, written out as a list of moves to click on. */
import { byId, el } from "../dom.js";

/** @typedef {import("./tree.js").Node} Node */

/** @type {Record<string, string>} */
const GLYPHS = { $1: "!", $2: "?", $3: "!!", $4: "??", $5: "!?", $6: "?!", $7: "*" };

/** @param {Node} node @param {boolean} numbered */
export function labelOf(node, numbered = true) {
  const isRed = node.ply % 2 === 1;
  const number = isRed || numbered ? `${Math.ceil(node.ply / 2)}${isRed ? "." : "…"} ` : "";
  return number + node.move?.text + node.marks.map((mark) => GLYPHS[mark] ?? mark.replace("$", " $")).join("");
}

/** @param {Node} root @param {Node} current @param {(node: Node) => unknown} go */
export function showMoves(root, current, go) {
  const box = byId("tree");
  const hadFocus = box.contains(document.activeElement);
  const remark = (/** @type {string} */ text) => (text ? [el("i", {}, ` ${text} `)] : []);

  /** @param {Node | undefined} first @returns {HTMLElement[]} */
  function write(first) {
    let interrupted = true;
    return (first?.line ?? []).flatMap((node) => {
      const move = el(
        "button",
        { type: "button", tabIndex: node === current ? 0 : -1, onclick: () => go(node) },
        labelOf(node, interrupted),
      );
      if (node === current) move.setAttribute("aria-current", "step");
      interrupted = Boolean(node.comment || node.alternatives.length);
      return [
        ...remark(node.before),
        move,
        ...remark(node.comment),
        ...node.alternatives.map((other) => el("div", {}, ...write(other))),
      ];
    });
  }

  const parts = [...remark(root.comment), ...write(root.children[0])];
  box.replaceChildren(...(parts.length ? parts : remark("Make a move on the board, or load a game.")));
  box.tabIndex = current === root && root.children.length ? 0 : -1;
  const here = /** @type {HTMLElement | null} */ (box.querySelector("[aria-current]"));
  box.scrollTop = here ? here.offsetTop - box.clientHeight / 2 : 0;
  if (hadFocus) (here ?? box).focus({ preventScroll: true });
}
