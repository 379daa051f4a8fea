/** A game as a tree of positions. A node's first child is its main line. */
import { after } from "../board/routes.js";

export class Node {
  /** @type {Node[]} */
  children = [];
  /** @type {string[]} */
  marks = [];
  before = "";
  comment = "";

  /** @param {Pieces} pieces @param {number} ply even when Red is to move @param {Node | null} parent @param {Move | null} move */
  constructor(pieces, ply, parent = null, move = null) {
    this.pieces = pieces;
    this.ply = ply;
    this.parent = parent;
    this.move = move;
  }

  /** The child that a move leads to, added if it is new. @param {Move} move */
  play(move) {
    return this.children.find((child) => child.move?.text === move.text) ?? this.#add(move);
  }

  /** @param {Move} move */
  #add(move) {
    const child = new Node(after(this.pieces, move), this.ply + 1, this, move);
    this.children.push(child);
    return child;
  }

  /** Hang a line, with its variations, under this node. @param {Step[]} steps */
  grow(steps) {
    /** @type {Node} */
    let node = this;
    for (const { move, marks, before, comment, variations } of steps) {
      const child = Object.assign(node.#add(move), { marks, before, comment });
      for (const variation of variations) node.grow(variation);
      node = child;
    }
  }

  /** The nodes from the first move to this one. */
  get path() {
    const path = [];
    for (let node = /** @type {Node} */ (this); node.parent; node = node.parent) path.push(node);
    return path.reverse();
  }

  /** This node, and the main line after it. */
  get line() {
    /** @type {Node[]} */
    const line = [];
    for (let node = /** @type {Node} */ (this); node; node = node.children[0]) line.push(node);
    return line;
  }

  /** The moves that could have been played instead, if this is the main one. */
  get alternatives() {
    return this.parent?.children[0] === this ? this.parent.children.slice(1) : [];
  }

  promote() {
    for (const node of this.path) {
      if (node.parent) node.parent.children = [node, ...node.parent.children.filter((child) => child !== node)];
    }
  }

  remove() {
    if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
  }
}

/** @param {GameView} game */
export function treeOf({ start, comment, steps }) {
  const root = Object.assign(new Node(start.pieces, start.turn === "red" ? 0 : 1), { comment });
  root.grow(steps);
  return root;
}

/** A tree as the server takes it: a list of lines, in which variations are places in that list. @param {Node} root */
export function linesOf(root) {
  /** @type {NonNullable<Schemas["GameRequest"]["lines"]>} */
  const lines = [];
  /** @param {Node | undefined} first @returns {number} */
  function add(first) {
    const place = lines.push([]) - 1;
    lines[place] = (first?.line ?? []).map(({ move, marks, before, comment, alternatives }) => ({
      move: move?.text ?? "",
      marks,
      before,
      comment,
      variations: alternatives.map(add),
    }));
    return place;
  }
  add(root.children[0]);
  return lines;
}
