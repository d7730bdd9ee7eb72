// Python has drawn and typeset everything, with names escaped. This swaps the pieces in.

const diagram = document.getElementById("diagram");
const details = document.getElementById("details");
const stacked = matchMedia("(max-width: 900px)");
const { parts, results } = await unpack(document.getElementById("content").textContent);
const partOf = new Map(parts.flatMap((part) => Object.keys(part.entries).map((id) => [id, part])));
let shownPart = null;

async function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

// Choosing

function rowOf(id) {
  return document.querySelector(`tr[data-entry="${id}"]`);
}

function choose(id) {
  const part = partOf.get(id);
  showView(part);
  for (const edge of diagram.querySelectorAll("[data-entry]")) {
    edge.classList.toggle("chosen", edge.dataset.entry === id);
  }
  document.querySelector("tr[aria-selected]")?.removeAttribute("aria-selected");
  const row = rowOf(id);
  row.setAttribute("aria-selected", "true");
  if (!row.hidden) {
    makeTabStop(row);
    revealInTable(row);
  }
  details.innerHTML = part.entries[id].map((number) => part.lines[number]).join("\n");
  details.scrollTop = 0;
}

function chooseAndLink(id) {
  choose(id);
  history.replaceState(null, "", `#${id}`);
}

function showView(part) {
  if (part === shownPart) return;
  shownPart = part;
  diagram.innerHTML = part.view;
  // A wide copy of each line is easy to hit, and lights up when the edge is chosen.
  for (const edge of diagram.querySelectorAll("[data-entry]")) {
    const halo = edge.querySelector("path").cloneNode();
    halo.classList.add("halo");
    edge.prepend(halo);
  }
}

// Unlike scrollIntoView, this leaves the page itself where it is.
function revealInTable(row) {
  const pane = row.closest(".rows");
  const heading = pane.querySelector("thead").offsetHeight;
  const least = row.offsetTop + row.offsetHeight - pane.clientHeight;
  pane.scrollTop = Math.min(Math.max(pane.scrollTop, least), row.offsetTop - heading);
}

// Tables. Each is one tab stop, and the arrow keys move within it.

function makeTabStop(row) {
  const former = row.parentNode.querySelector("[tabindex]");
  row.tabIndex = 0;
  if (former !== row) former?.removeAttribute("tabindex");
}

function visibleRows(body) {
  return [...body.rows].filter((row) => !row.hidden);
}

function moveWithKeys(event) {
  const row = event.target;
  if (event.key === "Enter" || event.key === " ") {
    event.preventDefault();
    chooseAndLink(row.dataset.entry);
    details.focus();
    return;
  }
  const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: 1e9, Home: -1e9 };
  if (!(event.key in steps)) return;
  event.preventDefault();
  const rows = visibleRows(row.parentNode);
  const next = rows[Math.max(0, Math.min(rows.length - 1, rows.indexOf(row) + steps[event.key]))];
  chooseAndLink(next.dataset.entry);
  next.focus();
}

function folded(text) {
  return text.normalize().toLowerCase().replaceAll("<->", " ↔ ").replaceAll("->", " → ");
}

function filter(section) {
  const words = folded(section.querySelector("input").value).split(/\s+/);
  const verdict = section.querySelector("select")?.value;
  const body = section.querySelector("tbody");
  for (const row of body.rows) {
    const name = folded(row.cells[0].textContent);
    const named = words.every((word) => name.includes(word));
    row.hidden = !named || Boolean(verdict && row.dataset.verdict !== verdict);
  }
  const rows = visibleRows(body);
  const [shown, all] = [rows.length, body.rows.length].map((count) => count.toLocaleString("en"));
  section.querySelector("output").value = `${shown} of ${all}`;
  if (rows.length) makeTabStop(rows.find((row) => row.hasAttribute("aria-selected")) ?? rows[0]);
}

function sortBy(heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const body = heading.closest("table").tBodies[0];
  const names = new Intl.Collator("en", { numeric: true });
  const cells = [...body.rows].map((row) => row.cells[heading.cellIndex]);
  cells.sort((a, b) => {
    const blankLast = !a.textContent - !b.textContent;
    const order = a.dataset.key
      ? a.dataset.key - b.dataset.key
      : names.compare(a.textContent, b.textContent);
    return blankLast || sign * order;
  });
  body.replaceChildren(...cells.map((cell) => cell.parentNode));
}

// Taking things away

async function copyLatex(button) {
  try {
    await navigator.clipboard.writeText(button.dataset.latex);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy as LaTeX"), 1500);
  } catch {
    // A page served without HTTPS has no clipboard, so the reader copies by hand.
    const source = document.createElement("textarea");
    Object.assign(source, { value: button.dataset.latex, readOnly: true, ariaLabel: "LaTeX" });
    button.replaceWith(source);
    source.select();
  }
}

function save(name) {
  const file = new Blob([JSON.stringify(results[name]), "\n"], { type: "application/json" });
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: `${name}.json` });
  link.click();
}

// Wiring

document.addEventListener("click", ({ target }) => {
  const entry = target.closest("[data-entry]");
  if (entry) {
    chooseAndLink(entry.dataset.entry);
    if (stacked.matches) details.scrollIntoView();
  } else if (target.matches("th button")) sortBy(target.parentNode);
  else if (target.dataset.latex) copyLatex(target);
  else if (target.dataset.save) save(target.dataset.save);
  else if (target.closest("svg")) target.closest(".picture")?.classList.toggle("enlarged");
});

details.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector("tr[aria-selected]").focus();
});

for (const section of document.querySelectorAll("section:has(table)")) {
  section.addEventListener("input", () => filter(section));
  section.querySelector("tbody").addEventListener("keydown", moveWithKeys);
  filter(section);
}

function linkedEntry() {
  const id = location.hash.slice(1);
  return partOf.has(id) ? id : undefined;
}

addEventListener("hashchange", () => linkedEntry() && choose(linkedEntry()));
const first = linkedEntry() ?? document.querySelector("tr[data-entry]")?.dataset.entry;
if (first) choose(first);
else if (parts.length) showView(parts[0]);
document.body.dataset.ready = "true";
