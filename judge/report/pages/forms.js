// The form for one row, and comments on lines. Each valid change is an edit at once.

/** @param {string} template */
function formFrom(template) {
  const content = /** @type {DocumentFragment} */ (one(template, HTMLTemplateElement).content.cloneNode(true));
  const form = one("form", HTMLFormElement, document.adoptNode(content));
  form.addEventListener("submit", (event) => event.preventDefault());
  return form;
}

/** What is not valid is no edit, so it must not be left behind. Points at the first such field. */
function areFormsValid() {
  return all("form.row").every((form) => /** @type {HTMLFormElement} */ (form).reportValidity());
}

/**
 * Such as "−1 magic numbers".
 * @param {Cells} cells
 */
function inWords({ score, deduction, bonus, file, line, late, deadline, note }) {
  return [score && `score ${score}`, deduction && `−${deduction}`, bonus && `+${bonus}`, line ? `line ${line}` : file,
    late && `late: ${late}`, deadline && `deadline ${deadline}`, note].filter(Boolean).join(" ");
}

/** @param {string} problem Empty for the total. */
function mostPointsOf(problem) {
  return data.problems.filter(({ id }) => problem === "" || id === problem).reduce((sum, { points }) => sum + points, 0);
}

/**
 * Makes a number that is too large invalid, until the teacher says that it is meant.
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement} field
 * @param {number} most
 */
function questionLargeNumber(form, field, most) {
  const isShare = field.value.includes("%");
  const isTooLarge = numberIn(field.value.replace("%", "").trim()) > (isShare ? 100 : most) && field.dataset.meant !== field.value;
  const question = `${field.value} is more than ${isShare ? "100%" : `the maximum of ${most}`}. Do you mean that?`;
  field.setCustomValidity(isTooLarge ? question : "");
  const box = one(".question", HTMLElement, form);
  if (!isTooLarge && box.dataset.field !== field.name) return;
  box.hidden = !isTooLarge;
  box.dataset.field = field.name;
  one("span", HTMLElement, box).textContent = question;
  one("button", HTMLElement, box).onclick = () => {
    field.dataset.meant = field.value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.focus();
  };
}

/**
 * The note of an applied score gave the reason for that score, so it goes when another replaces it.
 * @param {HTMLFormElement} form
 * @param {Cells} applied
 * @param {(cells: Cells) => void} change
 */
function dropNoteWithItsScore(form, applied, change) {
  const [score, note] = [one("[name=score]", HTMLInputElement, form), one("[name=note]", HTMLTextAreaElement, form)];
  const box = one(".old-note", HTMLElement, form);
  const setNote = (/** @type {string} */ text) => {
    note.value = text;
    box.hidden = text !== "";
    change({ note: text });
  };
  one("span", HTMLElement, box).textContent = `The old score's note was: ${applied.note}`;
  one("button", HTMLElement, box).onclick = () => {
    box.dataset.isKept = "yes";
    setNote(applied.note);
  };
  form.addEventListener("input", (event) => {
    if (event.target !== score) return;
    const isReplaced = numberIn(score.value) !== numberIn(applied.score);
    if (isReplaced && note.value === applied.note && !box.dataset.isKept) setNote("");
    else if (!isReplaced && !box.hidden && note.value === "") setNote(applied.note);
  });
}

/**
 * @param {Cells} cells The row as it is, or for a new one its problem.
 * @param {(cells: Cells) => void} change Gets the cells that have changed.
 * @param {string[]} files Those to choose from, if any.
 */
function rowForm(cells, change, files = []) {
  const form = formFrom("#row-form");
  form.dataset.id = cells.id;
  const choices = [...new Set([...files, cells.file].filter(Boolean))];
  one("select", HTMLSelectElement, form).append(...choices.map((file) => new Option(file, file)));
  one(".file", HTMLElement, form).hidden = choices.length === 0;
  one(".most", HTMLElement, form).textContent = `/ ${shownScore(mostPointsOf(cells.problem))}`;
  one(".other", HTMLElement, form).textContent = inWords({ late: cells.late, deadline: cells.deadline });
  for (const field of fieldsOf(form)) field.dataset.meant = field.value = cells[field.name] || "";
  form.addEventListener("input", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (field instanceof HTMLInputElement) questionLargeNumber(form, field, mostPointsOf(cells.problem));
    change({ [field.name]: field.validity.valid ? field.value.trim() : "" });
  });
  const applied = edits.applied.get(cells.id);
  if (applied && applied.cells.score && applied.cells.note) dropNoteWithItsScore(form, applied.cells, change);
  return form;
}

/** @param {HTMLElement} form */
function fieldsOf(form) {
  return /** @type {HTMLInputElement[]} */ (all("[name]", form));
}

/** One row's score replaces another's, which that one's form must then show. */
function refreshForms() {
  for (const form of all("form.row")) {
    const cells = edits.get(form.dataset.id || "")?.cells || {};
    for (const field of fieldsOf(form)) {
      if (field.validity.valid && field.value.trim() !== (cells[field.name] || "")) field.value = cells[field.name] || "";
    }
  }
}

/**
 * @param {HTMLElement} source
 * @param {string} student
 * @param {string} problem
 * @returns {string[]} The ids of the rows that it shows.
 */
function allowComments(source, student, problem) {
  const file = source.dataset.file || "";
  const addField = (/** @type {number} */ line, id = Edits.newId()) => {
    const field = create("textarea", { rows: 1, value: edits.get(id)?.cells.note || "", placeholder: `Comment on line ${line}` });
    field.setAttribute("aria-label", field.placeholder);
    field.oninput = () => {
      const own = edits.ownCopy(id, student);
      if (field.value.trim() === "") edits.remove(own);
      else edits.put(own, { student, problem, file, line: String(line), note: field.value.trim() });
    };
    return source.children[line - 1].appendChild(field);
  };
  const focusLine = (/** @type {number} */ line) => (source.children[line - 1].querySelector("textarea") || addField(line)).focus();
  all("aside", source).forEach((comment) => comment.remove());
  source.classList.add("editable");
  source.addEventListener("click", (event) => {
    const number = event.target instanceof Element && event.target.closest("b");
    if (number) focusLine(all("b", source).indexOf(number) + 1);
  });
  const byNumber = formFrom("#line-form");
  const line = one("input", HTMLInputElement, byNumber);
  line.max = String(source.children.length);
  byNumber.addEventListener("submit", () => focusLine(line.valueAsNumber));
  source.after(byNumber);
  const isHere = (/** @type {Cells} */ cells) => Number(cells.line) <= source.children.length && cells.file === file &&
    !cells.score && !cells.deduction && !cells.bonus;
  const comments = edits.rowsOf(student, problem).map((row) => row.cells).filter(isHere);
  for (const cells of comments) addField(Number(cells.line), cells.id);
  return comments.map((cells) => cells.id);
}

document.addEventListener("edited", refreshForms);
