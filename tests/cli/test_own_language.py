"""`quadc new` and `--grammar`: a user's pair is built, cached and run, and its mistakes are shown at their lines."""

import os
import re
import signal
import subprocess
import time

from harness import QUADC, QuadcTest

SQUARES = "1\n4\n9\n16\n25\n"


class LanguageTest(QuadcTest):
    def new(self, *options):
        self.quadc("new", "mine", *options)

    def edit(self, name, old, new):
        """Returns the number of the line."""
        file = self.folder / name
        text = file.read_text()
        self.assertIn(old, text)
        file.write_text(text.replace(old, new, 1))
        return text[:text.index(old)].count("\n") + 1

    def run_text(self, text, *options, **more):
        self.write("a.txt", text)
        return self.quadc("run", "--grammar", "mine/mine.y", "a.txt", *options, **more)


class NewTest(LanguageTest):
    def run_tests(self, folder, *options):
        return subprocess.run([self.folder / folder / "run-tests", *options], capture_output=True, text=True,
                              env={**os.environ, "QUADC": str(QUADC)})

    def test_the_new_language_passes_its_tests_and_has_every_tool(self):
        self.new()
        for options in ([], ["--target", "mm"], ["--target", "riscv64", "-O2", "--machine=built-in"], ["--check"]):
            done = self.run_tests("mine", *options)
            self.assertEqual((done.returncode, done.stdout.count("ok  "), done.stderr), (0, 3, ""))
        words = ("--grammar", "mine/mine.y", "mine/example.mine")
        self.quadc(*words)
        self.assertEqual(self.quadc("run", "mine/example.s").stdout, SQUARES)
        self.assertIn("25", self.quadc("debug", *words, stdin="go\nquit\n").stdout)
        self.quadc("explain", *words)
        self.assertIn("statements", (self.folder / "mine/example.html").read_text())
        self.assertIn("no hand-written", self.quadc("run", *words, "--parser", "handwritten", status=2).stderr)
        self.assertIn("one of mine,", self.quadc("run", *words, "--lang", "sysy", status=2).stderr)
        self.assertIn("while", self.quadc("grammar", "parse", *words[1:]).stdout)
        self.assertEqual(re.findall(r"a.txt:(\d):", self.run_text("print 1\nprint );\nprint @;", status=1).stderr),
                         ["1", "2", "3"])
        self.write("mine/tests/gcd.out", "7\n")
        self.assertIn("FAIL  gcd", self.run_tests("mine").stdout)
        self.assertEqual(self.run_tests("mine").returncode, 1)

    def test_a_keyword_that_the_scanner_lacks_is_pointed_out(self):
        self.new()
        self.edit("mine/mine.l", '"print"', '"say"')
        self.assertIn("the grammar has the keyword 'print', but the scanner reads it as a name",
                      self.run_text("print 1;", status=1).stderr)

    def test_a_copy_of_each_language_passes_its_test(self):
        for language in ("sysy2022", "buaa2025", "minidecaf", "minic", "pl0", "cminus"):
            with self.subTest(language):
                name = "pl0" if language == "pl0" else f"My-{language}"
                self.quadc("new", name, "--like", language)
                done = self.run_tests(name)
                self.assertEqual((done.stdout, done.stderr), ("ok    example\n", ""))

    def test_nothing_is_replaced_and_a_name_must_suit(self):
        work = self.write("mine/mine.y", "my work")
        self.quadc("new", "mine", status=2)
        self.assertEqual((list(work.parent.iterdir()), work.read_text()), ([work], "my work"))
        for name in ("a b", 'a"b', "y", "quads", "."):
            self.quadc("new", name, status=2)
        self.assertEqual(list(self.folder.iterdir()), [work.parent])


