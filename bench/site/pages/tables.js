"use strict";

const alphabet = new Intl.Collator("en", { numeric: true });

// Figures sort from the highest first, and a line with no figure always comes last.
function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const numeric = heading.classList.contains("number");
  const before = heading.getAttribute("aria-sort");
  const descending = before ? before === "ascending" : numeric;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");

  const lines = Array.from(body.rows, (row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, key: numeric ? cell.dataset.value : cell.textContent };
  });
  const compare = numeric ? (a, b) => a - b : alphabet.compare;
  lines.sort((a, b) => !a.key - !b.key || (descending ? -1 : 1) * compare(a.key, b.key));
  body.replaceChildren();
  for (const { row } of lines) body.append(row);
}

function filter() {
  const chosen = (id) => document.getElementById(id).value;
  const words = chosen("words").toLowerCase().split(/\s+/);
  const rows = document.querySelectorAll("#leaderboard tbody tr");
  let shown = 0;
  for (const row of rows) {
    const name = row.cells[0].textContent.toLowerCase();
    row.hidden = !words.every((word) => name.includes(word)) ||
      ["kind", "runtime"].some((id) => chosen(id) && chosen(id) !== row.dataset[id]);
    if (!row.hidden) ++shown;
  }
  document.getElementById("shown").textContent = shown ? `${shown} of ${rows.length} shown` : "Nothing matches";
}

for (const button of document.querySelectorAll("thead button")) {
  button.addEventListener("click", () => sortBy(button.parentNode));
}

const filters = document.getElementById("filters");
if (filters) {
  filters.hidden = false;
  for (const event of ["input", "change"]) filters.addEventListener(event, filter);
  // The browser restores the choices on the way back from a device's page.
  addEventListener("pageshow", filter);
}
