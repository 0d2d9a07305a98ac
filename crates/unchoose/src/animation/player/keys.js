// The keyboard. A control keeps its own keys only if the keyboard has led to it.

/** @param {EventTarget | null} target */
function takesText(target) {
  return target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type === "text");
}

/**
 * @param {EventTarget | null} control
 * @param {string} key
 */
function meansSomethingTo(control, key) {
  if (!(control instanceof HTMLElement)) return false;
  if (key === " ") return control.matches("button, [type=radio]");
  return key.length > 1 && control.matches("input, [role=toolbar] *");
}

/** @type {Element | null} */
let clicked = null;

/**
 * Whether a key is for the focused control, and not for the player.
 * @param {KeyboardEvent} event
 */
export function isForControl({ key, target }) {
  return takesText(target) || (target !== clicked && meansSomethingTo(target, key));
}

/** @param {Map<string, (isHeld: boolean) => void>} actions By key, in small letters. */
export function connectKeys(actions) {
  document.addEventListener("click", ({ detail }) => {
    // A click that a key has caused has no count.
    if (detail > 0) clicked = document.activeElement;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab") clicked = null;
    const action = actions.get(event.key.toLowerCase());
    if (!action || isForControl(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.target === clicked && clicked instanceof HTMLElement) clicked.blur();
    action(event.repeat);
  });
}
