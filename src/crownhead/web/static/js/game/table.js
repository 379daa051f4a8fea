/** One match on the screen: it shows each view in turn, and sends the player's commands. */
import { post, Refusal } from "../api.js";
import { playOut } from "../board/showing.js";
import { announce, attempt, byId, confirmed, pause, toast } from "../dom.js";
import { pace, rememberRules } from "../preferences.js";
import { sound } from "../sound.js";
import { other, spoken } from "../words.js";
import { Link } from "./link.js";
import { seatToMove, showCount, showRecord, showTurn, turnText } from "./rails.js";
import { showActions, Talk } from "./talk.js";

/** Names a position within a match. @param {number} game @param {string[]} moves */
const placeOf = (game, moves) => [game, ...moves].join(" ");

export class Table {
  /** The views that are still to be shown. @type {MatchView[]} */
  #queue = [];
  #showing = false;
  /** The place that the board is at, which runs ahead of the server while a move is on its way. */
  #shown = "";
  /** The place that such a move was made from. */
  #movedFrom = "";
  /** The last place that the coach has had its say on, and whether it is still holding up the game there. */
  #coached = { place: "", holds: false };
  /** @type {{place: string, explanation: Explanation} | null} */
  #hint = null;
  /** The view that was shown last. @type {MatchView} */
  #before;
  #wasOver = true;
  #paused = false;
  #closed = false;
  #talk = new Talk();
  /** @type {Promise<unknown>} */
  #sending = Promise.resolve();

  /**
   * @param {import("../board/board.js").Board} board
   * @param {MatchView} view
   * @param {() => unknown} onLeft
   */
  constructor(board, view, onLeft) {
    this.board = board;
    this.view = this.#before = view;
    this.onLeft = onLeft;
    board.onMove = (move) => attempt(() => this.#move(move));
    rememberRules(view.rules);
    byId("pause").textContent = "Pause";
    this.link = new Link(
      view.id,
      (message) => this.#hear(message),
      (online) => byId("offline").toggleAttribute("hidden", online),
    );
    this.#receive(view);
  }

  close() {
    this.#closed = true;
    this.link.close();
    byId("offline").hidden = byId("warning").hidden = true;
  }

  /** @param {MatchView & {error?: string, final?: boolean}} message */
  #hear(message) {
    if (message.error) toast(message.error);
    if (message.final) this.onLeft();
    if (message.id) this.#receive(message);
  }

