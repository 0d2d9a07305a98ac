// The compressed parts of the page.

/** @param {string} packed Deflated, and then in Base64. */
export function unpacked(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/** @param {Uint8Array} bytes Numbers of seven bits at a time, low bits first. */
export function varints(bytes) {
  const numbers = new Uint32Array(bytes.length);
  let count = 0;
  let shift = 0;
  for (const byte of bytes) {
    numbers[count] |= (byte & 0x7f) << shift;
    shift += 7;
    if (byte >= 0x80) continue;
    count++;
    shift = 0;
  }
  return numbers.subarray(0, count);
}
