/** Picking a name, so that several people can share one device. */
import { get, post } from "./api.js";
import { attempt, confirmed, el, field } from "./dom.js";
import { recall, remember } from "./preferences.js";

const ADD = "\n"; // no name can be this

export const learner = () => recall("learner", "");

async function list() {
  /** @type {string[]} */
  const names = await get("learn/names");
  if (!names.includes(learner())) remember("learner", "");
  const options = [
    new Option("Anyone", ""),
    ...names.map((name) => new Option(name, name)),
    new Option("Add a name…", ADD),
  ];
  field("learner").replaceChildren(...options);
  field("learner").value = learner();
}

async function add() {
  const input = el("input", { maxLength: 30, required: true, ariaLabel: "Name" });
  if (await confirmed("What is your name?", "Add", input)) {
    remember("learner", (await post("learn/names", { name: input.value })).name);
  }
}

/** @param {() => unknown} changed */
export async function offerLearners(changed) {
  field("learner").addEventListener("change", async () => {
    if (field("learner").value === ADD) await attempt(add);
    else remember("learner", field("learner").value);
    await attempt(list);
    await attempt(changed);
  });
  await list();
}
