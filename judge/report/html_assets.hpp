#pragma once

#include <string_view>

namespace judge {

constexpr std::string_view page_style = R"css(
:root { color-scheme: light dark; --ink: #1b1f24; --paper: #fff; --panel: #f4f6f8; --rule: #d0d7de; --quiet: #57606a;
  --good: #116329; --bad: #b3261e; --unsure: #7d4e00; --accent: #0b5cad; --mark: #ffe58a }
@media (prefers-color-scheme: dark) { :root { --ink: #e6edf3; --paper: #14181d; --panel: #1f252c; --rule: #3d444d;
  --quiet: #a0aab5; --good: #6fdd8b; --bad: #ff9b92; --unsure: #f0c24b; --accent: #79b8ff; --mark: #664d00 } }
body, dialog { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper) }
main { max-width: 72rem; margin: 1.5rem auto; padding: 0 .75rem }
h1, h2, h3, p, li, summary { overflow-wrap: anywhere }
h1 { margin-bottom: .2em } h2 span, h3 span { font-weight: normal; margin-left: .6em } h3 { margin-bottom: 0 }
h4 { margin-bottom: 0 } p { margin: .4em 0 }
section { border-top: 1px solid var(--rule); margin-top: 1em; outline: none; scroll-margin-top: 2rem }
summary { cursor: pointer; padding: .2em 0 }
table { border-collapse: collapse } th, td { text-align: left; padding: .2em .7em .2em 0; vertical-align: baseline }
.wide { overflow-x: auto } .wide table { width: 100% } .wide tr { border-bottom: 1px solid var(--rule) }
#class tbody tr:hover { background: var(--panel) } tbody th, .chart th { font-weight: normal }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }
#class :is(td, th):last-child { padding-left: 1em }
table button { all: unset; cursor: pointer } tbody th button { color: var(--accent); text-decoration: underline }
:focus-visible, table button:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px }
section:focus-visible { outline: none }
[aria-sort=ascending] button::after { content: " ▲" } [aria-sort=descending] button::after { content: " ▼" }
abbr { text-decoration: none; font-weight: 600; white-space: nowrap } .quiet { color: var(--quiet); font-weight: normal }
.good { color: var(--good) } .bad { color: var(--bad) } .unsure { color: var(--unsure) }
.good::before { content: "✓ " } .bad::before { content: "✗ " } .unsure::before { content: "? " }
.notice { border-left: 4px solid var(--unsure); background: var(--panel); padding: .3em .6em }
.panels { display: flex; flex-wrap: wrap; gap: .5em 1.5em; align-items: start; margin: .5em 0 }
.panels > * { flex: 1 1 12rem; min-width: 0; margin: 0 } .panels > .chart { flex-basis: 20rem }
.chart { font-size: 13px } .chart :is(th, td) { padding-block: 0 } .chart th { overflow-wrap: anywhere }
caption { text-align: left; font-weight: 600; font-size: 15px; padding: .4em 0 } figcaption { color: var(--quiet) }
.bar { width: 35% } .chart:first-child .bar { width: 75% } .chart:first-child th { white-space: nowrap }
.bar div { border-top: .8em solid var(--accent) }
pre, code { font: 13px/1.35 ui-monospace, monospace } mark { background: var(--mark); color: inherit; text-decoration: underline }
pre { background: var(--panel); padding: .5em .7em; margin: .2em 0; overflow: auto; max-height: 16rem; tab-size: 4 }
.source { counter-reset: line; max-height: none }
.source b::before { counter-increment: line; content: counter(line); display: inline-block; width: 3em;
  color: var(--quiet); font-weight: normal }
.picture { overflow: auto; max-height: 28rem; margin: .5em 0 } .picture img { background: #fff; display: block }
.filters { display: flex; flex-wrap: wrap; gap: .5em 1.5em; margin-top: 1.2em; align-items: baseline }
input, select, form button { font: inherit }
dialog { width: min(62rem, 88vw); border: 1px solid var(--rule); border-radius: 6px; padding: 0 1.5em 1em }
dialog::backdrop { background: #0008 } dialog form { position: sticky; top: .8em; height: 0; text-align: right }
dialog h2 { margin-right: 7rem }
)css";

constexpr std::string_view report_script = R"js(
const table = document.getElementById("class");
const rows = [...table.tBodies[0].rows];
const dialog = document.querySelector("dialog");
const find = document.getElementById("find");
const show = document.getElementById("show");

function filter() {
  const words = find.value.toLowerCase().split(/\s+/);
  for (const row of rows) {
    const text = [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
    row.hidden = !words.every((word) => text.includes(word)) || (show.value !== "" && !row.querySelector(show.value));
  }
  document.getElementById("shown").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
}

function sortBy(heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const collator = new Intl.Collator(undefined, { numeric: true });
  rows.sort((one, other) => {
    const [a, b] = [one.cells[heading.cellIndex], other.cells[heading.cellIndex]];
    return sign * (a.dataset.key ? a.dataset.key - b.dataset.key : collator.compare(a.textContent, b.textContent));
  });
  table.tBodies[0].append(...rows);
}

function detailsOf(student) {
  const bytes = Uint8Array.from(atob(document.getElementById("s" + student).textContent), (byte) => byte.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).text();
}

async function open(student, problem) {
  dialog.lastElementChild.innerHTML = await detailsOf(student);
  dialog.showModal();
  dialog.scrollTop = 0;
  const section = dialog.querySelector(`section[data-problem="${problem}"]`);
  section?.focus();
  if (problem > 0) section.scrollIntoView();
}

table.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.closest("thead")) sortBy(button.parentElement);
  else if (button) open(button.closest("tr").dataset.student, button.dataset.problem);
});
dialog.addEventListener("click", (event) => {
  const box = dialog.getBoundingClientRect();
  if (event.target === dialog && (event.clientX < box.left || event.clientX > box.right)) dialog.close();
});
find.addEventListener("input", filter);
show.addEventListener("input", filter);
filter();
)js";

}  // namespace judge
