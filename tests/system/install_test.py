import os
import unittest

from course import BUILD, RIGHT, CourseTest, require

AS_USER = "setpriv --reuid 65534 --regid 65534 --clear-groups " if os.geteuid() == 0 else ""


class Installed(CourseTest):
    def judges_as_an_ordinary_user(self, prefix):
        answer = self.folder / prefix / "share/judge/problems/pots/problem.yaml"
        self.assertTrue(answer.exists())
        self.write("a.c", RIGHT.replace("int a,", f'if (fopen("{answer}", "r")) return 1; int a,'))
        self.shell("chmod -R a+rwX .")
        command = f"{AS_USER}env HOME=$PWD PATH=/usr/bin:/bin JUDGE_CACHE_DIR= {prefix}/bin/judge"
        self.assertRegex(self.shell(f"{command} --version"), r"^judge \d+\.\d+\.\d+\n$")
        self.shell(f"{command} run add a.c; {command} new problem made; {command} verify made; rm -r made")

    def test_a_tree_works_after_a_move_with_its_manuals(self):
        self.shell(f"cmake --install {BUILD} --prefix first; mv first moved")
        self.judges_as_an_ordinary_user("moved")
        page = self.shell("MANWIDTH=100 man --warnings -l moved/share/man/man1/judge.1")
        self.assertIn("--gradebook", page)
        self.assertNotIn("warning:", page)
        completed = self.shell(". moved/share/bash-completion/completions/judge; "
                               "COMP_WORDS=(judge grade --dr) COMP_CWORD=2; _judge; echo $COMPREPLY")
        self.assertEqual(completed, "--dry-run\n")
        self.shell("zsh -n moved/share/zsh/vendor-completions/_judge")

    def test_the_deb_and_the_tarball_work(self):
        self.shell(f"cpack --config {BUILD}/CPackConfig.cmake -B $PWD/packages; "
                   "dpkg-deb -x packages/*.deb deb; tar xzf packages/*.tar.gz")
        self.assertRegex(self.shell("dpkg-deb -f packages/*.deb Depends"), r"g\+\+.*libyaml-cpp")
        self.judges_as_an_ordinary_user("deb/usr")
        self.judges_as_an_ordinary_user("judge")
        libraries = self.shell("judge/lib/loader --library-path judge/lib --list judge/libexec/judge/judge")
        self.assertIn("=> judge/lib/libc.so", libraries)
        self.assertNotRegex(libraries, r"=> /")

    def test_every_help_has_an_example(self):
        commands = self.shell(r"judge --help | sed -n '/^Subcommands/,/^$/s/^  \([a-z]\+\) .*/\1/p'").split()
        self.assertIn("grade", commands)
        for command in commands:
            self.assertIn(f"Example:\n  judge {command}", self.shell(f"judge {command} --help"))


if __name__ == "__main__":
    require("dpkg-shlibdeps", "file", "man", "zsh")
    unittest.main()
