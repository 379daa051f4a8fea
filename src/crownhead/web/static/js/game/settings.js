/** The settings form: what it holds, and remembering that. */
import { byId, field } from "../dom.js";
import { learner } from "../learners.js";
import { recall, remember, rememberRules } from "../preferences.js";
import { chosenRules } from "../rule-fields.js";

const REMEMBERED = [
  "mode",
  "color",
  "level",
  "match",
  "taking",
  "kings",
  "back",
  "speed",
  "coach",
  "name",
  "clock",
  "fewer",
  "opening",
  "ballot",
];

/** The position that the next game starts from, if the address gives one. */
export const startingFen = () => new URLSearchParams(location.search).get("fen") || null;

/** @param {string} id */
const value = (id) => (field(id).disabled ? "" : field(id).value);

/** What to ask the server for. */
export function chosenMatch() {
  const [minutes, increment] = value("clock").split("+").filter(Boolean).map(Number);
  const settings = {
    mode: value("mode"),
    color: value("color"),
    level: value("level"),
    rules: chosenRules(),
    best_of: Number(value("match")) || null,
    ballot: { random: 0, number: Number(value("ballot")) }[value("opening")] ?? null,
    minutes,
    increment,
    men_fewer: (value("fewer") || "0,0").split(",").map(Number),
    coach: value("coach") === "on",
    fen: startingFen(),
  };
  return { settings, name: settings.mode === "invite" ? value("name") : learner() };
}

/** Switch off whichever settings the others rule out. */
export function reconcile() {
  const mode = value("mode");
  field("clock").disabled = mode === "watch";
  field("coach").disabled = mode === "watch" || mode === "invite" || Boolean(value("clock"));
  field("opening").disabled = Boolean(startingFen());
  field("fewer").disabled = Boolean(startingFen()) || value("opening") !== "free";
  byId("ballot-setting").hidden = field("ballot").disabled = value("opening") !== "number";
  byId("name-setting").hidden = mode !== "invite";
  byId("learner-setting").hidden = mode === "invite";
}

/** @param {string} id @param {boolean} standard @param {(on: boolean) => void} apply */
function keepSwitch(id, standard, apply) {
  field(id).checked = recall(id, standard);
  field(id).addEventListener("change", () => {
    remember(id, field(id).checked);
    apply(field(id).checked);
  });
}

/** @param {HTMLElement} boardRoot */
export function restoreSettings(boardRoot) {
  for (const id of REMEMBERED) {
    const standard = field(id).value;
    field(id).value = recall(id, standard);
    if (field(id).value !== recall(id, standard)) field(id).value = standard;
    field(id).addEventListener("change", () => {
      remember(id, field(id).value);
      if (id !== "speed") rememberRules(chosenRules());
      reconcile();
    });
  }
  const { dataset } = document.documentElement;
  keepSwitch("sound", true, () => {});
  keepSwitch("numbers", false, (on) => boardRoot.classList.toggle("numbered", on));
  keepSwitch("dark", dataset.theme === "dark", (on) => Object.assign(dataset, { theme: on ? "dark" : "light" }));
  byId("more").toggleAttribute(
    "open",
    Boolean(value("clock")) || value("fewer") !== "0,0" || value("opening") !== "free",
  );
  reconcile();
}
