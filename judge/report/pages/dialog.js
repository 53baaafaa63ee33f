// The dialog with one student, or one pair of similar sources.

const dialog = one("dialog", HTMLDialogElement);
const details = one("#details", HTMLElement);

/** @param {string} id Of a script element with packed HTML. */
function unpack(id) {
  const bytes = Uint8Array.from(atob(one("#" + id, HTMLScriptElement).text), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

/**
 * A later call overtakes an earlier one that is still unpacking.
 * @param {string} id
 * @param {(content: HTMLElement) => void} complete Adds to the content before it is shown.
 * @returns {Promise<boolean>} Whether it was shown.
 */
async function showInDialog(id, complete) {
  dialog.dataset.wanted = id;
  const content = document.createElement("div");
  content.innerHTML = await unpack(id);
  // A picture that got its height later would push the chosen problem away.
  await Promise.allSettled([...content.querySelectorAll("img")].map((image) => image.decode()));
  if (dialog.dataset.wanted !== id) return false;
  complete(content);
  details.replaceChildren(content);
  delete dialog.dataset.student;
  if (!dialog.open) dialog.showModal();
  details.scrollTop = 0;
  details.focus({ preventScroll: true });
  return true;
}

function closeDialog() {
  delete dialog.dataset.wanted;
  details.replaceChildren();
  dialog.close();
}

/**
 * @param {string} id
 * @param {number} problem -1 if none was asked for.
 */
async function showStudent(id, problem) {
  const index = data.students.findIndex((student) => student.id === id);
  if (index < 0) return;
  const isShown = await showInDialog(`s${index}`, (content) => data.adjustments && addMarking(content, id));
  if (!isShown) return;
  dialog.dataset.student = id;
  showRunningTotal();
  const shown = shownStudents();
  one("#position", HTMLElement).textContent = shown.includes(id) ? `${shown.indexOf(id) + 1} of ${shown.length}` : "";
  const held = all(".work section[data-problem]", details).findIndex((card) => "held" in card.dataset);
  const toMark = [problem, held, data.problems.findIndex(({ isManual }) => isManual), 0].find((position) => position >= 0);
  const field = details.querySelector(`.marking [data-problem="${toMark}"] [name=score]`);
  if (field instanceof HTMLInputElement) field.select();
  if (field instanceof HTMLInputElement) field.focus();
  // Points that a person gives have no code of their own.
  const card = all("section[data-problem]", details)[problem];
  const showsCard = problem > 0 && card && !data.problems[problem].isManual;
  details.classList.toggle("scrolled", Boolean(showsCard));
  if (showsCard) details.scrollTop += card.getBoundingClientRect().top - details.getBoundingClientRect().top - 8;
}

/** @param {number} position */
async function showPair(position) {
  const count = all("[data-pair]").length;
  if (!(position >= 0 && position < count) || !(await showInDialog(`p${position}`, () => {}))) return;
  one("#position", HTMLElement).textContent = `${position + 1} of ${count}`;
  showRunningTotal();
}

// Browsers print a dialog over every page, cut to one, so a copy of its content stands in for it.
window.addEventListener("beforeprint", () => {
  if (!dialog.open) return;
  const heading = Object.assign(document.createElement("h1"), { textContent: data.title });
  one("#printed", HTMLElement).replaceChildren(heading, details.children[0].cloneNode(true));
});
window.addEventListener("afterprint", () => one("#printed", HTMLElement).replaceChildren());
