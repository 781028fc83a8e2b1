// Sorts a table by the heading that is chosen. A cell's data-key, where it has one, is its exact number.
// The address holds each table's order, so that Back and a link keep it: ?sort1=-5 is the first by column 5, descending.

/** The cell that starts in a column; none where a wider cell covers it.
 * @param {HTMLTableRowElement} row @param {number} column */
function cellAt(row, column) {
  let at = 0;
  for (const cell of row.cells) {
    if (at === column) return cell.colSpan === 1 ? cell : undefined;
    at += cell.colSpan;
  }
  return undefined;
}

/** @param {HTMLTableElement} table @param {HTMLTableCellElement} heading @param {number} sign */
function sortBy(table, heading, sign) {
  for (const other of table.querySelectorAll("[aria-sort]")) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const words = new Intl.Collator("en", { numeric: true });
  const rows = [...table.tBodies[0].rows].sort((one, other) => {
    const [a, b] = [one, other].map((row) => cellAt(row, heading.cellIndex));
    if (!a || !b) return Number(!a) - Number(!b); // rows without this number go last, either way
    const numeric = a.dataset.key && b.dataset.key;
    return (
      sign *
      (numeric
        ? Number(a.dataset.key) - Number(b.dataset.key)
        : words.compare(a.textContent ?? "", b.textContent ?? ""))
    );
  });
  table.tBodies[0].append(...rows);
}

/** @param {HTMLTableElement} table @param {number} number */
function listenTo(table, number) {
  const setting = `sort${number + 1}`;
  const order = Number(new URLSearchParams(location.search).get(setting));
  for (const heading of [...table.querySelectorAll("th")].filter((cell) => cell.querySelector("button"))) {
    if (Math.abs(order) === heading.cellIndex + 1) sortBy(table, heading, Math.sign(order));
    heading.querySelector("button")?.addEventListener("click", () => {
      const [sign, address] = [heading.getAttribute("aria-sort") === "ascending" ? -1 : 1, new URL(location.href)];
      sortBy(table, heading, sign);
      address.searchParams.set(setting, String(sign * (heading.cellIndex + 1)));
      history.replaceState(null, "", address);
    });
  }
}

export function makeSortable() {
  for (const [number, table] of [...document.querySelectorAll("table")].entries()) listenTo(table, number);
}
