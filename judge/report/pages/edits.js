// The rows of adjustments.csv: those that the results have, and the teacher's changes on top, which the browser
// keeps. model/row_versions.hpp explains the columns `id` and `history`. Nothing here touches the page.

/** @typedef {{cells: Cells, students: string[], savedAt?: number}} Row A mark has no student. */

const SAYING_COLUMNS = ["score", "deduction", "bonus", "file", "line", "late", "deadline", "uses", "note"];

/**
 * @param {string | undefined} cell
 * @returns {number} NaN unless it is a number, with a point or a comma.
 */
function numberIn(cell) {
  return cell ? Number(cell.replace(",", ".")) : NaN;
}

/**
 * As version_of() in model/row_versions.cpp.
 * @param {Cells} cells
 */
function versionOf(cells) {
  const parts = ["student", "problem", ...SAYING_COLUMNS].map((column) => {
    const isNumber = ["score", "deduction", "bonus"].includes(column) && !isNaN(numberIn(cells[column]));
    const lines = (cells[column] || "").split("\n").map((line) => line.replace(/[ \t\r]+/g, " ").trim());
    return isNumber ? String(numberIn(cells[column])) : lines.join("\n");
  });
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(parts.join("|"))) hash = Math.imul(hash ^ byte, 0x01000193) >>> 0;
  let letters = "";
  for (; letters.length < 5; hash = Math.floor(hash / 26)) letters += String.fromCharCode(97 + (hash % 26));
  return letters;
}

/** @param {Cells} cells */
function historyOf(cells) {
  const history = cells.history || "";
  return history.endsWith(versionOf(cells)) ? history : `${history} ${versionOf(cells)}`.trim();
}

/** @param {Cells} cells */
function saysSomething(cells) {
  return SAYING_COLUMNS.some((column) => cells[column]);
}

/**
 * Whether both set what only one row can: a score, or the file to grade.
 * @param {Row} row
 * @param {Row} other
 */
function rivalColumns(row, other) {
  if (row.cells.id === other.cells.id || row.cells.problem !== other.cells.problem) return [];
  if (!row.students.some((student) => other.students.includes(student))) return [];
  const columns = row.cells.line || other.cells.line ? ["score"] : ["score", "file"];
  return columns.filter((column) => row.cells[column] && other.cells[column]);
}

/**
 * As inert_cell() in base/csv.cpp: a spreadsheet must show the text, and never run it.
 * @param {string} text
 */
