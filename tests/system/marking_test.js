// Random rounds of marking, through the report's own scripts and the real command. Each mark must count once.
"use strict";
const assert = require("assert");
const { spawnSync } = require("child_process");
const fs = require("fs");
const os = require("os");
const path = require("path");
const vm = require("vm");

const PAGES = path.join(__dirname, "../../judge/report/pages");
const STUDENTS = ["ann", "bob", "cy"];
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "judge-test-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));
process.chdir(folder);

let seed = 1;
function below(count) {
  seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
  return (seed >>> 16) % count;
}
const anyOf = (items) => items[below(items.length)];

const scripts = ["edits.js", "totals.js"].map((name) => fs.readFileSync(path.join(PAGES, name), "utf8")).join("\n");
const crypto = { getRandomValues: (bytes) => bytes.map(() => below(256)) };
const { Edits, gradeOf } = vm.runInNewContext(scripts + "; ({Edits, gradeOf})", { TextEncoder, crypto });

function judge(words, exitCode = 0) {
  const env = { ...process.env, JUDGE_CACHE_DIR: path.join(folder, "cache"), GITHUB_ACTIONS: "", GITLAB_CI: "" };
  const run = spawnSync(path.join(process.env.JUDGE_BUILD_DIR, "bin/judge"), words, { env, encoding: "utf8" });
  assert.strictEqual(run.status, exitCode, run.stdout + run.stderr);
  return run.stdout + run.stderr;
}
const grade = () => judge(["grade", "add", "class", "--out", "out"]);
const apply = (files, exitCode) => judge(["report", "out", ...files.flatMap((file) => ["--adjustments", file])], exitCode);
const results = () => JSON.parse(fs.readFileSync("out/results.json"));

/** A person with the report open. She changes only the rows and the marks that are hers. */
class Assistant {
  constructor(name, truth) {
    Object.assign(this, { name, truth, downloads: [] });
    this.reload();
  }

  reload() {
    this.data = JSON.parse(fs.readFileSync("out/report.html", "utf8").match(/id="data">(.*?)<\/script>/s)[1]);
    this.edits = new Edits(this.data.adjustments, this.edits ? this.edits.toStore() : null);
  }

  save() {
    this.downloads.push(`${this.name}-${this.downloads.length}.csv`);
    fs.writeFileSync(this.downloads.at(-1), this.edits.save());
    return this.downloads.at(-1);
  }

  own() {
    return anyOf([...this.truth.values()].filter((mark) => mark.owner === this.name));
  }

  cellsOf(mark) {
    return { deduction: String(mark.amount).replace(".", anyOf([".", ","])), note: `${anyOf(["", "-", "=", "é, "])}<${mark.label}>${anyOf(["", "\tx", "\n+y", ' "z";'])}` };
  }

  add() {
    const mark = { owner: this.name, label: `n${below(1e4)}x${this.truth.size}`, amount: (1 + below(6)) / 2, isReusable: below(3) === 0 };
    const student = anyOf(STUDENTS);
    const cells = { problem: "add", ...this.cellsOf(mark) };
    Object.assign(mark, { students: new Set([student]), id: mark.isReusable ? this.edits.addMark(cells) : Edits.newId() });
    if (mark.isReusable) this.edits.use(mark.id, student, true);
    else this.edits.put(mark.id, { student, ...cells });
    this.truth.set(mark.id, mark);
  }

  change(mark = this.own()) {
    if (!mark) return;
    mark.amount = (1 + below(6)) / 2;
    this.edits.put(mark.id, this.cellsOf(mark));
  }

  remove(mark = this.own()) {
    if (!mark) return;
    this.edits.remove(mark.id);
    this.truth.delete(mark.id);
  }

  toggle(mark = this.own(), student = anyOf(STUDENTS)) {
    if (!mark || !mark.isReusable) return;
    const isOn = !mark.students.delete(student);
    if (isOn) mark.students.add(student);
    this.edits.use(mark.id, student, isOn);
  }

