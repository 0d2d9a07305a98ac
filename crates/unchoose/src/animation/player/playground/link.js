// An input as the keys of a link. What a link leaves out is as in the example that the page opens with.

import { FORMS } from "./forms.js";

/** @import { Example, Form, Input } from "./forms.js" */
/** @typedef {{problem: string, examples: Example[], mostSteps: number}} Offer What the page was made for. */

/** A longer text is left out of a link if the page has it anyway. */
const LONGEST_REPEATED = 300;

/**
 * The page's own examples of a problem, or else the usual ones.
 * @param {Offer} offer
 * @param {string} problem
 */
export function examplesOf(offer, problem) {
  return problem === offer.problem && offer.examples.length > 0 ? offer.examples : (FORMS.get(problem)?.examples ?? []);
}

/** @param {Form} [form] */
function keysOf(form) {
  return [...(form?.fields.map(({ key }) => key) ?? []), ...(form?.fixed ?? [])];
}

/**
 * @param {Offer} offer
 * @param {string} problem
 * @param {Example} [example]
 * @returns {Input}
 */
export function inputOf(offer, problem, example = examplesOf(offer, problem)[0]) {
  const form = FORMS.get(problem);
  const empty = Object.fromEntries(keysOf(form).map((key) => [key, ""]));
  return { ...empty, ...form?.examples[0]?.input, ...example?.input, problem };
}

/**
 * The example that a link starts from, if it names one.
 * @param {Offer} offer
 * @param {string} problem
 * @param {(key: string) => string | null} valueOf
 */
function pickedExample(offer, problem, valueOf) {
  const wanted = valueOf(FORMS.get(problem)?.picker ?? "");
  return examplesOf(offer, problem).find(({ name }) => name !== "" && name === wanted);
}

/**
 * @param {Offer} offer
 * @param {URLSearchParams} link
 */
export function readLink(offer, link) {
  const problem = link.get("problem")?.trim().toLowerCase() || offer.problem;
  const form = FORMS.get(problem);
  const picked = pickedExample(offer, problem, (key) => link.get(key));
  /** @type {Input} */
  const given = {};
  /** @type {Input} */
  const implied = {};
  for (const key of keysOf(form).filter((it) => link.has(it) && !(picked && it === form?.picker))) {
    const text = link.getAll(key).join(" ");
    const options = form?.fields.find((field) => field.key === key)?.options;
    const option = options?.find(({ value }) => value === text.trim().toLowerCase());
    given[key] = option?.value ?? text;
    Object.assign(implied, option?.also);
  }
  return { ...inputOf(offer, problem, picked), ...implied, ...given };
}

/**
 * @param {Offer} offer
 * @param {Input} input
 */
export function writeLink(offer, input) {
  const { problem } = input;
  const form = FORMS.get(problem);
  const picked = pickedExample(offer, problem, (key) => input[key]);
  const start = inputOf(offer, problem, picked);
  const isShort = (/** @type {string} */ key) => input[key] !== "" && input[key].length <= LONGEST_REPEATED;
  const isRepeated = (/** @type {string} */ key) =>
    (picked && key === form?.picker) || (isShort(key) && !form?.fixed?.includes(key));
  const keys = keysOf(form).filter((key) => input[key] !== start[key] || isRepeated(key));
  if (problem !== "queens" || offer.problem !== "queens") keys.unshift("problem");
  return keys.map((key) => [key, input[key]]);
}
