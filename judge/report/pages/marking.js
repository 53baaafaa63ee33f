// The marking screen of one student, and the forms of groups. A group's edit is a mark that its members use.

/** A number's field takes no letters, so these can be keys even there. J and K step through the students. */
const MARK_KEYS = "asdfghlqwertyuiopzxcvbnm";

/** The ids of the rows whose score was filled in for a mark, and goes with the last one. */
const filledIn = new Set();

/**
 * A mark on points that a person gives counts from their maximum, until a score is typed.
 * @param {string} mark
 * @param {string} student
 * @param {boolean} isOn
 */
function giveMark(mark, student, isOn) {
  edits.use(mark, student, isOn);
  const cells = /** @type {Row} */ (edits.get(mark)).cells;
  const problem = data.problems.find(({ id }) => id === cells.problem);
  if (!problem || !problem.isManual || cells.score || !cells.deduction) return;
  const rows = edits.rowsOf(student, problem.id).map((row) => row.cells);
  const scored = rows.find((row) => row.score);
  const isUnused = !rows.some((row) => row.uses || row.deduction) && scored?.score === String(problem.points);
  if (scored && isUnused && filledIn.delete(scored.id)) edits.put(scored.id, { score: "" });
  if (scored || !isOn) return;
  const form = details.querySelector(`.marking [data-problem="${data.problems.indexOf(problem)}"] form.row`);
  const id = form instanceof HTMLElement && dialog.open ? form.dataset.id : undefined;
  const own = edits.ownCopy(id || Edits.newId(), student);
  filledIn.add(own);
  edits.put(own, { student, problem: problem.id, score: String(problem.points) });
}

/**
 * @param {string} mark
 * @param {string} student
 */
function markBox(mark, student) {
  const box = create("input", { type: "checkbox", checked: edits.usersOf(mark).has(student) });
  box.onchange = () => giveMark(mark, student, box.checked);
  return box;
}

/**
 * @param {Cells} cells
 * @param {string} student
 */
function markItem(cells, student) {
  const key = MARK_KEYS[edits.marks().findIndex(({ id }) => id === cells.id)] || "";
  const box = markBox(cells.id, student);
  box.dataset.key = key;
  const words = create("span", { textContent: inWords(cells) });
  const button = create("button", { type: "button", className: "link", textContent: "Change for all" });
  const item = create("li", {}, create("label", {}, box, create("kbd", { textContent: key.toUpperCase() }), words), button);
  button.onclick = () => {
    const form = rowForm(/** @type {Row} */ (edits.get(cells.id)).cells, (changed) => {
      edits.put(cells.id, changed);
      words.textContent = inWords(/** @type {Row} */ (edits.get(cells.id)).cells);
    });
    button.replaceWith(form);
    one("[name=deduction]", HTMLElement, form).focus();
  };
  return item;
}

/**
 * @param {Cells} cells
 * @param {string} student
 * @param {string[]} files
 * @param {HTMLElement} marks The list that a new mark goes into.
 */
function ownForm(cells, student, files, marks) {
  const change = (/** @type {Cells} */ changed) => {
    form.dataset.id = edits.ownCopy(form.dataset.id || "", student);
    edits.put(form.dataset.id, { student: edits.get(form.dataset.id)?.cells.student || student, problem: cells.problem, ...changed });
  };
  const form = rowForm(cells, change, cells.line ? [] : files);
  const reuse = create("button", { type: "button", className: "link reuse", textContent: "Make this a reusable mark" });
  reuse.onclick = () => {
    const { deduction = "", bonus = "", note = "" } = edits.get(form.dataset.id || "")?.cells || {};
    if (!form.reportValidity() || !(deduction || bonus || note)) return one("[name=deduction]", HTMLElement, form).focus();
    const known = edits.marks().map(({ id }) => id);
    const mark = edits.addMark({ problem: cells.problem, deduction, bonus, note });
    change({ deduction: "", bonus: "", note: "" });
    giveMark(mark, student, true);
    if (!known.includes(mark)) marks.append(markItem({ id: mark, deduction, bonus, note }, student));
    else marks.replaceChildren(...marksFor(cells.problem, student));
    one("[name=score]", HTMLElement, form).focus();
  };
  form.append(reuse);
  return form;
}

/**
 * @param {string} problem
 * @param {string} student
 */
function marksFor(problem, student) {
  const isOffered = (/** @type {Cells} */ cells) => cells.problem === problem;
  return edits.marks().filter(isOffered).map((cells) => markItem(cells, student));
}

/**
 * @param {string} student
 * @param {number} position Of the problem, or -1 for the total.
 * @param {string[]} files
 * @param {string[]} elsewhere The ids of rows that are shown beside the code.
 */
