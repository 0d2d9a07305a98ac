// Fits the labels of the tree's nodes into the room that they have.

const LETTERS = new Intl.Segmenter();
/** No node has room for more. */
const MOST_LETTERS = 40;
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/**
 * In pixels, when it is bold.
 * @param {string} text
 * @param {number} fontSize
 */
export function textWidth(text, fontSize) {
  ruler.font = `700 ${fontSize}px system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

/**
 * The label, or as much of it as fits before an ellipsis. It keeps at least one letter.
 * @param {string} label
 * @param {number} fontSize
 * @param {number} room
 */
export function fitted(label, fontSize, room) {
  const letters = [];
  for (const { segment } of LETTERS.segment(label)) if (letters.push(segment) > MOST_LETTERS) break;
  if (letters.length <= MOST_LETTERS && textWidth(label, fontSize) <= room) return label;
  for (let count = letters.length - 1; count > 0; count--) {
    const short = `${letters.slice(0, count).join("")}…`;
    if (textWidth(short, fontSize) <= room) return short;
  }
  return letters[0] ?? "";
}
