/** Following the routes that the server sent. The page knows no rules: these functions only read that list. */

/**
 * The moves that begin with the squares chosen so far, and the squares that may come next.
 * @param {Move[]} moves
 * @param {number[]} chosen
 */
export function follow(moves, chosen) {
  const open = moves.filter(({ route }) => chosen.every((square, at) => route[at] === square));
  const next = [...new Set(open.flatMap(({ route }) => route[chosen.length] ?? []))];
  return { open, next, finished: open.find(({ route }) => route.length === chosen.length) };
}

/**
 * How far the route gets when a square is picked: to it, and then on for as long as there is no choice.
 * The last square of a route will do too, if only one route ends there. Null if the square leads nowhere.
 * @param {Move[]} moves
 * @param {number[]} chosen
 * @param {number} square
 */
export function extend(moves, chosen, square) {
  const { open, next } = follow(moves, chosen);
  if (!next.includes(square)) {
    const ending = open.filter(({ route }) => route.at(-1) === square);
    return ending.length === 1 ? ending[0].route : null;
  }
  const route = [...chosen, square];
  for (let ahead = follow(moves, route); ahead.next.length === 1; ahead = follow(moves, route))
    route.push(ahead.next[0]);
  return route;
}

/** @param {Pieces} pieces @param {Move} move @returns {Pieces} */
export function after(pieces, { route, taken, crowns }) {
  const { [route[0]]: mover, ...rest } = pieces;
  for (const square of taken) delete rest[square];
  return { ...rest, [route[route.length - 1]]: crowns ? mover.replace("man", "king") : mover };
}