class MistakesTest(LanguageTest):
    def setUp(self):
        super().setUp()
        self.new()

    def test_a_missing_or_mistyped_value(self):
        lines = [self.edit("mine/mine.y", "$$ = build.write", "build.write"),
                 self.edit("mine/mine.y", "| if_statement", "| if_statement | INTEGER \";\"")]
        said = self.run_text("print 1;", status=1).stderr
        self.assertEqual([int(line) for line in re.findall(r"^mine/mine.y:(\d+)\S*: error", said, re.M)], lines)

    def test_a_cxx_error_is_shown_alone(self):
        line = self.edit("mine/mine.y", "build.write(@$, $exp)", "build.parenthesised(@$, $exp)")
        said = self.run_text("print 1;", status=1).stderr.splitlines()
        self.assertRegex(said[0], rf"^mine/mine.y:{line}: error: ")
        self.assertIn("build.parenthesised(@$, $exp)", said[1])
        self.assertEqual(len(said), 3)

    def test_a_token_with_a_reserved_name_is_named(self):
        names = ["BEGIN", "EOF", "COMMENT", "while"]
        usable = ["stdin", "assert"]
        declared = " ".join(f'{name} "{name}_"' for name in names + usable)
        line = self.edit("mine/mine.y", "%token NAME", f"%token {declared}\n%token NAME")
        self.edit("mine/mine.l", "%%\n", '%x COMMENT\n%%\n"begin" { return token::BEGIN; }\n')
        said = self.run_text("print 1;", status=1).stderr
        self.assertEqual(re.findall(rf"^mine/mine.y:{line}:\d+: error: a token cannot be named (\w+)", said, re.M),
                         names)
        self.assertEqual(said.count("error: "), len(names) + 1)
        self.edit("mine/mine.y", declared, declared.replace(' "', '_TOKEN "'))
        self.edit("mine/mine.l", "token::BEGIN", "token::BEGIN_TOKEN")
        self.assertEqual(self.run_text("print 1;").stdout, "1\n")

    def test_a_node_used_twice(self):
        line = self.edit("mine/mine.y", "Binary::Multiply, @op, $b", "Binary::Multiply, @op, $a")
        self.assertRegex(self.run_text("print 2 * 3;", status=1).stderr, rf"mine/mine.y:{line}: .* is used twice")

    def test_warnings_are_shown_each_time(self):
        unmatched = self.edit("mine/mine.l", "[0-9]+ ", '"late" { return token::IF; }\n[0-9]+ ')
        self.edit("mine/mine.y", "\n%%\n", "\n%%\n%start program;\nuseless: NAME;\n")
        first = self.run_text("print 1;").stderr
        self.assertIn(f"mine/mine.l:{unmatched}: warning, rule cannot be matched", first)
        self.assertRegex(first, r"mine/mine.y:\d+.*useless")
        self.assertEqual(self.run_text("print 1;").stderr, first)

    def test_a_conflict_is_explained_and_can_be_allowed(self):
        self.edit("mine/mine.y", '%left "+" "-"', "")
        self.assertIn("Example with two trees", self.run_text("print 8 - 2 - 1;", status=1).stderr)
        self.assertEqual(self.run_text("print 8 - 2 - 1;", "--allow-conflicts").stdout, "7\n")
        self.run_text("print 8 - 2 - 1;", status=1)

    def test_what_flex_offers_keeps_places_right_and_a_faulty_scanner_is_named(self):
        self.edit("mine/mine.l", "%%\n", """%x ENDLESS\n%%
"print"[0-9]+ { yyless(5); return token::PRINT; }
"#" { for (int c = 1; c != 0 && c != '\\n';) { c = yyinput(yyscanner); } }
"?" { return 1000; }
"~" { BEGIN(ENDLESS); }
<ENDLESS><<EOF>> { return token::SEMICOLON; }
""")
        self.assertEqual(self.run_text("print42; # 1 2 3\nprint 7;").stdout, "42\n7\n")
        self.assertIn("1000, which is no token", self.run_text("?", status=1).stderr)
        self.assertIn("error: ", self.run_text("~", status=1).stderr)
        self.assertIn("<<EOF>>", self.quadc("--grammar", "mine/mine.y", "a.txt", "--emit", "tokens", status=1).stderr)

    def test_files_that_are_no_language(self):
        self.write("calc.y", "%%\nstart: ;\n")
        for grammar, status, said in (("calc.y", 1, "%parse-param"), ("mine", 2, ".y file"), ("none.y", 2, "none.y")):
            self.assertIn(said, self.quadc("run", "--grammar", grammar, "-", status=status).stderr)
        self.edit("mine/mine.y", '"mips"', '"x86"')
        self.assertIn("'x86'", self.run_text("", status=1).stderr)