  /** Returns the file. */
  correctByHand(mark = this.own()) {
    const file = this.save();
    if (!mark) return file;
    fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(`<${mark.label}>`, `<${mark.label}h>`));
    mark.label += "h";
    return file;
  }

  totals() {
    const rowsOf = ({ id }) => this.edits.rows().filter((row) => row.students.includes(id));
    return this.data.students.map((student) => gradeOf(this.edits, this.data.problems, student, rowsOf(student)).total);
  }
}

function checkEachMarkCountsOnce(team, truth) {
  const marksOf = (student) => [...truth.values()].filter((mark) => mark.students.has(student));
  const totals = STUDENTS.map((student) => marksOf(student).reduce((left, mark) => left - mark.amount, 100));
  assert.deepStrictEqual(results().students.map((student) => student.total), totals);
  for (const student of STUDENTS) {
    const notes = fs.readFileSync(`out/feedback/${student}.html`, "utf8").match(/(?<=&lt;)n\d+x\w+/g) || [];
    assert.deepStrictEqual([...notes].sort(), marksOf(student).map((mark) => mark.label).sort());
  }
  for (const one of team) {
    one.reload();
    assert.deepStrictEqual([one.totals(), one.edits.changed.size, one.edits.overtaken.length], [totals, 0, 0]);
  }
}

function startAgain(names) {
  fs.rmSync("out", { recursive: true, force: true });
  grade();
  const truth = new Map();
  return [names.map((name) => new Assistant(name, truth)), truth];
}

function markAtRandom(names) {
  const [team, truth] = startAgain(names);
  const others = (one) => team.filter((other) => other !== one).map((other) => other.downloads.at(-1) || other.save());
  const steps = [(one) => one.add(), (one) => one.add(), (one) => one.change(), (one) => one.change(), (one) => one.remove(),
    (one) => one.toggle(), (one) => one.save(), (one) => one.reload(), grade,
    (one) => apply([one.save(), ...others(one)]),
    (one) => {
      const older = one.save();
      one.change();
      one.save();
      apply([...others(one), older]);
    },
    (one) => {
      apply([one.correctByHand(), ...others(one)]);
      one.reload();
    },
    () => {
      apply(team.map((one) => one.save()));
      checkEachMarkCountsOnce(team, truth);
      for (const mark of truth.values()) mark.owner = anyOf(names);
    }];
  for (let count = 0; count < 40; count++) anyOf(steps)(anyOf(team));
  steps.at(-1)();
}

function everyRealConflictIsNamedInOneRun() {
  const [[ann, bob]] = startAgain(["ann", "bob"]);
  for (const [id, student] of [["x", "ann"], ["y", "bob"], ["z", "cy"]]) ann.edits.put(id, { student, problem: "add", deduction: "4" });
  apply([ann.save()]);
  [ann, bob].forEach((one) => one.reload());
  ann.edits.put("x", { deduction: "1" });
  bob.edits.remove("x");
  for (const [one, score] of [[ann, "7"], [bob, "8"]]) {
    one.edits.put("y", { deduction: "2" });
    one.edits.put(Edits.newId(), { student: "cy", problem: "add", score });
  }
  const said = apply([ann.save(), bob.save()], 2);
  assert.match(said, /2 conflicts.*for ann on add: the row is 'deduction 1' here, and 'removed'.*for cy on add: 'score' is 8/s);
}

fs.mkdirSync("add");
fs.writeFileSync("add/1.in", "");
fs.writeFileSync("add/1.ans", "1");
fs.mkdirSync("class");
for (const student of STUDENTS) fs.writeFileSync(`class/${student}.c`, '#include <stdio.h>\nint main() { puts("1"); }');
everyRealConflictIsNamedInOneRun();
for (let round = 0; round < Number(process.env.JUDGE_TEST_ROUNDS || 12); round++) markAtRandom(round % 3 === 0 ? ["ann"] : ["ann", "bob"]);
