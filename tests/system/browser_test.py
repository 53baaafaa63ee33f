"""The report and the feedback pages in Chromium and in Firefox, at a desktop's width and at a phone's."""

import time
import unittest

from chromium import Chromium
from course import HALF_RIGHT, RIGHT, CourseTest, require
from firefox import Firefox

HOSTILE = "</script><img src=x onerror=document.title=1><!--"
LONG_NAME = "Maximiliana" + "Wolfeschlegelstein" * 4
PEOPLE = {"ann": "Alice Slater", "bob": "José Ruiz", "cy": "<b>Cy", "dee": LONG_NAME, "eve": "Eve Held",
          **{f"s{number}": f"Student {number}" for number in range(10, 50)}}
SUM_BY_LOOP = """#include <stdio.h>
int main() {
    int a, b, steps[2] = {1, -1};
    if (scanf("%d %d", &a, &b) != 2) return 7;
    while (b != 0) { a += steps[b < 0]; b -= steps[b < 0]; }
    printf("%d\\n", a);
}
"""
SHOWN = "[...document.querySelectorAll('#class tbody tr:not([hidden])')].map(row => row.dataset.student)"
IN_DIALOG = "document.querySelector('dialog[open] h2')?.textContent"
WHO = "document.querySelector('#who').textContent"
STYLE = ".marking [data-problem='3'] "
IS_CLOSED = "!document.querySelector('dialog[open]')"
GRADE = "judge grade lab.yaml class --roster roster.csv --out out"


def row(student):
    return f"#class tr[data-student='{student}']"