  /** @param {MatchView} view */
  async #receive(view) {
    if (view.revision < this.view.revision) return;
    this.view = view;
    this.#queue = [...this.#queue.filter(({ revision }) => revision < view.revision).slice(-3), view];
    if (this.#showing) return;
    this.#showing = true;
    for (let next = this.#queue.shift(); next && !this.#closed; next = this.#queue.shift()) {
      await attempt(this.#present.bind(this, next));
    }
    this.#showing = false;
  }

  /** @param {MatchView} view */
  async #present(view) {
    const place = placeOf(view.game, view.moves);
    if (view.closed && view.settings.mode !== "invite") return this.onLeft();
    if (place === this.#movedFrom) return;
    await this.board.settled;
    const isNew = place !== this.#shown;
    if (isNew && place !== this.#movedFrom && !this.#closed) await this.#catchUp(view);
    if (this.#closed || place === this.#movedFrom) return;
    this.#before = view;
    this.#showRails(view);
    const holds = this.#coached.place === place ? this.#coached.holds : await this.#coach(view, place);
    const myTurn = view.you.includes(seatToMove(view)) && !(view.ending || view.closed || view.awaits_friend || holds);
    showActions(view, myTurn);
    if (this.#closed) return;
    if (holds) return showTurn("Wait. Look at this first.", null);
    this.board.offer(myTurn ? view.legal : []);
    if (view.ending && !this.#wasOver)
      sound(view.you.some((seat) => view.seats[seat].color === view.ending?.winner) ? "win" : "end");
    if (view.settings.mode !== "watch" && (view.ending ? !this.#wasOver : isNew && myTurn)) announce(turnText(view));
    this.#wasOver = Boolean(view.ending);
    attempt(() => this.#talk.update(this, view));
    attempt(() => this.#prod(view));
  }

  /** @param {MatchView} view */
  #showRails(view) {
    const bottom =
      view.you.length === 1 ? view.seats[view.you[0]].color : view.awaits_friend ? view.seats[1].color : "red";
    this.board.turnTo(bottom);
    showTurn(turnText(view), view.ending ? view.ending.winner && `${view.ending.winner}-king` : `${view.turn}-man`);
    showCount(view.pieces, bottom, view);
    showRecord(view);
    const warning = byId("warning");
    if (warning.textContent !== (view.warning ?? "")) warning.textContent = view.warning;
    warning.hidden = !view.warning;
  }

  /** Bring the board to a view: by playing its last move if that is all that is new, or else at a stroke. @param {MatchView} view */
  async #catchUp(view) {
    const earlier = placeOf(view.game, view.moves.slice(0, -1));
    const follows = earlier === this.#shown && earlier === placeOf(this.#before.game, this.#before.moves);
    this.#shown = placeOf(view.game, view.moves);
    if (view.last && follows) {
      this.board.show(this.#before.pieces, this.#before.last); // the coach may have left something else there
      if (view.settings.mode === "play") await pause(pace());
      if (pace() || view.settings.mode !== "watch") announce(spoken(other(view.turn), view.last));
      if (!this.#closed) await this.board.play(view.last);
    } else if (view.you.includes(seatToMove(view))) {
      this.#coached = { place: this.#shown, holds: false };
    }
    if (!this.#closed) this.board.show(view.pieces, view.last);
  }

  /** Where the page sets the pace, tell the server to go on. @param {MatchView} view */
  async #prod(view) {
    if (view.settings.mode === "watch") {
      await pause(pace() * (view.ending ? 8 : 1));
      if (this.#paused || document.hidden || this.#closed || view.revision !== this.view.revision) return;
      if (view.ending) return this.send("next-game").catch(() => {}); // another tab may have done it
    }
    this.link.goAhead(view.revision);
  }

  /** Let the coach look at a person's move. @param {MatchView} view @param {string} place @returns {Promise<boolean>} whether it stops the game */
  async #coach(view, place) {
    const theirs = !view.seats[1 - seatToMove(view)].bot;
    if (!view.settings.coach || !theirs || !view.own_plies || view.ending) return false;
    const said = await post(`matches/${view.id}/coach`).catch(() => null);
    if (this.#closed || said?.revision !== view.revision) return false;
    this.#coached = { place, holds: said.mistake && Boolean(said.explanation) };
    if (said.explanation && !said.mistake) toast(said.explanation.text);
    if (!this.#coached.holds) return false;
    const playOn = () => {
      this.#coached.holds = false;
      this.#redraw();
    };
    const show = () => void playOut(this.board, said.explanation);
    this.#talk.interject(said.explanation.text, [
      ["Take it back", () => this.send("take-back")],
      ["Show again", show],
      ["Play on", playOn],
    ]);
    show();
    return true;
  }

  #redraw() {
    this.#shown = placeOf(this.view.game, this.view.moves);
    this.board.show(this.view.pieces, this.view.last);
    this.#talk.hush();
    this.#receive(this.view);
  }

  /** @param {Move} move */
  async #move(move) {
    this.#movedFrom = this.#shown;
    this.#shown += ` ${move.text}`;
    this.#coached.place = "";
    announce(spoken(this.view.turn, move));
    try {
      await this.send("move", { move: move.text });
      this.#movedFrom = "";
      this.#receive(this.view);
    } catch (error) {
      this.#movedFrom = "";
      this.#redraw();
      throw error;
    }
  }

  /**
   * Send a command, after any that are on their way. If only talk came between, it is sent once more.
   * @param {string} action
   * @param {object} details
   */
  send(action, details = {}) {
    const topic = () =>
      JSON.stringify([
        this.view.game,
        this.view.ending,
        action === "move" && this.view.moves,
        action === "accept" && this.view.offer,
      ]);
    const wanted = topic();
    const once = async () =>
      void this.#receive(await post(`matches/${this.view.id}`, { action, revision: this.view.revision, ...details }));
    const sent = this.#sending.then(async () => {
      if (topic() !== wanted && action !== "leave") return;
      const { revision } = this.view;
      await once().catch((error) => {
        const overtaken = error instanceof Refusal && error.status === 409 && this.view.revision > revision;
        if (overtaken && (topic() === wanted || action === "leave")) return once();
        throw error;
      });
    });
    this.#sending = sent.catch(() => {});
    return sent;
  }

  /** The first press shows the piece; the second shows the move, and why. */
  async hint() {
    const place = this.#shown;
    if (this.#hint?.place !== place) {
      const { revision, explanation } = await post(`matches/${this.view.id}/hint`);
      if (revision !== this.view.revision || place !== this.#shown) return;
      this.#hint = { place, explanation };
      const [square] = explanation.line[0].route;
      this.board.point([square]);
      announce(`The piece on ${square}.`);
      return this.#talk.interject("Try the ringed piece. Press Hint again to see where it goes.");
    }
    const { explanation } = this.#hint;
    const show = async () => {
      if (await playOut(this.board, explanation)) this.#redraw();
    };
    this.board.point(explanation.squares, [explanation.line[0].route]);
    announce(`Play ${explanation.line[0].route.join(" to ")}.`);
    this.#talk.interject(explanation.text, explanation.line.length > 1 ? [["Show me", show]] : []);
  }

  async resign() {
    const who = this.view.you.length > 1 ? ` for ${this.view.turn === "red" ? "Red" : "White"}` : "";
    if (!(await confirmed(`Resign this game${who}?`, "Yes, resign"))) return;
    await this.send("resign");
    this.#coached.holds = false;
    this.#redraw();
  }

  togglePause() {
    this.#paused = !this.#paused;
    byId("pause").textContent = this.#paused ? "Carry on" : "Pause";
    this.#receive(this.view);
  }

  async leave() {
    const { you, ending, closed, over, own_plies: plies, game, settings } = this.view;
    const inProgress = you.length && !closed && !over && (plies || game > 1);
    const cost = settings.mode === "invite" && !ending && plies ? " That counts as resigning." : "";
    if (inProgress && !(await confirmed(ending ? "Leave this match?" : `Leave this game?${cost}`, "Yes, leave")))
      return;
    if (!closed && (you.length || settings.mode === "watch")) await this.send("leave");
    if (!this.#closed) this.onLeft();
  }
}
