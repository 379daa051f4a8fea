/** Where each numbered square is on the screen. */

export const SQUARES = Array.from({ length: 32 }, (_, index) => index + 1);

/** @param {number} square @param {Color} bottom @returns {[column: number, row: number]} */
export function cellOf(square, bottom) {
  const index = bottom === "red" ? 32 - square : square - 1;
  const row = Math.floor(index / 4);
  return [2 * (index % 4) + 1 - (row % 2), row];
}

/** The square in a cell; undefined if it is light, or off the board. @param {number} column @param {number} row @param {Color} bottom */
export const squareAt = (column, row, bottom) =>
  SQUARES.find((square) => String(cellOf(square, bottom)) === String([column, row]));

/** The square that an arrow key leads to. Up and down zigzag within a pair of columns. @param {number} square @param {string} key @param {Color} bottom */
export function neighbour(square, key, bottom) {
  const [column, row] = cellOf(square, bottom);
  const cell = {
    ArrowLeft: [column - 2, row],
    ArrowRight: [column + 2, row],
    ArrowUp: [column ^ 1, row - 1],
    ArrowDown: [column ^ 1, row + 1],
  }[key];
  return cell && (squareAt(cell[0], cell[1], bottom) ?? square);
}