function markingSection(student, position, files, elsewhere) {
  const problem = position < 0 ? "" : data.problems[position].id;
  const marks = create("ul", { className: "marks" }, ...marksFor(problem, student));
  const rows = edits.rowsOf(student, problem).map((row) => row.cells).filter((cells) => !elsewhere.includes(cells.id));
  // Two assistants who both added to a row about lateness would conflict.
  const own = rows.filter((cells) => saysSomething({ ...cells, uses: "", late: "", deadline: "" }));
  const times = rows.filter((cells) => !own.includes(cells) && !cells.uses).map((cells) => create("p", { textContent: inWords(cells) }));
  const blank = () => ownForm({ id: Edits.newId(), problem }, student, files, marks);
  const forms = create("div", {}, ...(own.length > 0 ? own.map((cells) => ownForm(cells, student, files, marks)) : [blank()]));
  const another = create("button", { type: "button", className: "link", textContent: "Add another row", hidden: own.length === 0 });
  another.onclick = () => one("[name=deduction]", HTMLElement, forms.appendChild(blank())).focus();
  const heading = create("header", {}, create("h3", { textContent: problem || "The total" }), create("output", {}));
  const section = create("section", { className: "card" }, heading, ...times, forms, another, marks);
  section.dataset.problem = String(position);
  return section;
}

/**
 * Puts the forms beside what the dialog shows of the student.
 * @param {HTMLElement} content
 * @param {string} student
 */
function addMarking(content, student) {
  const files = [...new Set(all("[data-choice]", content).map((row) => row.dataset.choice || ""))];
  const sections = all("section[data-problem]", content).map((card, position) => {
    const comments = all(".source", card).flatMap((source) => allowComments(source, student, data.problems[position].id));
    all("details.code", card).forEach((fold) => fold.setAttribute("open", ""));
    return markingSection(student, position, "held" in card.dataset ? files : [], comments);
  });
  content.classList.add("with-marking");
  content.replaceChildren(create("div", { className: "work" }, ...content.children),
    create("aside", { className: "marking" }, ...sections, markingSection(student, -1, [], [])));
}

function showRunningTotal() {
  const student = data.students.find(({ id }) => id === dialog.dataset.student);
  const who = one("#who", HTMLElement);
  who.hidden = !student;
  if (!student) return;
  const grade = gradeOf(edits, data.problems, student, edits.rows().filter((row) => row.students.includes(student.id)));
  const total = `${shownScore(grade.total)} / ${shownScore(mostPointsOf(""))}`;
  const status = grade.total !== null && !needsGrading() && student.status !== "absent" ? "graded" : student.status;
  who.replaceChildren(create("strong", { textContent: student.label }), create("span", { className: "chip", textContent: status }),
    create("output", { textContent: total }));
  for (const section of all(".marking section", details)) {
    const position = Number(section.dataset.problem);
    const score = position < 0 ? total : `${shownScore(grade.scores[position])} / ${shownScore(data.problems[position].points)}`;
    one("output", HTMLElement, section).textContent = score;
  }
}

/**
 * The mark that most of a group's members have from a group. A regrade may have changed who they are.
 * @param {{problem: string, students: string[]}} group
 */
function markOfGroup({ problem, students }) {
  const share = (/** @type {string} */ mark) => students.filter((student) => edits.usersOf(mark).has(student)).length;
  const own = `group-${versionOf({ problem, note: students.join(" ") })}`;
  const others = edits.marks().filter((cells) => cells.id.startsWith("group-") && cells.problem === problem).map(({ id }) => id);
  return edits.get(own) ? own : others.filter((mark) => share(mark) * 2 > students.length).sort((a, b) => share(b) - share(a))[0] || own;
}

/**
 * @param {HTMLElement} article
 * @param {{problem: string, students: string[]}} group
 */
function showGroupForm(article, { problem, students }) {
  const mark = markOfGroup({ problem, students });
  const members = create("p", { className: "members" });
  const showMembers = () => {
    const setsScore = Boolean(edits.get(mark)?.cells.score);
    const concerned = edits.get(mark) ? [...new Set([...students, ...edits.usersOf(mark)])] : [];
    members.replaceChildren(...concerned.map((student) => {
      const keeps = setsScore && edits.rowsOf(student, problem).some((row) => row.cells.score);
      const label = data.students.find(({ id }) => id === student)?.label || student;
      return create("label", {}, markBox(mark, student), ` ${label}${keeps ? " (keeps their own score)" : ""}`);
    }));
  };
  const form = rowForm(edits.get(mark)?.cells || { id: mark, problem }, (cells) => {
    const isNew = !edits.get(mark);
    edits.put(mark, { ...cells, problem });
    if (isNew) students.forEach((student) => edits.use(mark, student, true));
  });
  document.addEventListener("edited", () => members.contains(document.activeElement) || showMembers());
  showMembers();
  one(".actions", HTMLElement, article).after(form, members);
  return form;
}

function addGroupForms() {
  all(".mistake").forEach((article, index) => {
    const group = data.groups[index];
    if (edits.get(markOfGroup(group))) return showGroupForm(article, group);
    const button = create("button", { textContent: `Adjust or comment for all ${group.students.length}` });
    button.onclick = () => {
      button.remove();
      one("[name=note]", HTMLElement, showGroupForm(article, group)).focus();
    };
    one(".actions", HTMLElement, article).append(" ", button);
  });
}

if (data.adjustments) addGroupForms();
document.addEventListener("edited", showRunningTotal);
