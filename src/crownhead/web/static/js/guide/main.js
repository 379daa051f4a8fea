/** Each diagram in the guide can be played. */
import { get } from "../api.js";
import { Board } from "../board/board.js";
import { attempt } from "../dom.js";
import { runExercise } from "../exercise.js";

for (const figure of document.querySelectorAll("figure")) {
  const [picture, caption] = /** @type {HTMLElement[]} */ ([...figure.children]);
  figure.querySelector("button")?.addEventListener("click", () =>
    attempt(async () => {
      const diagrams = await get(`learn/diagrams`, Object.fromEntries(new URLSearchParams(location.search)));
      caption.classList.add("prompt");
      runExercise(new Board(picture), caption, diagrams[figure.dataset.diagram ?? ""], {});
    }),
  );
}
