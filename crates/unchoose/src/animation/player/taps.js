// Taps on parts that may be replaced between the press and the release, which would swallow a click.

/** A pointer that moves further is scrolling or dragging. */
const SLOP_PX = 10;
const DOUBLE_CLICK_MS = 500;

/**
 * @param {MouseEvent} one
 * @param {MouseEvent} other
 */
function areClose(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) <= SLOP_PX;
}

/**
 * Calls `act` with what was pressed, once it is released. A double click acts once, since its second half
 * would land on whatever the first has put there.
 * @param {HTMLElement} host
 * @param {(target: Element) => void} act
 */
export function onTap(host, act) {
  /** @type {{event: PointerEvent, target: Element} | undefined} */
  let press;
  /** @type {PointerEvent | undefined} */
  let latest;
  host.addEventListener("pointerdown", (event) => {
    const isPlain = event.button === 0 && event.isPrimary && !event.ctrlKey;
    press = isPlain && event.target instanceof Element ? { event, target: event.target } : undefined;
  });
  for (const type of ["pointercancel", "contextmenu"]) host.addEventListener(type, () => (press = undefined));
  host.addEventListener("pointerup", (event) => {
    const pressed = press;
    press = undefined;
    if (!pressed || !areClose(pressed.event, event)) return;
    const isSecond = latest && pressed.event.timeStamp - latest.timeStamp < DOUBLE_CLICK_MS && areClose(latest, event);
    latest = event;
    if (!isSecond) act(pressed.target);
  });
  // Assistive software clicks without a pointer.
  host.addEventListener("click", ({ detail, target }) => detail === 0 && target instanceof Element && act(target));
}
