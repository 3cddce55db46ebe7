// The header and the game status are sticky. Their heights depend on the user's font size.

import { getElement } from "./dom.js";

/** Publishes each element's height as the CSS property `--ID-height`, for use in scroll offsets. */
export function observeStickyHeights(...ids: string[]): void {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      document.documentElement.style.setProperty(`--${target.id}-height`, `${target.getBoundingClientRect().height}px`);
    }
  });
  for (const id of ids) observer.observe(getElement(id));
}
