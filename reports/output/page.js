"use strict";

// Blank cells go last in either direction.
function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const numeric = heading.classList.contains("number");
  const key = (row) => {
    const cell = row.cells[heading.cellIndex];
    return numeric ? cell.dataset.value : cell.textContent;
  };
  const order = (a, b) => (numeric ? a - b : a.localeCompare(b, undefined, { numeric: true }));
  const rows = [...body.rows];
  rows.sort((a, b) => (key(a) === "") - (key(b) === "") || direction * order(key(a), key(b)));
  body.append(...rows);
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
}

for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => sortBy(heading));
}
for (const picture of document.images) {
  picture.addEventListener("click", () => picture.classList.toggle("enlarged"));
}

// Paper can neither unfold nor scroll. Tables of up to so many rows are unfolded for it,
// and one that is wider on screen than so many pixels is printed smaller.
const LONGEST_ON_PAPER = 40;
const WIDEST_ON_PAPER = 950;
let folded = [];
addEventListener("beforeprint", () => {
  const fits = (part) => part.querySelectorAll("tbody tr").length <= LONGEST_ON_PAPER;
  folded = [...document.querySelectorAll("details:not([open])")].filter(fits);
  for (const part of folded) part.open = true;
  for (const table of document.querySelectorAll("table")) {
    table.style.setProperty("--print-zoom", Math.min(1, WIDEST_ON_PAPER / table.offsetWidth));
  }
});
addEventListener("afterprint", () => {
  for (const part of folded) part.open = false;
});