function csvCell(text) {
  const inert = text.replace(/(?!\n)\p{Cc}/gu, " ").replace(/(^|[,;\n])([-=+@])/g, "$1'$2");
  return /[",;\n]/.test(inert) ? `"${inert.replace(/"/g, '""')}"` : inert;
}

class Edits {
  /**
   * @param {AppliedRow[]} applied
   * @param {string | null} stored What `toStore` gave, perhaps for earlier results.
   */
  constructor(applied, stored) {
    /** @type {Map<string, Row>} */
    this.applied = new Map(applied.map(({ cells, students, problem }) => [cells.id, { cells: { ...cells, problem }, students }]));
    /** @type {Map<string, Row>} */
    this.changed = new Map();
    /** @type {Row[]} Changes that the results have overtaken with another. */
    this.overtaken = [];
    this.onChange = () => {};
    const { changed = [], overtaken = [] } = JSON.parse(stored || "{}");
    this.overtaken.push(...overtaken);
    const wasApplied = (/** @type {Row} */ row) => this.applied.get(row.cells.id)?.cells.history.startsWith(historyOf(row.cells));
    const lastAppliedSave = Math.max(0, ...changed.filter(wasApplied).map((/** @type {Row} */ row) => row.savedAt || 0));
    for (const row of changed) this.restore(row, lastAppliedSave);
    for (const row of [...this.changed.values()]) {
      if (!this.rows().some((other) => !this.changed.has(other.cells.id) && rivalColumns(row, other).length > 0)) continue;
      this.changed.delete(row.cells.id);
      this.overtaken.push(row);
    }
  }

  /**
   * A change that the results have, or have gone on from, is a change no longer.
   * @param {Row} row
   * @param {number} lastAppliedSave
   */
  restore(row, lastAppliedSave) {
    const applied = this.applied.get(row.cells.id);
    const [ours, theirs] = [historyOf(row.cells), applied ? applied.cells.history : ""];
    if (theirs.startsWith(ours)) return;
    // It was taken out of the saved file by hand, or edited in a file without ids, which renames it.
    const hasLostItsRow = !applied && ((row.savedAt || Infinity) <= lastAppliedSave || /^row-[^/]*$/.test(row.cells.id));
    if (ours.startsWith(theirs) && !hasLostItsRow) this.changed.set(row.cells.id, row);
    else if (!applied || versionOf(applied.cells) !== versionOf(row.cells)) this.overtaken.push(row);
  }

  toStore() {
    return JSON.stringify({ changed: [...this.changed.values()], overtaken: this.overtaken });
  }

  /** @param {string} id */
  get(id) {
    return this.changed.get(id) || this.applied.get(id);
  }

  /** In the order of the file, and with those that have been removed. */
  rows() {
    return [...new Map([...this.applied, ...this.changed]).values()];
  }

  /**
   * @param {string} student
   * @param {string} problem Empty for the total.
   */
  rowsOf(student, problem) {
    return this.rows().filter((row) => row.students.includes(student) && row.cells.problem === problem && saysSomething(row.cells));
  }

  unsavedCount() {
    return [...this.changed.values()].filter((row) => !row.savedAt).length;
  }

  static newId() {
    return [...crypto.getRandomValues(new Uint8Array(10))].map((byte) => String.fromCharCode(97 + (byte % 26))).join("");
  }

  /**
   * Changes some cells of a row, or adds it. A score or a file replaces that of the student's other rows.
   * @param {string} id
   * @param {Cells} cells
   */
  put(id, cells) {
    const earlier = this.get(id);
    const whole = /** @type {Cells} */ ({ ...(earlier ? earlier.cells : {}), ...cells, id });
    const row = { cells: whole, students: earlier && earlier.students.length > 0 ? earlier.students : [whole.student].filter(Boolean) };
    const applied = this.applied.get(id);
    const isAsApplied = applied ? applied.cells.history === historyOf(whole) : !whole.history && whole.student && !saysSomething(whole);
    if (isAsApplied) this.changed.delete(id);
    else this.changed.set(id, row);
    for (const other of this.rows()) {
      for (const column of rivalColumns(row, other)) {
        const own = this.ownCopy(other.cells.id, row.students[0]);
        this.put(own, column === "score" && !other.cells.deduction && !other.cells.bonus ? { score: "", note: "" } : { [column]: "" });
      }
    }
    this.onChange();
  }

  /** @param {string} id */
  remove(id) {
    this.put(id, Object.fromEntries(SAYING_COLUMNS.map((column) => [column, ""])));
  }

  /**
   * The id under which a row can be changed for one student. A team's row is split for that.
   * @param {string} id
   * @param {string} student
   */
  ownCopy(id, student) {
    const row = this.get(id);
    if (!row || row.students.length < 2) return this.get(`${id}/${student}`) ? `${id}/${student}` : id;
    this.changed.set(id, { cells: { id, history: row.cells.history, student: row.cells.student, problem: row.cells.problem }, students: [] });
    for (const member of row.students) {
      this.changed.set(`${id}/${member}`, { cells: { ...row.cells, id: `${id}/${member}`, history: "", student: member }, students: [member] });
    }
    return `${id}/${student}`;
  }

  /** The reusable marks, in the order in which they were made. */
  marks() {
    return this.rows().filter((row) => !row.cells.student && saysSomething(row.cells)).map((row) => row.cells);
  }

  /**
   * Two assistants who make the same mark get the same id.
   * @param {Cells} cells
   */
  addMark(cells) {
    const id = `mark-${versionOf(cells)}`;
    const taken = this.get(id);
    const free = taken && versionOf(taken.cells) !== versionOf(cells) ? `mark-${Edits.newId()}` : id;
    this.put(free, cells);
    return free;
  }

  /** @param {string} mark */
  usersOf(mark) {
    return new Set(this.rows().filter((row) => row.cells.uses === mark).flatMap((row) => row.students));
  }

  /**
   * @param {string} mark
   * @param {string} student
   * @param {boolean} isOn
   */
  use(mark, student, isOn) {
    const { problem } = /** @type {Row} */ (this.get(mark)).cells;
    const uses = this.rows().filter((row) => row.cells.uses === mark && row.students.includes(student));
    if (isOn && uses.length === 0) this.put(`${mark}/${student}`, { student, problem, uses: mark });
    if (!isOn) uses.forEach((row) => this.put(this.ownCopy(row.cells.id, student), { uses: "" }));
  }

  /** The whole file. From now on its rows count as saved. */
  save() {
    const savedAt = 1 + Math.max(0, ...[...this.changed.values()].map((row) => row.savedAt || 0));
    for (const row of this.changed.values()) {
      row.cells = { ...row.cells, history: historyOf(row.cells) };
      row.savedAt = row.savedAt || savedAt;
    }
    const saved = this.rows().map((row) => row.cells);
    const filled = saved.flatMap((cells) => Object.keys(cells).filter((heading) => cells[heading]));
    const own = filled.filter((heading) => heading !== "id" && heading !== "history");
    const headings = [...new Set(["student", "problem", "score", "deduction", "bonus", "file", "line", "note", ...own, "id", "history"])];
    const lines = [headings, ...saved.map((cells) => headings.map((heading) => cells[heading] || ""))];
    this.onChange();
    return "\uFEFF" + lines.map((cells) => cells.map(csvCell).join(",") + "\r\n").join("");
  }
}
