// Keeps the edits in the browser, shows them in the table, and saves them as adjustments.csv.

const storageKey = `judge rows ${location.pathname} ${data.title}`;
let isKept = true;

/** @returns {string | null} */
function storedEdits() {
  try {
    return localStorage.getItem(storageKey);
  } catch (refusal) {
    isKept = false;
    return null;
  }
}

const edits = new Edits(data.adjustments || [], storedEdits());

function storeEdits() {
  try {
    if (storedEdits() !== edits.toStore()) localStorage.setItem(storageKey, edits.toStore());
  } catch (refusal) {
    isKept = false;
  }
}

function save() {
  if (!areFormsValid()) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([edits.save()], { type: "text/csv" }));
  link.download = "adjustments.csv";
  link.click();
}

/** A browser numbers its later downloads of one name, so the command takes the newest. */
function nextCommand() {
  const folder = decodeURIComponent(location.pathname).replace(/\/[^/]*$/, "");
  const quoted = /^[\w./-]+$/.test(folder) ? folder : `'${folder.replace(/'/g, "'\\''")}'`;
  return `judge report ${quoted} --adjustments "$(ls -t ~/Downloads/adjustments*.csv | head -n 1)"`;
}

function needsGrading() {
  return [...edits.changed.values()].some(({ cells }) => {
    const before = edits.applied.get(cells.id)?.cells || {};
    return ["late", "deadline", ...(cells.line || before.line ? [] : ["file"])].some((column) => (cells[column] || "") !== (before[column] || ""));
  });
}

function showSaving() {
  const unsaved = edits.unsavedCount();
  const status = unsaved > 0 ? `${unsaved} unsaved edit${unsaved === 1 ? "" : "s"}` : "Saved, not yet applied";
  for (const output of all(".saving output")) {
    output.textContent = edits.changed.size === 0 ? "" : status;
    output.classList.toggle("unsaved", unsaved > 0);
  }
  document.title = (unsaved > 0 ? "● " : "") + data.title;
  for (const notice of all(".next-step")) {
    notice.hidden = edits.changed.size === 0 || unsaved > 0;
    one("code", HTMLElement, notice).textContent = nextCommand();
    one(".grade-again", HTMLElement, notice).hidden = !needsGrading();
  }
}

function showOvertaken() {
  const card = one("#overtaken", HTMLElement);
  card.hidden = edits.overtaken.length === 0;
  one("ul", HTMLElement, card).replaceChildren(...edits.overtaken.map(({ cells }) =>
    create("li", { textContent: `${cells.student || "A mark"}, ${cells.problem || "the total"}: ${inWords(cells) || "removed"}` })));
}

/** The grade of each student, in the order of data.students. */
function gradesSoFar() {
  const rowsByStudent = new Map(data.students.map(({ id }) => [id, /** @type {Row[]} */ ([])]));
  for (const row of edits.rows()) row.students.forEach((student) => rowsByStudent.get(student)?.push(row));
  return data.students.map((student) => gradeOf(edits, data.problems, student, rowsByStudent.get(student.id) || []));
}

/** Which students the table has shown with edits. The others keep what the results say. */
const everEdited = new Set();

function showScores() {
  const changed = [...edits.changed.values()];
  const edited = new Set(changed.flatMap((row) => (row.cells.student ? row.students : [...edits.usersOf(row.cells.id)])));
  const grades = gradesSoFar();
  rows.forEach((row, index) => {
    const { id } = data.students[index];
    row.classList.toggle("edited", edited.has(id));
    if (edited.has(id)) everEdited.add(id);
    if (!everEdited.has(id)) return;
    all(".chip", row).forEach((chip) => (chip.hidden = chip.textContent === "to mark" && grades[index].total !== null));
    [grades[index].total, ...grades[index].scores].forEach((score, column) => {
      const cell = row.cells[column + 1];
      cell.dataset.key = String(score ?? -1);
      cell.classList.toggle("has-score", score !== null);
      one(".score", HTMLElement, cell).textContent = score === null && column > 0 ? "" : shownScore(score);
    });
  });
  for (const progress of all("[data-progress]")) {
    const position = Number(progress.dataset.progress);
    const due = grades.filter((_, index) => !data.students[index].isAbsent);
    const marked = due.filter((grade) => grade.scores[position] !== null).length;
    one("output", HTMLElement, progress).textContent = `${marked} of ${due.length} marked`;
    const next = data.students.find((student, index) => !student.isAbsent && grades[index].scores[position] === null);
    Object.assign(one("button", HTMLElement, progress), { hidden: !next }).dataset.open = next ? next.id : "";
  }
}

function showEdits() {
  storeEdits();
  showSaving();
  showScores();
  showOvertaken();
  document.dispatchEvent(new Event("edited"));
}

if (data.adjustments) {
  // One action may change many rows.
  let isDue = false;
  edits.onChange = () => {
    if (!isDue) queueMicrotask(() => {
      isDue = false;
      showEdits();
    });
    isDue = true;
  };
  onClick("[data-save]", save);
  onClick("#overtaken button", () => {
    edits.overtaken = [];
    showEdits();
  });
  // The same report in another tab must not undo these edits.
  window.addEventListener("storage", (event) => event.key === storageKey && location.reload());
  window.addEventListener("beforeunload", (event) => !isKept && edits.unsavedCount() > 0 && event.preventDefault());
  showEdits();
}
