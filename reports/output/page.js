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

for (const heading of document.querySelectorAll(".table th")) {
  heading.addEventListener("click", () => sortBy(heading));
}

// Paper can neither unfold nor scroll. Everything is unfolded for it, except tables of more than so many rows:
// one that the summary draws on, and any other.
const MOST_ROWS_OF_CHIEF_TABLE = 150;
const MOST_ROWS_OF_OTHER_TABLE = 40;
const MOST_ROWS_KEPT_TOGETHER = 16;
// In pixels: A4 inside its margins, which is narrower than Letter.
const PAPER_WIDTH = 680;
const SMALLEST_ZOOM = 0.85;

// How many columns it takes, from the left, to tell the rows apart.
function labelColumns(table) {
  const rows = [...table.tBodies[0].rows].map((row) => [...row.cells].map((cell) => cell.textContent));
  const tellsApart = (count) => new Set(rows.map((row) => row.slice(0, count).join("\n"))).size === rows.length;
  return [1, 2, 3].find(tellsApart) ?? 1;
}

// Copies of the table that fit the paper. Each has the label columns, and some of the others.
function piecesOf(table) {
  const whole = table.cloneNode(true);
  whole.classList.add("paper");
  whole.style.width = "min-content";
  table.after(whole);
  const widths = [...whole.rows[0].cells].map((cell) => cell.getBoundingClientRect().width);
  whole.remove();
  whole.style.width = "";
  const labels = [...widths.keys()].slice(0, labelColumns(table));
  const widthOf = (columns) => columns.reduce((sum, column) => sum + widths[column], 0);
  const grouped = (room) => {
    const groups = [[...labels]];
    for (const column of [...widths.keys()].slice(labels.length)) {
      const isFull = widthOf([...groups.at(-1), column]) > room && groups.at(-1).length > labels.length;
      if (isFull) groups.push([...labels]);
      groups.at(-1).push(column);
    }
    return groups;
  };
  // Slightly smaller print is worth it where it saves a piece.
  const [natural, smaller] = [PAPER_WIDTH, PAPER_WIDTH / SMALLEST_ZOOM].map(grouped);
  const groups = smaller.length < natural.length ? smaller : natural;
  return groups.map((columns) => {
    const piece = whole.cloneNode(true);
    for (const row of piece.rows) row.replaceChildren(...columns.map((column) => row.cells[column]));
    piece.classList.toggle("short", piece.rows.length <= MOST_ROWS_KEPT_TOGETHER + 1);
    piece.style.zoom = Math.min(1, PAPER_WIDTH / widthOf(columns));
    return piece;
  });
}

let unfolded = [];
function leavePaper() {
  for (const piece of document.querySelectorAll("table.paper")) piece.remove();
  for (const part of unfolded) part.open = false;
}
addEventListener("beforeprint", () => {
  leavePaper();
  const most = (part) => (part.matches(".chief-table") ? MOST_ROWS_OF_CHIEF_TABLE : MOST_ROWS_OF_OTHER_TABLE);
  const fits = (part) => part.querySelectorAll("tbody tr").length <= most(part);
  unfolded = [...document.querySelectorAll("details:not([open])")].filter(fits);
  for (const part of unfolded) part.open = true;
  for (const table of document.querySelectorAll(".table[open] table")) table.after(...piecesOf(table));
});
addEventListener("afterprint", () => {
  leavePaper();
  unfolded = [];
});
