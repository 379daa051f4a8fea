/** The two rails, the score and the list of moves. */
import { byId, disc, el, shape } from "../dom.js";
import { counted, endingText, houseRules, other, title } from "../words.js";

const rail = (/** @type {string} */ name) =>
  /** @type {HTMLElement} */ (document.querySelector(`[data-rail="${name}"]`));
let ticking = 0;

/** @param {MatchView} view */
export const seatToMove = (view) => view.seats.findIndex(({ color }) => color === view.turn);

/** @param {MatchView} view @param {number} seat */
export const nameOf = (view, seat) =>
  view.you.length === 1 && view.you[0] === seat ? "You" : view.seats[seat].name || title(view.seats[seat].color);

/** @param {MatchView} view */
export function turnText(view) {
  if (view.ending) return endingText(view.ending);
  if (view.closed) return "This game was left unfinished.";
  if (view.awaits_friend) return view.you.length ? "Waiting for your friend to join" : "You are invited to a game";
  const seat = seatToMove(view);
  if (view.you.length === 1 && view.you[0] === seat) return `Your turn: ${title(view.turn)} to move`;
  return view.seats[seat].bot ? `${title(view.turn)} is thinking…` : `${title(view.turn)} to move`;
}

/** @param {string} text @param {string | null} kind the piece to show beside it */
export function showTurn(text, kind) {
  rail("turn").replaceChildren(...(kind ? [disc(kind)] : []), el("span", {}, text));
}

/** @param {Pieces} pieces @param {Color} color @param {string} name @param {number} won how many of the other side it has taken */
function side(pieces, color, name, won) {
  const kinds = Object.values(pieces).filter((kind) => kind.startsWith(color));
  const kings = kinds.filter((kind) => kind.endsWith("king")).length;
  const unseen = (/** @type {string} */ text) => el("span", { className: "unseen" }, text);
  const crown = shape(
    "svg",
    { class: "crown", viewBox: "24 22 52 40", "aria-hidden": "true" },
    shape("use", { href: "#crownhead-crown" }),
  );
  const count = el(
    "span",
    { className: "who" },
    `${title(color)} `,
    el("b", {}, `${kinds.length}`),
    unseen(" pieces "),
  );
  if (kings) count.append(crown, ` ${kings}`, unseen(kings > 1 ? " kings " : " king "));
  if (name) count.append(el("bdi", { className: "name soft" }, ` · ${name}`));
  const tray = el(
    "div",
    { className: "tray", role: "img", ariaLabel: `has taken ${won}` },
    ...Array.from({ length: won }, () => disc(`${other(color)}-man`)),
  );
  return el("div", { className: "side" }, disc(`${color}-man`), el("div", {}, count, tray));
}

/** @param {Pieces} pieces @param {Color} bottom @param {MatchView | null} view */
export function showCount(pieces, bottom, view) {
  const began = performance.now();
  const ticks = [];
  const sides = [];
  for (const color of [bottom, other(bottom)]) {
    const at = view?.seats.findIndex((seat) => seat.color === color) ?? 0;
    const seat = view?.seats[at];
    const name = view && (seat?.name || view.you.includes(at)) && !seat?.clock ? nameOf(view, at) : "";
    const box = side(
      pieces,
      color,
      seat?.away && !view?.you.includes(at) ? "away" : name,
      view?.lost[other(color)] ?? 0,
    );
    sides.push(box);
    if (!view || typeof seat?.clock !== "number") continue;
    const [seconds, runs] = [seat.clock, view.clock_runs && view.turn === color];
    const clock = box.appendChild(el("span", { className: runs ? "clock running" : "clock", role: "timer" }));
    ticks.push(() => {
      const left = Math.max(0, Math.ceil(seconds - (runs ? (performance.now() - began) / 1000 : 0)));
      clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    });
  }
  rail("count").replaceChildren(...sides);
  keepTicking(ticks);
}

/** @param {(() => void)[]} ticks */
function keepTicking(ticks) {
  const tickAll = () => {
    for (const tick of ticks) tick();
  };
  tickAll();
  clearInterval(ticking);
  if (ticks.length) ticking = setInterval(tickAll, 200);
}

/** @param {number} points */
const halves = (points) => `${Math.floor(points) || (points ? "" : 0)}${points % 1 ? "½" : ""}`;

/** @param {MatchView} view */
export function matchResult(view) {
  const [first, second] = view.seats.map(({ points }) => points);
  if (first === second) return `The match ends level, ${halves(first)} each.`;
  const name = nameOf(view, first > second ? 0 : 1);
  return `${name} ${name === "You" ? "win" : "wins"} the match, ${halves(Math.max(first, second))} to ${halves(Math.min(first, second))}.`;
}

/** @param {MatchView} view */
export function showRecord(view) {
  const [first, second] = view.seats.map((_, at) =>
    el("bdi", {}, view.settings.mode === "watch" ? `Bot ${at + 1}` : nameOf(view, at)),
  );
  byId("score-title").textContent =
    view.games === 1 ? "Single game" : `Game ${view.game}${view.games ? ` of ${view.games}` : ""}`;
  byId("score").replaceChildren(first, ` ${halves(view.seats[0].points)} – ${halves(view.seats[1].points)} `, second);
  const watching =
    view.settings.mode === "watch" && `${title(view.settings.level)} bots, ${counted(view.game - 1, "game")} played`;
  const terms = [watching, view.ballot && `Ballot ${view.ballot}`, ...houseRules(view.rules)].filter(Boolean);
  byId("terms").textContent = terms.join(" · ");
  byId("terms").hidden = !terms.length;

  const plies = view.first_turn === "white" && view.moves.length ? ["…", ...view.moves] : view.moves;
  const list = byId("moves");
  const rows = Math.ceil(plies.length / 2);
  while (list.children.length > rows) list.lastChild?.remove();
  for (let row = 0; row < rows; row += 1) {
    const pair = plies.slice(2 * row, 2 * row + 2).map((text) => `${text} `);
    const item = list.children[row] ?? list.appendChild(el("li"));
    if (item.textContent !== pair.join("")) item.replaceChildren(...pair.map((text) => el("span", {}, text)));
  }
  list.scrollTop = list.scrollHeight;
}
