// Filters, sorting and enlarging. Without this script every row is simply shown.
// The address is the only state of a view, so Back, reloading and bookmarks all restore it.
"use strict";

const SPELLINGS = {{ spellings | tojson }};
const form = document.querySelector("form[data-filters]");
const table = document.querySelector("table.sortable");
const list = form ? document.getElementById(form.dataset.filters) : table?.tBodies[0];
const rows = list ? [...list.children] : [];
const fields = form ? [...form.querySelectorAll("input, select")] : [];
const headings = table ? [...table.querySelectorAll("th[data-column]")] : [];
const searched = new Map();

function asTyped(text) {
  const plain = text.normalize("NFKD").toLowerCase();
  return SPELLINGS.reduce((done, [from, to]) => done.replace(new RegExp(from, "g"), to), plain);
}

function hasWords(row, typed) {
  if (!searched.has(row)) searched.set(row, asTyped(row.textContent));
  return typed.split(/\s+/).every((word) => searched.get(row).includes(word));
}

function hasCode(row, typed) {
  const digits = typed.replace(/["'=\s]/g, "").replace(/[,·•]/, ".");
  if (!/^[\d.]+$/.test(digits)) return hasWords(row, typed);
  // A code may be written with zeros after it, and people leave out the "0." before it.
  const code = row.dataset.code.padEnd(digits.length + 2, "0");
  return code.startsWith(digits) || code.startsWith(digits.replace(/^\.?/, "0."));
}

function matcher(field) {
  const typed = asTyped(field.value).trim();
  if (field.name === "text") return (row) => hasWords(row, typed);
  if (field.name === "prefix") return (row) => hasCode(row, typed);
  return (row) => row.dataset[field.name].split(" ").includes(field.value);
}

function filter(asked) {
  for (const field of fields) {
    const value = asked.get(field.name) ?? "";
    if (field.value !== value) field.value = value;
    if (field.selectedIndex < 0) field.selectedIndex = 0;
  }
  const chosen = fields.filter((field) => field.value.trim());
  const matchers = chosen.map(matcher);
  const linked = document.getElementById(location.hash.slice(1));
  for (const row of rows) row.hidden = row !== linked && !matchers.every((matches) => matches(row));
  const shown = rows.filter((row) => !row.hidden).length.toLocaleString("en");
  const terms = chosen.map((f) => `${f.dataset.label}: ${f.selectedOptions?.[0].text ?? f.value}`);
  const count = `${shown} of ${rows.length.toLocaleString("en")} ${form.dataset.noun}`;
  form.querySelector("output").value = count + (terms.length ? ` (${terms.join("; ")})` : "");
  form.hidden = false;
}

function sort(order) {
  const sign = order.startsWith("-") ? -1 : 1;
  const heading = headings.find((th) => th.dataset.column === order.replace(/^-/, ""));
  for (const other of headings) other.removeAttribute("aria-sort");
  heading?.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const keyed = rows.map((row) => {
    const cell = row.cells[heading?.cellIndex];
    const text = cell?.dataset.value ?? cell?.textContent.trim() ?? "";
    const isNumber = heading?.classList.contains("number");
    return { row, key: text === "" ? null : isNumber ? Number(text.replaceAll(",", "")) : text };
  });
  // Empty cells go last in either direction.
  keyed.sort((a, b) => (a.key === null) - (b.key === null) || sign * ((a.key > b.key) - (a.key < b.key)));
  if (keyed.some(({ row }, place) => row !== list.children[place])) {
    list.replaceChildren(...keyed.map(({ row }) => row));
  }
}

function show() {
  const asked = new URLSearchParams(location.search);
  if (form) filter(asked);
  if (table) sort(asked.get("sort") ?? "");
}

function go(name, value, isTyping) {
  const asked = new URLSearchParams(location.search);
  if (value) asked.set(name, value);
  else asked.delete(name);
  // All the keystrokes of one search are one step of the history.
  const step = isTyping && history.state === name ? "replaceState" : "pushState";
  history[step](isTyping ? name : null, "", asked.size ? `?${asked}` : location.pathname);
  show();
}

if (form) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => go(target.name, target.value, target.type === "search"));
  const download = form.querySelector("a[download]");
  download.addEventListener("click", () => {
    const lines = [...list.children].filter((row) => !row.hidden).map((row) => row.dataset.csv);
    URL.revokeObjectURL(download.href);
    download.href = URL.createObjectURL(new Blob([download.dataset.csv, ...lines], { type: "text/csv" }));
  });
}
for (const heading of headings) {
  heading.querySelector("button").addEventListener("click", () => {
    const isAscending = heading.getAttribute("aria-sort") === "ascending";
    go("sort", (isAscending ? "-" : "") + heading.dataset.column, false);
  });
}
for (const button of document.querySelectorAll("figure button")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", button.closest("figure").classList.toggle("enlarged"));
  });
}
const narrow = matchMedia("(max-width: 60rem)");
narrow.onchange = () => (document.querySelector(".subjects details").open = !narrow.matches);
narrow.onchange();
addEventListener("popstate", show);
addEventListener("pageshow", show);
show();