class Jobs:
    """What a teacher and a student do with the pages. A subclass names the browser and the width."""

    @classmethod
    def setUpClass(cls):
        cls.course = course = CourseTest()
        course.setUp()
        cls.addClassCleanup(course.doCleanups)
        course.shell("cp -r add two; cp -r add three")
        course.write("lab.yaml", "{title: Lab, problems: [add, two, three], manual: {style: 5}}")
        course.write("roster.csv", "id,name\n" + "".join(f"{id},{name}\n" for id, name in PEOPLE.items()))
        course.write("earlier.csv", "student,problem,score,late,marker\nbob,style,4,yes,TA\nann,style,5,,\n")
        course.write("class/ann/add.c", SUM_BY_LOOP)
        course.write("class/bob/add.c", "// " + "wide " * 60 + "\n" + HALF_RIGHT + "\n" * 150 + "// The end")
        course.write("class/cy/add.c", f'#include <stdio.h>\nint main() {{ puts("{HOSTILE}"); }}')
        course.write("class/dee/add.c", HALF_RIGHT.replace('\\n", a)', '\\n", a * 1)'))
        course.write("class/eve/add_one.c", RIGHT)
        course.write("class/eve/add_new.c", "int main() {}")
        course.write("class/s10/add.c", SUM_BY_LOOP.replace("steps", "d"))
        course.write("class/s11/add.c", "not C")
        cls.browser = cls.driver(course.folder / "profile")
        cls.addClassCleanup(cls.browser.close)
        cls.browser.resize(cls.width, 800)

    def setUp(self):
        self.course.shell("rm -rf out profile/downloads/*; mkdir out; cp earlier.csv out/adjustments.csv")
        self.course.shell(GRADE, exit_code=1)
        self.open("out/report.html")
        self.addCleanup(self.forget_edits)

    def forget_edits(self):
        self.open("out/report.html")
        self.browser.value("localStorage.clear()")

    def open(self, page):
        self.browser.open(self.course.folder / page)

    def open_student(self, student):
        self.browser.click(row(student) + " th button")
        self.browser.wait_for(f"{IN_DIALOG} === '{PEOPLE[student]}'")

    def saved_file(self):
        file = self.course.folder / "profile/downloads/adjustments.csv"
        deadline = time.monotonic() + 30
        while not (file.exists() and file.stat().st_size):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)
        return file

    def assert_fits_the_width(self):
        boxes = "[document.documentElement, ...document.querySelectorAll('#details')]"
        self.assertTrue(self.browser.value(boxes + ".every(box => box.scrollWidth <= box.clientWidth)"))

    def test_find_knows_names_verdicts_and_tests(self):
        for query, students in {"jose": ["bob"], "late": ["bob"], "CE": ["s11"], "slat": ["ann"],
                                "wrong answer": ["bob", "cy", "dee"], "wa cy": ["cy"]}.items():
            self.browser.fill("#find", query)
            self.assertEqual(self.browser.value(SHOWN), students, query)
        self.browser.click("[data-find='add: 1']")
        self.assertEqual(self.browser.value(SHOWN), ["cy"])

    def test_back_and_a_reload_keep_the_place(self):
        browser = self.browser
        browser.fill("#find", "wa")
        browser.click("#class thead th:nth-child(3) button")
        self.open_student("dee")
        browser.reload()
        browser.wait_for(IN_DIALOG)
        browser.value("history.back()")
        browser.wait_for(IS_CLOSED)
        self.assertEqual(browser.value(SHOWN), ["cy", "bob", "dee"])

    def test_closing_returns_to_the_same_rows_and_a_click_opens_its_problem(self):
        browser = self.browser
        browser.click(row("s40") + " [data-problem='2']")
        browser.wait_for("document.activeElement.matches('[data-problem=\"2\"] [name=score]')")
        place = "scrollY + document.querySelector('.class-table').scrollTop"
        before = browser.value(place)
        for _ in range(4):
            browser.wheel(200, 400, -3000)
        browser.wait_for("document.querySelector('#details').scrollTop === 0")
        browser.press("Escape")
        browser.wait_for(IS_CLOSED)
        self.assertGreater(before, 500)
        self.assertAlmostEqual(browser.value(place), before, delta=2)
        top = "document.querySelector('{}').getBoundingClientRect().top"
        heading, table = (browser.value(top.format(box)) for box in ("#class thead th", ".class-table"))
        self.assertAlmostEqual(heading, table, delta=2)

    def test_hostile_text_stays_text_and_nothing_widens_a_page(self):
        self.assert_fits_the_width()
        total = f"document.querySelector(\"{row('dee')} td\").getBoundingClientRect().right"
        self.assertLess(self.browser.value(total), self.width)
        self.open_student("cy")
        self.assertIn(HOSTILE, self.browser.value("document.querySelector('dialog').innerText"))
        self.assertEqual(self.browser.value("document.images.length"), 0)
        self.assert_fits_the_width()
        self.open("out/feedback/bob.html")
        self.browser.value("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        self.assert_fits_the_width()
        self.assertTrue(self.browser.value(
            "[...document.querySelectorAll('pre, .wide')].every(box => box.scrollWidth <= box.clientWidth)"))

    def test_edits_survive_a_reload_and_are_applied_without_grading(self):
        browser = self.browser
        browser.click(".mistake .actions button + button")
        browser.press(*"Add b")
        browser.fill(".mistake [name=deduction]", "10%")
        self.open_student("bob")
        browser.click("#details .source li:nth-child(3) b")
        browser.press(*"=b, \"unused\"", "Enter", *"-a")
        browser.fill("#details [data-problem='3'] [name=score]", "2,5")
        browser.press("Control+Enter")
        browser.wait_for(f"{IN_DIALOG} === '<b>Cy'")
        browser.press("j")
        browser.wait_for(f"{IN_DIALOG} === '{LONG_NAME}'")
        browser.reload()
        self.assertEqual(browser.wait_for("document.querySelector('dialog[open] output')?.innerText"),
                         "5 unsaved edits")
        browser.click("dialog [data-save]")
        self.assertRegex(self.saved_file().read_text(), r'bob,style,"2,5",,,,,,yes,TA')
        self.assertIn(f"judge report {self.course.folder}/out --adjustments",
                      browser.value("document.querySelector('dialog .next-step').innerText"))
        self.course.shell(f"judge report out --adjustments {self.saved_file()}", exit_code=1)
        self.assertEqual(self.course.totals("out")[:2], [105, 47.5])
        self.open("out/report.html")
        self.assertEqual(browser.value("document.querySelector('output').innerText"), "")
        self.open("out/feedback/bob.html")
        self.assertEqual(browser.value("document.querySelector('li:nth-child(3) aside').innerText"),
                         '=b, "unused"\n-a')
        summary = browser.value("document.querySelector('table.summary').innerText").split()
        self.assertEqual(summary[-2:], ["Total", "47.5/305"])

    def test_a_groups_deduction_stays_on_the_group_and_spares_who_was_taken_out(self):
        browser = self.browser
        browser.click(".mistake .actions button + button")
        browser.fill(".mistake [name=deduction]", "5")
        browser.click(".mistake .members label:last-child input")
        browser.click("body > header [data-save]")
        self.course.shell(f"judge report out --adjustments {self.saved_file()}", exit_code=1)
        self.open("out/report.html")
        self.assertEqual(browser.value("document.querySelector('.mistake [name=deduction]').value"), "5")
        browser.fill(".mistake [name=deduction]", "7")
        scores = [f"document.querySelector(\"{row(one)} [data-problem='0'] .score\").innerText"
                  for one in ("bob", "dee")]
        self.assertEqual(list(map(browser.value, scores)), ["43", "50"])

    def test_a_class_is_marked_by_keyboard_with_reusable_marks(self):
        browser = self.browser
        self.assertIn("2 of 7 marked", browser.value("document.querySelector('[data-progress]').innerText"))
        browser.click("[data-progress] button")
        browser.wait_for(f"document.activeElement.matches(\"{STYLE}[name=score]\")")
        browser.press("Tab", "1", "Tab", "Tab", *"magic numbers", "Tab", "Enter")
        browser.wait_for(f"{WHO} === '<b>Cy (cy)graded4 / 305'")
        browser.press("Enter")
        browser.wait_for(f"{IN_DIALOG} === '{LONG_NAME}'")
        browser.press("a")
        browser.wait_for(f"{WHO}.endsWith('54 / 305')")
        browser.press("a")
        browser.wait_for(f"{WHO}.endsWith('– / 305')")
        browser.press("a")
        browser.click(STYLE + ".marks button")
        browser.fill(STYLE + ".marks [name=deduction]", "2")
        browser.click("dialog [data-save]")
        self.course.shell(f"judge report out --adjustments {self.saved_file()}", exit_code=1)
        self.assertEqual(self.course.totals("out")[2:4], [3, 53])

    def test_a_doubtful_field_is_questioned_and_not_lost(self):
        browser = self.browser
        self.open_student("cy")
        for typed in ("1..", "45"):
            browser.fill(STYLE + "[name=score]", typed)
            browser.press("Escape")
            self.assertEqual(browser.value(WHO), "<b>Cy (cy)needs attention– / 305")
            self.assertFalse(browser.value(IS_CLOSED))
        browser.click(STYLE + ".question button")
        browser.wait_for(f"{WHO}.endsWith('45 / 305')")

    def test_a_replaced_score_does_not_keep_its_note(self):
        self.course.write("out/adjustments.csv", "student,problem,score,note\ncy,style,5,appeal granted\n")
        self.assertIn("has been edited", self.course.shell("judge report out", exit_code=1))
        self.open("out/report.html")
        self.open_student("cy")
        self.browser.press("2")
        self.browser.click("dialog [data-save]")
        self.assertIn("cy,style,2,,,,,,row-", self.saved_file().read_text())

    def test_a_handouts_formulas_are_drawn(self):
        self.course.write("maths/statement/problem.en.md", r"Print $\binom{n}{2} + \sqrt[3]{n} < 9$.")
        self.course.write("maths/judge.yaml", "tests: {secret/1: {input: '1', output: '1'}}")
        self.course.shell("judge export maths --for students --out handout --force")
        self.open("handout/maths.html")
        self.assertEqual(self.browser.value("document.querySelectorAll('math :is(mroot, mfrac)').length"), 2)

    def test_a_held_grade_is_settled_by_picking_a_file(self):
        browser = self.browser
        browser.click("[data-open='eve']")
        browser.wait_for(IN_DIALOG)
        self.assertIn("int main() {}", browser.value("document.querySelector('#details').innerText"))
        browser.value("document.querySelector('#details select').focus()")
        browser.press(*"add_o")
        browser.fill("#details [data-problem='3'] [name=score]", "1")
        browser.click("dialog [data-save]")
        self.course.shell(f"{GRADE} --adjustments {self.saved_file()}", exit_code=1)
        self.assertEqual(self.course.totals("out")[4], 101)

    def test_a_pair_is_shown_with_its_matches(self):
        self.browser.click("[data-pair='0']")
        self.browser.wait_for(IN_DIALOG)
        marked = self.browser.value(
            "[...document.querySelectorAll('.pair mark')].map(mark => mark.innerText)")
        self.assertEqual(len([line for line in marked if "while (b != 0)" in line]), 2)
        self.assert_fits_the_width()


class InPrint:
    def test_the_table_and_an_open_dialog_are_printed_whole(self):
        pages = [page for page in self.browser.printed_pages()
                 if "Student 4" in page or "Alice Slater ann" in page]
        self.assertGreater(len(pages), 1)
        for page in pages:
            self.assertIn("Remarks", page)
        self.assertIn("Student 49", pages[-1])
        self.open_student("bob")
        text = " ".join(self.browser.printed_pages())
        self.assertEqual([text.count(part) for part in ("José Ruiz", "The end", "wide", "Student 49")],
                         [1, 1, 60, 0])

    def test_a_feedback_page_is_printed_whole_with_scripts_off(self):
        browser = self.driver(self.course.folder / "no-scripts", scripts=False)
        self.addCleanup(browser.close)
        browser.open(self.course.folder / "out/feedback/bob.html")
        text = " ".join(browser.printed_pages())
        self.assertEqual([text.count(part) for part in ("The end", "wide")], [1, 60])
        self.assertIn("1 of 2 tests passed", text)


class ChromiumOnADesktop(Jobs, InPrint, unittest.TestCase):
    driver, width = Chromium, 1280

    def test_the_report_asks_for_nothing_and_logs_no_error(self):
        self.open_student("cy")
        self.assertEqual(len(self.browser.seen("Network.requestWillBeSent")), 1)
        self.assertEqual(self.browser.seen("Log.entryAdded") + self.browser.seen("Runtime.exceptionThrown"),
                         [])

    def test_the_keyboard_reaches_a_student_and_comes_back(self):
        self.browser.fill("#find", "jose")
        self.browser.value("document.querySelector('#class thead th:last-child button').focus()")
        self.browser.press("Tab", "Enter")
        self.browser.wait_for(IN_DIALOG)
        self.browser.press("Escape")
        self.browser.wait_for("document.activeElement.innerText === 'José Ruiz'")

    def test_every_colour_has_contrast_in_light_and_dark(self):
        def luminance(colour):
            parts = [int(part) / 255 for part in colour[4:-1].split(",")]
            return sum(weight * ((part + 0.055) / 1.055) ** 2.4
                       for weight, part in zip((0.2126, 0.7152, 0.0722), parts)) + 0.05

        for scheme in ("dark", "light"):
            self.browser.call("Emulation.setEmulatedMedia",
                              features=[{"name": "prefers-color-scheme", "value": scheme}])
            colours = self.browser.value("""[
                ...document.querySelectorAll('p, abbr, span, button')].map(text => {
                let box = text;
                while (getComputedStyle(box).backgroundColor.startsWith('rgba')) box = box.parentElement;
                return [getComputedStyle(text).color, getComputedStyle(box).backgroundColor];
            })""")
            self.assertEqual(luminance(colours[0][1]) > 0.5, scheme == "light")
            for ink, paper in (map(luminance, pair) for pair in colours):
                self.assertGreater(max(ink / paper, paper / ink), 4.5)


class ChromiumOnAPhone(Jobs, unittest.TestCase):
    driver, width = Chromium, 390

    def test_a_visualizers_picture_is_drawn_whole(self):
        self.course.write("wrong.c", '#include <stdio.h>\nint main() { puts("1\\nFILL(1)"); }')
        self.course.shell("judge run pots wrong.c --fail-fast --html run.html", exit_code=1)
        self.open("run.html")
        self.assertGreater(self.browser.value("document.images[0].naturalWidth"), 50)
        self.assertLess(self.browser.value("document.images[0].getBoundingClientRect().right"), self.width)


class FirefoxOnADesktop(Jobs, InPrint, unittest.TestCase):
    driver, width = Firefox, 1280


class FirefoxOnAPhone(Jobs, unittest.TestCase):
    driver, width = Firefox, 390


if __name__ == "__main__":
    require("chromium", "firefox-esr", "pdftotext")
    unittest.main()
