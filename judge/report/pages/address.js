// The address holds the filter, the order and the open dialog, so that Back and a reload work.

/** @param {string} name */
function inAddress(name) {
  return new URLSearchParams(location.hash.slice(1)).get(name) || "";
}

function followAddress() {
  if (findField.value !== inAddress("find")) findField.value = inAddress("find");
  showField.value = inAddress("show");
  filterRows();
  sortRows(Number(inAddress("sort")) || 0);
  if (inAddress("student")) showStudent(inAddress("student"), Number(inAddress("problem") || -1));
  else if (inAddress("pair")) showPair(Number(inAddress("pair")));
  else closeDialog();
}

/**
 * @param {Record<string, string>} changes An empty value is left out.
 * @param {"new step" | "same step"} step Whether Back undoes just this.
 */
function go(changes, step) {
  const values = { ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))), ...changes };
  const address = "#" + new URLSearchParams(Object.entries(values).filter(([, value]) => value !== ""));
  if (step === "new step") history.pushState({ isOurStep: true }, "", address);
  else history.replaceState(history.state, "", address);
  followAddress();
}

function leaveDialog() {
  if (dialog.open && !areFormsValid()) return;
  if (history.state && history.state.isOurStep) history.back();
  else go({ student: "", problem: "", pair: "" }, "same step");
}

/** @param {number} step 1 for the next student or pair, and -1 for the one before. */
function stepBy(step) {
  if (!areFormsValid()) return;
  const kind = inAddress("pair") ? "pair" : "student";
  const choices = kind === "pair" ? all("[data-pair]").map((button) => button.dataset.pair || "") : shownStudents();
  const next = choices[choices.indexOf(inAddress(kind)) + step];
  if (next !== undefined) go({ [kind]: next }, "same step");
}

/** @param {string} id */
function scrollToSection(id) {
  one("#" + id, HTMLElement).scrollIntoView();
}

onClick("#class thead button", (button) => {
  const column = all("thead button", table).indexOf(button) + 1;
  go({ sort: String(Number(inAddress("sort")) === column ? -column : column) }, "same step");
});
onClick("#class tbody button", (button) => {
  const row = /** @type {HTMLElement} */ (button.closest("tr"));
  go({ student: row.dataset.student || "", problem: button.dataset.problem || "" }, "new step");
});
onClick("[data-open]", (button) => {
  const problem = data.problems.findIndex(({ id }) => id === button.dataset.at);
  go({ student: button.dataset.open || "", problem: problem >= 0 ? String(problem) : "" }, "new step");
});
onClick("[data-pair]", (button) => go({ pair: button.dataset.pair || "" }, "new step"));
onClick("[data-find]", (button) => {
  go({ find: button.dataset.find || "", show: "" }, "new step");
  scrollToSection("students");
});
onClick("[data-scroll]", (button) => scrollToSection(button.dataset.scroll || ""));
onClick("[data-step]", (button) => stepBy(Number(button.dataset.step)));
onClick("#close", leaveDialog);
dialog.addEventListener("mousedown", (event) => event.target === dialog && leaveDialog());
document.addEventListener("keydown", (event) => {
  if (!dialog.open) return;
  const target = /** @type {HTMLElement} */ (event.target);
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  const key = hasModifier || target.matches("textarea, select") ? "" : event.key.toLowerCase();
  const mark = key !== "" && all(".marks [data-key]", details).find((box) => box.dataset.key === key);
  if (event.key === "Escape") leaveDialog();
  else if (event.key === "Enter" && (hasModifier || target.matches("form.row input"))) stepBy(1);
  else if (key === "j" || key === "k") stepBy(key === "j" ? 1 : -1);
  else if (mark) mark.click();
  else return;
  event.preventDefault();
});
// A phone's own gesture can close the dialog too.
dialog.addEventListener("close", () => dialog.dataset.wanted && !dialog.open && leaveDialog());
findField.addEventListener("input", () => go({ find: findField.value }, "same step"));
showField.addEventListener("input", () => go({ show: showField.value }, "same step"));
window.addEventListener("popstate", followAddress);
followAddress();
