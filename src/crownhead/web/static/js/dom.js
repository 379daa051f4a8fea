/** Small helpers for building the page. Text only ever goes in as text. */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** An input, select, textarea or button. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Node[]} children
 */
export function shape(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} kind such as "red-king" */
export const disc = (kind) =>
  shape("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, shape("use", { href: `#crownhead-${kind}` }));

let toastTimer = 0;

/** A passing message. @param {string} text */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 2500 + 45 * text.length);
}

/** Tell a screen reader. @param {string} text */
export function announce(text) {
  const announcer = byId("announcer");
  announcer.append(el("p", {}, text));
  while (announcer.children.length > 3) announcer.firstChild?.remove();
}

/**
 * Run something, and show the reason if it fails.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if (error.name !== "AbortError") toast(error.message);
    if (error.name !== "AbortError" && error.name !== "Refusal") throw error;
  }
}

/** @param {string} id @param {() => unknown} action */
export const onClick = (id, action) => byId(id).addEventListener("click", () => attempt(action));

/** @param {Choice} choice */
export const button = ([label, action], className = "") =>
  el("button", { type: "button", className, onclick: () => attempt(action) }, label);

/**
 * Fill the box where the page talks to the player, or hide it if there is nothing to say.
 * @param {HTMLElement} box
 * @param {(Node | string)[]} content
 * @param {Choice[]} choices the first is the one to press
 */
export function prompt(box, content = [], choices = []) {
  const hadFocus = box.contains(document.activeElement);
  const buttons = choices.map((choice, at) => button(choice, at ? "" : "main"));
  box.replaceChildren(...content.map((part) => (typeof part === "string" ? el("p", {}, part) : part)));
  if (buttons.length) box.append(el("div", { className: "actions" }, ...buttons));
  box.hidden = !content.length;
  if (typeof content[0] === "string") announce(content[0]);
  const square = /** @type {HTMLElement | null} */ (document.querySelector('[data-square][tabindex="0"]'));
  if (hadFocus) (buttons[0] ?? square)?.focus({ preventScroll: true });
}

/**
 * Ask before doing something that cannot be undone.
 * @param {string} question
 * @param {string} yes
 * @param {Node[]} extras
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes, ...extras) {
  const no = el("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const answers = el("div", { className: "actions" }, no, el("button", { className: "main", value: "yes" }, yes));
  const form = el("form", { method: "dialog", className: "card" }, el("h2", {}, question), ...extras, answers);
  const dialog = el("dialog", { ariaLabel: question }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}

/** Copy some text. Over plain HTTP there is no clipboard object, so use the older way. @param {string} text */
export async function copy(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const area = el("textarea", { value: text, className: "unseen", readOnly: true });
  (focused?.parentElement ?? document.body).append(area);
  area.select();
  let copied = document.execCommand("copy");
  area.remove();
  focused?.focus({ preventScroll: true });
  if (!copied && navigator.clipboard) {
    copied = await navigator.clipboard.writeText(text).then(
      () => true,
      () => false,
    );
  }
  toast(copied ? "Copied." : "This browser will not copy for you. Select the text and copy it yourself.");
}

/** @param {(file: File) => unknown} action what to do with each file dropped on the page */
export function onDrop(action) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length) event.preventDefault();
    for (const file of files) await attempt(() => action(file));
  });
}

/** @param {string} id a file input @param {(file: File) => unknown} action */
export function onFile(id, action) {
  field(id).addEventListener("change", async () => {
    for (const file of [...(field(id).files ?? [])]) await attempt(() => action(file));
    field(id).value = "";
  });
  onDrop(action);
}

/** @param {number} milliseconds */
export const pause = (milliseconds) =>
  milliseconds > 0 ? new Promise((resolve) => setTimeout(resolve, milliseconds)) : Promise.resolve();
