/** Lessons, puzzles and book problems, with each learner's progress. */
import { get, post } from "../api.js";
import { Board } from "../board/board.js";
import { byId, el, field } from "../dom.js";
import { runExercise } from "../exercise.js";
import { onFile } from "../files.js";
import { importFile } from "../importing.js";
import { attempt, boardNote, onClick, scrollToBoard, toast } from "../messages.js";
import { showCompiling, startPage } from "../page.js";
import { loadPlayers, offerPlayers, who } from "../players.js";
import { recallRules } from "../preferences.js";
import { adviceText, counted, houseRules, title } from "../words.js";

const board = new Board(byId("board"), boardNote);
/** @type {Schemas["LessonView"][]} */
let lessons = [];
let current = "";

/** @param {Schemas["ResultRequest"]["kind"]} kind @param {Exercise} exercise @param {Choice} onward @param {Choice[]} ways */
function begin(kind, exercise, onward, ways = []) {
  const player = who();
  const differs = String(houseRules(exercise.rules)) !== String(houseRules(recallRules()));
  const rules = differs ? ` (${houseRules(exercise.rules).join(", ") || "Standard rules"}.)` : "";
  current = exercise.id;
  byId("title").textContent = `${exercise.title} · you are ${title(exercise.board.turn)}`;
  /** @param {boolean} solved */
  const onResult = async (solved) => {
    await post("/api/learn/result", { ...player, kind, item: exercise.id, solved });
    await showProgress();
  };
  runExercise(board, byId("prompt"), { ...exercise, text: exercise.text + rules }, { onResult, onward, ways });
  showLessons();
  scrollToBoard();
}

/** @param {number} at */
function beginLesson(at) {
  /** @type {Choice} */
  const onward = at + 1 < lessons.length ? ["Next lesson", () => beginLesson(at + 1)] : ["Try a puzzle", beginPuzzle];
  begin("lesson", lessons[at], onward);
}

async function beginPuzzle() {
  /** @type {Choice} */
  const another = ["Next puzzle", beginPuzzle];
  begin("puzzle", await get("/api/learn/puzzle", { query: who() }), another, [another]);
}

const problemList = /** @type {HTMLSelectElement} */ (byId("problem"));

async function beginProblem() {
  if (!problemList.value) return;
  /** @type {Choice} */
  const another = [
    "Next problem",
    () => {
      problemList.selectedIndex = (problemList.selectedIndex % (problemList.length - 1)) + 1;
      return beginProblem();
    },
  ];
  begin("problem", await get("/api/learn/problems/{id}", { id: problemList.value }), another, [another]);
}

function showLessons() {
  const rows = lessons.map((lesson, at) => {
    const badge = el("b", { ariaHidden: "true" }, lesson.solved ? "✓" : `${at + 1}`);
    const done = el("span", { className: "unseen" }, lesson.solved ? " (done)" : "");
    const choose = el(
      "button",
      { type: "button", className: lesson.solved ? "solved" : "", onclick: () => beginLesson(at) },
      badge,
      lesson.title,
      done,
    );
    if (lesson.id === current) choose.setAttribute("aria-current", "step");
    return el("li", {}, choose);
  });
  byId("lessons").replaceChildren(...rows);
}

async function showProblems() {
  const [source, chosen] = [field("set").value, problemList.value];
  const problems = source ? await get("/api/learn/problems", { query: { source, ...who() } }) : [];
  const options = problems.map(
    ({ id, title, solved }, at) =>
      new Option(`${solved ? "✓ " : ""}${title || `Problem ${at + 1}`}`, id, false, id === chosen),
  );
  problemList.replaceChildren(new Option("Choose…", ""), ...options);
  byId("set-setting").hidden = byId("problem-setting").hidden = !source;
}

async function showProgress(set = field("set").value) {
  const [overview, record] = await Promise.all([
    get("/api/learn", { query: who() }),
    get("/api/learn/record", { query: who() }),
  ]);
  lessons = overview.lessons;
  showLessons();
  byId("standing").textContent =
    `${counted(overview.puzzles.solved, "puzzle")} solved first time. You are on step ${overview.puzzles.difficulty} of 5.`;
  /** @type {{level: string, win: number, draw: number, loss: number}[]} */
  const levels = record.levels;
  const rows = levels.map(({ level, win, draw, loss }) =>
    el("tr", {}, ...[title(level), win, draw, loss].map((cell) => el("td", {}, `${cell}`))),
  );
  byId("record").replaceChildren(...rows);
  byId("advice").textContent = adviceText(record.suggestion);
  byId("advice").hidden = !record.suggestion;
  /** @type {{source: string}[]} */
  const sets = overview.sets;
  field("set").replaceChildren(...sets.map(({ source }) => new Option(source, source, false, source === set)));
  await showProblems();
}

async function resume() {
  await showProgress();
  const next = lessons.findIndex((lesson) => !lesson.solved);
  if (next < 0) await beginPuzzle();
  else beginLesson(next);
}

onClick("puzzle", beginPuzzle);
field("set").addEventListener("change", () => attempt(showProblems));
problemList.addEventListener("change", () => attempt(beginProblem));
onFile("file", async (file) => {
  const { added, known } = await importFile(file);
  await showProgress(file.name);
  if (field("set").value !== file.name)
    return toast(
      known && !added ? "Those are already here, under another name." : "That file has no set-up positions.",
    );
  problemList.selectedIndex = 1;
  await beginProblem();
});
showCompiling();
startPage();
offerPlayers(resume);
attempt(loadPlayers);
