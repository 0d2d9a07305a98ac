// Numbers in words.

const NUMBERS = new Intl.NumberFormat("en");

/** @param {number} number */
export function grouped(number) {
  return NUMBERS.format(number);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}
