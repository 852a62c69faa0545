// Tells a finger that came down twice from two taps that were meant. Nothing that puts down a card is dropped.
const SLIP = 350; // too soon to have read the screen again
const BOUNCE = 180; // quicker than anyone taps a pair of cards
const DOUBLE_CLICK = 100; // quicker than anyone counts, on a key that is tapped in runs

/**
 * A card that may be a bounce gets `data-doubled`, so that the table asks. Any other slip is left out.
 * @param {(why: string) => void} ignored called for each tap that is left out
 */
export function watchForDoubleTaps(ignored) {
  let last = { value: "", time: Number.NEGATIVE_INFINITY, x: 0, y: 0 };
  let byTouch = false;
  document.addEventListener("pointerdown", (event) => {
    byTouch = event.pointerType === "touch";
  });
  document.addEventListener("click", (event) => {
    const key = event.target instanceof Element && event.target.closest("#live[data-taps] button");
    if (!(key instanceof HTMLButtonElement)) return;
    const couldBeDouble = event.detail > (byTouch ? 0 : 1);
    const since = couldBeDouble ? event.timeStamp - last.time : Number.POSITIVE_INFINITY;
    const [isSame, isCard, repeats] = [key.value === last.value, key.value.startsWith("card "), "repeats" in key.dataset];
    const isSlip = since < SLIP && (isSame ? !repeats : covers(key, last));
    if (isSlip && !isCard) {
      event.preventDefault();
      ignored(isSame ? "A double tap counts once. If you meant two, tap again." : "The keys changed under a double tap, so it counts once.");
      return;
    }
    const isBounce = repeats ? !byTouch && since < DOUBLE_CLICK : since < BOUNCE;
    key.toggleAttribute("data-doubled", isSame ? isCard && isBounce : isSlip);
    last = { value: key.value, time: event.timeStamp, x: event.clientX, y: event.clientY };
  });
}

/**
 * @param {Element} key
 * @param {{x: number, y: number}} point
 */
function covers(key, { x, y }) {
  const box = key.getBoundingClientRect();
  return box.left < x && x < box.right && box.top < y && y < box.bottom;
}
