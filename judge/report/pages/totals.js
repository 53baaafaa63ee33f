// What a student's scores come to with the rows so far, as grade_of() in classroom/grading/scores.cpp will have it.
// Nothing here touches the page.

/**
 * A student's rows for one problem, with their marks in place of the rows that use those.
 * @param {Edits} edits
 * @param {Row[]} rows All of that student's.
 * @param {string} problem
 */
function rowsInEffect(edits, rows, problem) {
  const own = rows.map((row) => row.cells);
  const marks = [...new Set(own.map((cells) => cells.uses))].flatMap((id) => {
    const mark = edits.get(id);
    const use = own.find((cells) => cells.uses === id);
    return mark && use && (use.problem || mark.cells.problem) === problem ? [mark.cells] : [];
  });
  return [...own.filter((cells) => cells.problem === problem), ...marks];
}

/**
 * @param {number | null} before
 * @param {Cells[]} rows
 */
function adjusted(before, rows) {
  const setter = rows.find((cells) => cells.score);
  const base = setter ? numberIn(setter.score) : before;
  if (base === null) return null;
  let points = base;
  for (const { deduction = "", bonus } of rows) {
    const amount = numberIn(deduction.replace("%", "").trim()) || 0;
    points = Math.max(0, points - (deduction.endsWith("%") ? (base * amount) / 100 : amount)) + (numberIn(bonus) || 0);
  }
  return points;
}

/**
 * @param {Edits} edits
 * @param {Problem[]} problems
 * @param {Student} student
 * @param {Row[]} rows All of that student's.
 * @returns {{scores: (number | null)[], total: number | null}} Null where there is no score yet.
 */
function gradeOf(edits, problems, student, rows) {
  const byProblem = problems.map((problem) => rowsInEffect(edits, rows, problem.id));
  const isAbsenteeWithScore = student.isAbsent && byProblem.flat().some((cells) => cells.score);
  const scores = byProblem.map((own, index) => adjusted(student.scores[index] ?? (isAbsenteeWithScore ? 0 : null), own));
  const isKnown = !scores.includes(null) && (!student.isInDoubt || isAbsenteeWithScore);
  const sum = scores.reduce((/** @type {number} */ sofar, score) => sofar + (score || 0), 0);
  return { scores, total: adjusted(isKnown ? sum * (1 - student.lateShare) : null, rowsInEffect(edits, rows, "")) };
}

/**
 * As round_score() in model/scoring.cpp.
 * @param {number | null} score
 */
function shownScore(score) {
  return score === null ? "–" : String(Math.floor(score * 100 + 0.5 + 1e-7) / 100);
}