class SettingsTest(LanguageTest):
    def test_each_setting_counts(self):
        self.new("--like", "cminus")
        self.edit("mine/mine.y", '.default_target = "mm",', '.default_target = "mips", .entry_point = "start",')
        self.edit("mine/mine.y", ".library = Library::CMinus,", """.rules = {Rule::IgnoreCase},
            .library = Library::Contest, .helpers = "twice.sy"}, {.name = "other", .suffixes = ".other",""")
        self.edit("mine/mine.y", '| var\n', '| var | "/" var { $$ = build.helper(@$, "twice", {$var}); }\n')
        self.write("mine/twice.sy", "int twice(int n) { return n + n; }")
        program = "int main(int n) { return n; } int start(void) { int N; n = 21; putint(/N); return main(3); }"
        for target in ("quads", "mm", "mips", "riscv64", "llvm"):
            for level in ("-O0", "-O2"):
                self.assertEqual(self.run_text(program, "--target", target, level, status=3).stdout, "42")
        self.assertIn("syscall", self.quadc("--grammar", "mine/mine.y", "a.txt", "-o", "-").stdout)
        self.run_text("int main(void) { return 5; }", "--lang", "other", status=5)
        self.quadc("run", "--grammar", "mine/mine.y", self.write("a.other", "int main(void) { return 5; }"), status=5)

    def test_a_stored_workspace_states_no_settings(self):
        self.quadc("lab", "start", 4, ".")
        grammar, scanner = self.folder / "grammar/minic.y", self.folder / "grammar/minic.l"
        grammar.write_text(re.sub(r"(?s)%code \{\nconstexpr.*?\n\}\n", """%define api.value.type {Value}
            %code requires {\n#include "syntax/bison_link.h"\n}\n%code {\n#include "syntax/bison_hooks.h"\n}
            """, grammar.read_text()))
        scanner.write_text('%option reentrant prefix="minic_" extra-type="quadc::syntax::Scanner*"\n%{\n'
                           '#include "minic.tab.h"\n#include "syntax/flex_hooks.h"\n'
                           "using token = quadc::syntax::minic::Parser::token;\n%}\n"
                           + scanner.read_text().replace('"write"', '"say"'))
        done = self.quadc("with", grammar, "--", "run", self.write("a.min", "x := 6; say x * 7"))
        self.assertEqual((done.stdout, done.stderr), ("42\n", ""))


class CacheTest(LanguageTest):
    def setUp(self):
        super().setUp()
        self.new()
        self.cache = self.folder / "cache/quadc/grammars"
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(self.folder / "cache")}

    def start(self):
        return subprocess.Popen([QUADC, "run", "--grammar", "mine/mine.y", "mine/example.mine"], cwd=self.folder,
                                env=self.environment, stdout=subprocess.PIPE, text=True)

    def test_an_included_file_counts_and_paths_are_only_text(self):
        self.edit("mine/mine.y", "%code {", '%code {\n#include "my value.h"')
        self.edit("mine/mine.y", "build.integer(@INTEGER)", "build.constant(@$, value)")
        scanner = self.folder / "mine/mine.l"
        scanner.write_bytes(b"\xef\xbb\xbf" + scanner.read_bytes().strip().replace(b"\n", b"\r\n"))
        folder = (self.folder / "mine").rename(self.folder / "-it's \"$(touch x)\" [[语言]]")
        for suffix in (".l", ".y"):
            (folder / f"mine{suffix}").rename(folder / f"a 'b\"{suffix}")
        words = ("run", f"--grammar={folder.name}/a 'b\".y", "-")
        for value in (1, 2):
            (folder / "my value.h").write_text(f"constexpr int value = {value};\n")
            self.assertEqual(self.quadc(*words, stdin="print 0;", env=self.environment).stdout, f"{value}\n")
        no_tools = {**self.environment, "PATH": ""}
        self.assertEqual(self.quadc(*words, stdin="print 0;", env=no_tools).stdout, "2\n")
        (folder / "my value.h").unlink()
        self.assertIn("install", self.quadc(*words, env=no_tools, status=2).stderr)

    def test_interruption_concurrency_damage_and_size(self):
        self.cache.mkdir(parents=True)
        self.cache.parent.chmod(0o700)
        for number in range(200):
            os.utime(self.write(self.cache / f"{number}.so", ""), (number, number))
        with self.start() as interrupted:
            time.sleep(0.3)
            interrupted.send_signal(signal.SIGTERM)
        for process in [self.start(), self.start()]:
            self.assertEqual(process.communicate()[0], SQUARES)
        self.assertLessEqual(len(list(self.cache.iterdir())), 128)
        for file in self.cache.glob("*.so"):
            file.write_bytes(file.read_bytes()[:5000])
        self.assertEqual(self.start().communicate()[0], SQUARES)

    def test_a_cache_that_others_can_write_is_not_used(self):
        self.cache.parent.mkdir(parents=True)
        self.cache.parent.chmod(0o777)
        done = self.run_text("print 1;", env=self.environment)
        self.assertEqual((done.stdout, list(self.cache.parent.iterdir())), ("1\n", []))
        self.assertIn("not cached", done.stderr)
