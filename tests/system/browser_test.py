import unittest

from chromium import Chromium
from course import HALF_RIGHT, RIGHT, CourseTest, require

HOSTILE = "</script><img src=x onerror=document.title=1><!--"
NAMES = "[...document.querySelectorAll('#class tbody tr:not([hidden]) th')].map(cell => cell.innerText)"


class ReportPage(CourseTest):
    def setUp(self):
        super().setUp()
        self.write("class/ann.c", RIGHT)
        self.write("class/bob.c", f'#include <stdio.h>\nint main() {{ puts("{HOSTILE}"); }}')
        self.write("class/<b>cy.c", HALF_RIGHT)
        self.shell("judge grade add class --out out")
        self.browser = Chromium(self.folder / "profile")
        self.addCleanup(self.browser.close)
        self.browser.open(self.folder / "out/report.html")

    def tab_to(self, text):
        for _ in range(30):
            self.browser.press("Tab")
            if self.browser.value("document.activeElement.id || document.activeElement.innerText") == text:
                return
        self.fail(f"the keyboard cannot reach {text}")

    def test_sorts_filters_and_opens_by_keyboard_with_hostile_text_inert(self):
        browser = self.browser
        self.tab_to("Total /100")
        browser.press("Enter")
        self.assertEqual(browser.value(NAMES), ["bob", "<b>cy", "ann"])
        self.tab_to("bob")
        browser.press("Enter")
        browser.value("(async () => { for (let wait = 0; wait < 500 && !dialog.open; wait++)"
                      " await new Promise(done => setTimeout(done, 20)) })()")
        self.assertIn(HOSTILE, browser.value("document.querySelector('dialog[open]').innerText"))
        self.assertEqual(browser.value("document.images.length"), 0)
        browser.press("Escape")
        self.assertEqual(browser.value("document.activeElement.innerText"), "bob")
        self.tab_to("find")
        browser.call("Input.insertText", text="wa cy")
        self.assertEqual(browser.value(NAMES), ["<b>cy"])
        self.assertEqual(len(browser.seen("Network.requestWillBeSent")), 1)
        self.assertEqual(browser.seen("Log.entryAdded") + browser.seen("Runtime.exceptionThrown"), [])

    def test_every_colour_has_contrast_in_light_and_dark(self):
        def luminance(colour):
            parts = [int(part) / 255 for part in colour[4:-1].split(",")]
            return sum(weight * ((part + 0.055) / 1.055) ** 2.4
                       for weight, part in zip((0.2126, 0.7152, 0.0722), parts)) + 0.05

        for scheme in ("light", "dark"):
            self.browser.call("Emulation.setEmulatedMedia",
                              features=[{"name": "prefers-color-scheme", "value": scheme}])
            paper = luminance(self.browser.value("getComputedStyle(document.body).backgroundColor"))
            self.assertEqual(paper > 0.5, scheme == "light")
            inks = self.browser.value("[...document.querySelectorAll('main :is(p, abbr, span, button)')]"
                                      ".map(element => getComputedStyle(element).color)")
            for ink in map(luminance, set(inks)):
                self.assertGreater(max(ink / paper, paper / ink), 4.5)

    def test_a_visualizers_picture_is_drawn(self):
        self.write("wrong.c", '#include <stdio.h>\nint main() { puts("1\\nFILL(1)"); }')
        self.shell("judge run pots wrong.c --fail-fast --html run.html", exit_code=1)
        self.browser.open(self.folder / "run.html")
        self.assertGreater(self.browser.value("document.images[0].naturalWidth"), 50)


if __name__ == "__main__":
    require("chromium")
    unittest.main()
