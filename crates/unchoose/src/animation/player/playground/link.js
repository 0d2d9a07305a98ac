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
  return [...(form?.fields.map(({ key }) => key) ?? []), ...(form?.unseen ?? [])];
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
 * @param {Offer} offer
 * @param {URLSearchParams} link
 */
export function readLink(offer, link) {
  const problem = link.get("problem")?.trim().toLowerCase() || offer.problem;
  const form = FORMS.get(problem);
  const picked = examplesOf(offer, problem).find(({ name }) => name !== "" && name === link.get(form?.picker ?? ""));
  const keys = keysOf(form).filter((key) => link.has(key) && !(picked && key === form?.picker));
  const given = Object.fromEntries(keys.map((key) => [key, link.getAll(key).join(" ")]));
  const implied = form?.fields.map(({ key, options }) => options?.find(({ value }) => value === given[key])?.also);
  return Object.assign(inputOf(offer, problem, picked), ...(implied ?? []), given);
}

/**
 * @param {Offer} offer
 * @param {Input} input
 */
export function writeLink(offer, input) {
  const { problem } = input;
  const start = inputOf(offer, problem);
  const isWorthSaying = (/** @type {string} */ key) =>
    input[key] !== start[key] || (input[key] !== "" && input[key].length <= LONGEST_REPEATED);
  const keys = keysOf(FORMS.get(problem)).filter(isWorthSaying);
  if (problem !== "queens" || offer.problem !== "queens") keys.unshift("problem");
  return keys.map((key) => [key, input[key]]);
}
