// Starts the index. A reader who leaves for an explorer, and follows its link back, finds the order and the place kept.

import { makeSortable } from "./sortable.js";

const SETTLING_MS = 1500;
const LEFT_FROM = `plygraph ${location.pathname}`;
const explorerLinks = [...document.querySelectorAll("a")].filter((link) => link.pathname.endsWith("/explorer.html"));

/** Where the reader left, if they have just come back. A browser may allow a file no storage.
 * @returns {{search: string, link: number, top: number} | null} */
function placeLeft() {
  try {
    const stored = sessionStorage.getItem(LEFT_FROM);
    sessionStorage.removeItem(LEFT_FROM);
    return location.search || location.hash ? null : JSON.parse(stored ?? "null");
  } catch {
    return null;
  }
}

const left = placeLeft();
if (left?.search) history.replaceState(null, "", left.search);
makeSortable();
const leftBy = left && explorerLinks[left.link];
if (leftBy) {
  leftBy.closest("details")?.setAttribute("open", "");
  leftBy.focus();
  const scrollBack = () => scrollBy(0, leftBy.getBoundingClientRect().top - left.top);
  scrollBack();
  // A picture above it may take more room once it has loaded.
  document.addEventListener("load", scrollBack, { capture: true, signal: AbortSignal.timeout(SETTLING_MS) });
}
for (const [link, element] of explorerLinks.entries()) {
  element.addEventListener("click", () => {
    const { top } = element.getBoundingClientRect();
    sessionStorage.setItem(LEFT_FROM, JSON.stringify({ search: location.search, link, top }));
  });
}
