// The fields of one problem.

import { byId, html } from "../dom.js";
import { grouped } from "../phrases.js";

/** @import { Trace } from "../trace.js" */
/** @import { Example, Field, Form, Input, Option } from "./forms.js" */
/** @import { Refusal } from "./run.js" */

/** Keys that are typed closer together are one edit for Back. */
const TYPING_PAUSE_MS = 1500;

/**
 * @param {string} key
 * @param {Option} option
 */
function radio(key, { value, name }) {
  return html("label", {}, [html("input", { type: "radio", name: key, value }), name ?? value]);
}

/** @param {Field} field */
function control({ key, options, hasLines, placeholder = "" }) {
  const id = `field-${key}`;
  const described = { id, "aria-describedby": `message-${key}` };
  if (options) {
    const attributes = { ...described, class: "options", role: "radiogroup", "aria-labelledby": `name-${key}` };
    return html(
      "div",
      attributes,
      options.map((option) => radio(key, option)),
    );
  }
  const typed = {
    ...described,
    name: key,
    placeholder,
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  };
  return hasLines ? html("textarea", { ...typed, rows: 1 }) : html("input", { ...typed, type: "text" });
}

/** @param {Field} field */
function fieldBox(field) {
  const { key, name, options, width = "" } = field;
  return html("div", { class: `field ${width}` }, [
    options ? html("span", { id: `name-${key}` }, [name]) : html("label", { for: `field-${key}` }, [name]),
    control(field),
    html("p", { id: `message-${key}`, class: "message", role: "alert" }),
  ]);
}

/** @param {HTMLTextAreaElement} area */
function fitHeight(area) {
  area.style.height = "auto";
  area.style.height = `${area.scrollHeight + 2}px`;
}

export class Editor {
  #host = byId("editor");
  /** @type {Field[]} */
  #fields = [];
  /** @type {Example[]} */
  #examples = [];
  #typed = { key: "", at: -Infinity };

  /**
   * @param {(changes: Input, goesOnTyping: boolean) => void} edit
   * @param {(step: number) => void} jump
   */
  constructor(edit, jump) {
    this.jump = jump;
    this.#host.addEventListener("input", (event) => {
      const { name, value } = /** @type {HTMLInputElement} */ (event.target);
      const also = this.#fields.find(({ key }) => key === name)?.options?.find((it) => it.value === value)?.also;
      const changes = name === "example" ? this.#examples[Number(value)].input : { ...also, [name]: value };
      edit(changes, this.#goesOnTyping(name, event));
    });
    byId("to-editor").addEventListener("click", () => this.#host.scrollIntoView({ block: "nearest" }));
    addEventListener("resize", () => this.#host.querySelectorAll("textarea").forEach(fitHeight));
  }

  /**
   * @param {Form | undefined} form
   * @param {Example[]} examples
   */
  build(form, examples) {
    const options = examples.map(({ name }, index) => ({ value: String(index), name }));
    this.#fields = form?.fields ?? [];
    this.#examples = examples;
    this.#host.hidden = this.#fields.length === 0;
    byId("to-editor").hidden = this.#host.hidden;
    this.#host.replaceChildren(
      ...this.#fields.map(fieldBox),
      examples.length > 1 ? fieldBox({ key: "example", name: "Examples", options }) : "",
      html("p", { id: "verdict", role: "status", hidden: "" }),
      html("p", { id: "hint", class: "hint" }, [form?.hint]),
    );
  }

  /**
   * @param {Input} input
   * @param {Refusal} [refusal]
   */
  draw(input, refusal) {
    const matches = (/** @type {Example} */ example) =>
      Object.entries(example.input).every(([key, text]) => input[key] === text);
    /** @type {Input} */
    const values = { ...input, example: String(this.#examples.findIndex(matches)) };
    for (const { key, options } of this.#fields) {
      // A link or the command may ask for a size that has no button.
      byId(`field-${key}`).querySelector(".extra")?.remove();
      if (options && refusal?.field !== key && options.every(({ value }) => value !== input[key])) {
        byId(`field-${key}`).appendChild(radio(key, { value: input[key] })).className = "extra";
      }
      byId(`field-${key}`).setAttribute("aria-invalid", String(refusal?.field === key));
      byId(`message-${key}`).textContent = refusal?.field === key ? refusal.message : "";
    }
    for (const part of this.#host.querySelectorAll("input, textarea")) {
      const field = /** @type {HTMLInputElement} */ (part);
      if (field.type === "radio") field.checked = field.value === values[field.name];
      else if (field.value !== values[field.name]) field.value = values[field.name];
      if (part instanceof HTMLTextAreaElement) fitHeight(part);
    }
    byId("verdict").hidden = !input.mistake || refusal !== undefined;
    byId("hint").hidden = !byId("verdict").hidden || !byId("hint").textContent;
    const hasField = this.#fields.some(({ key }) => key === refusal?.field);
    byId("trouble").hidden = !refusal || hasField;
    byId("trouble").textContent = refusal ? `This link's ${refusal.field} can't be shown: ${refusal.message}.` : "";
  }

  /**
   * Says what the mistake that is switched on has done.
   * @param {Trace} trace
   */
  drawVerdict({ firstWrongStep: step, isOver, isCut }) {
    const harmless = isCut ? "It does no harm before the trace is cut." : "On this input it does no harm.";
    const text = step ? `Go to its first wrong step, ${grouped(step)}` : isOver ? harmless : "No harm so far…";
    if (byId("verdict").textContent === text) return;
    const button = html("button", { type: "button" }, [text]);
    button.addEventListener("click", () => this.jump(step ?? 0));
    byId("verdict").replaceChildren(step ? button : text);
  }

  /**
   * @param {string} key
   * @param {Event} event
   */
  #goesOnTyping(key, event) {
    const isKeystroke =
      event instanceof InputEvent && !event.inputType.includes("From") && (event.data ?? "").length <= 1;
    const goesOn = isKeystroke && key === this.#typed.key && event.timeStamp - this.#typed.at < TYPING_PAUSE_MS;
    this.#typed = { key, at: isKeystroke ? event.timeStamp : -Infinity };
    return goesOn;
  }
}
