/** What the table has to say, and the buttons that go with it. */
import { get } from "../api.js";
import { byId, copy, el, field, prompt } from "../dom.js";
import { learner } from "../learners.js";
import { recall, remember } from "../preferences.js";
import { adviceText, houseRules } from "../words.js";
import { matchResult, nameOf } from "./rails.js";

/** @typedef {import("./table.js").Table} Table */

/** @type {Record<string, string[]>} For each request: what it asks, how to grant it, and how to refuse. */
const REQUESTS = {
  draw: ["offers a draw", "Accept the draw", "Play on"],
  "take-back": ["asks to take back a move", "Allow it", "Refuse"],
  "next-game": ["is ready for the next game", "Next game", "Not yet"],
};

/** @param {MatchView} view */
async function invite(view) {
  const { url, reachable } = await get(`matches/${view.id}/invitation`);
  const link = el("a", { href: url }, url);
  link.dataset.invitation = "";
  const code = el("img", { src: `/api/matches/${view.id}/qr.svg`, alt: "The invitation as a QR code" });
  code.onload = () => byId("prompt").scrollIntoView({ block: "nearest" });
  const caveat = el(
    "p",
    { className: "soft" },
    "For other devices to reach this link, start the game with: crownhead serve --lan",
  );
  return {
    content: ["Send your friend this link, or let them scan the code.", link, code, ...(reachable ? [] : [caveat])],
    url,
  };
}

/** @param {Table} table @param {MatchView} view @returns {[(string | Node)[], Choice[]]} */
function joining(table, view) {
  const name = el("input", { id: "guest", maxLength: 30, value: recall("name", "") || learner() });
  const terms = [`You start as ${view.seats[1].color === "red" ? "Red" : "White"}`, ...houseRules(view.rules)].join(
    ". ",
  );
  const join = () => {
    remember("name", name.value);
    return table.send("join", { name: name.value });
  };
  name.addEventListener("keydown", ({ key }) => key === "Enter" && byId("prompt").querySelector("button")?.click());
  const asking = el("div", { className: "setting" }, el("label", { htmlFor: "guest" }, "Your name"), name);
  return [[`${view.seats[0].name || "A friend"} invites you. ${terms}.`, asking], [["Join", join]]];
}

/** @param {Table} table @param {MatchView} view @returns {Promise<[(string | Node)[], Choice[]]>} */
async function afterGame(table, view) {
  const mine = view.you.length === 1 && view.seats[view.you[0]].color;
  const winner = view.ending?.winner;
  const verdict = !winner
    ? "This game is a draw."
    : !mine
      ? "This game is over."
      : winner === mine
        ? "You won this game!"
        : "You lost this game.";
  const content = [view.over && view.games !== 1 ? matchResult(view) : verdict];
  if (view.closed) content.push("A player has left the match.");
  if (view.settings.mode === "play" && !view.closed) {
    const { suggestion } = await get("learn/record", { name: view.seats[0].name }).catch(() => ({}));
    if (suggestion) content.push(adviceText(suggestion));
  }
  /** @type {Choice[]} */
  const choices = view.own_plies ? [["Review", () => location.assign(`/study?match=${view.id}`)]] : [];
  if (view.over || view.closed) choices.unshift(["New match", () => table.leave()]);
  else if (view.you.length) choices.unshift(["Next game", () => table.send("next-game")]);
  return [content, choices];
}

/** @param {Table} table @param {MatchView} view @returns {Promise<[(string | Node)[], Choice[]]>} */
async function whatToSay(table, view) {
  const { offer, you } = view;
  if (view.settings.mode === "watch") return [[], []];
  if (view.awaits_friend && !view.closed) {
    if (!you.length) return joining(table, view);
    const { content, url } = await invite(view);
    return [content, [["Copy the link", () => copy(url)]]];
  }
  if (offer && !view.closed && you.includes(1 - offer.seat)) {
    const [asks, yes, no] = REQUESTS[offer.request];
    return [
      [`${nameOf(view, offer.seat)} ${asks}.`],
      [
        [yes, () => table.send("accept")],
        [no, () => table.send("decline")],
      ],
    ];
  }
  if (offer && !view.closed && you.includes(offer.seat))
    return [[`Waiting for ${nameOf(view, 1 - offer.seat)} to answer…`], []];
  if (view.ending || view.closed) return afterGame(table, view);
  const away = view.seats.findIndex((seat, at) => seat.away && !you.includes(at));
  if (away >= 0) return [[`${nameOf(view, away)} is away. Their seat is kept for them.`], []];
  if (view.declined) return [[view.declined === "draw" ? "The draw was declined. Play on." : "The answer was no."], []];
  return [you.length ? [] : ["You are watching this game."], []];
}

/** Rebuilt only when it changes, so that a button is never swapped under a finger. */
export class Talk {
  #said = "";

  /** @param {Table} table @param {MatchView} view */
  async update(table, view) {
    const topic = JSON.stringify([
      view.game,
      view.you,
      view.awaits_friend,
      view.offer,
      view.ending,
      view.closed,
      view.declined,
      view.seats.map(({ away }) => away),
    ]);
    if (topic === this.#said) return;
    this.#said = topic;
    const [content, choices] = await whatToSay(table, view);
    if (topic !== this.#said) return;
    if (byId("prompt").querySelector("[data-invitation]")) scrollTo(0, 0); // back from the QR code to the board
    prompt(byId("prompt"), content, choices);
  }

  /** Say something else, until the next update. @param {string} text @param {Choice[]} choices */
  interject(text, choices = []) {
    this.#said = "";
    prompt(byId("prompt"), [text], choices);
  }

  hush() {
    this.#said = "";
  }
}

/** Which of the buttons beside the board apply. @param {MatchView} view @param {boolean} myTurn */
export function showActions(view, myTurn) {
  const seated = view.you.length > 0 && !view.awaits_friend && !view.closed;
  const live = seated && !view.ending;
  const asked = view.offer && view.you.includes(view.offer.seat);
  for (const id of ["take-back", "draw", "resign"]) byId(id).hidden = !seated;
  byId("hint").hidden = !seated || view.help_is_off;
  byId("pause").hidden = view.settings.mode !== "watch";
  field("hint").disabled = !myTurn;
  field("take-back").disabled =
    !view.you.some((seat) => view.seats[seat].can_take_back) || Boolean(asked && view.offer?.request === "take-back");
  field("draw").disabled = !live || Boolean(asked && view.offer?.request === "draw");
  field("resign").disabled = !live;

  const [mine, theirs] = [view.you[0], 1 - view.you[0]].map((seat) => view.seats[seat]?.allows_help);
  byId("allow-help").hidden = !live || !view.help_is_off;
  field("allow-help").disabled = Boolean(mine);
  byId("allow-help").textContent = mine
    ? "Hints come on if your friend allows them too"
    : theirs
      ? "Your friend would like hints. Allow them"
      : "Allow hints for both of us";
}
