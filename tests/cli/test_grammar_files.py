"""What the `quadc grammar` commands do with a file that is faulty, in the wrong place, or saved on another system."""

import shutil

from harness import ROOT, QuadcTest

EXAMPLES = ROOT / "docs/examples/grammars"


class BadFilesTest(QuadcTest):
    def test_a_refusal_has_the_tools_words_and_the_users_line(self):
        self.write("my 文法.y", "%{\nint x;\n%}\n%%\n/* two\nlines */\nstart: missing { x = 1; };\n")
        for command in (["check"], ["parse", "--text", "x"], ["diff", str(EXAMPLES / "lr0.y")]):
            errors = self.quadc("grammar", *command, "my 文法.y", status=1).stderr
            self.assertRegex(errors, r"my 文法\.y:7\.8-14: error: symbol .*missing.* is used")
        self.write("a.l", "%{\nint x;\n%}\n%%\na {\n  return A;\n}\n{nothing}+ return B;\n")
        self.assertIn("a.l:8: undefined definition {nothing}", self.quadc("grammar", "scan", "a.l", status=1).stderr)
        for option in ("noyywarp", "noyywrap, yylineno"):
            self.write("a.l", f"\n%option {option}\n%%\n")
            self.assertIn("a.l:2: unrecognized %option", self.quadc("grammar", "scan", "a.l", status=1).stderr)

    def test_a_look_alike_character_is_named(self):
        errors = self.quadc("grammar", "check", self.write("a.y", "%%\n/* ， */ s： 'a' ；\n"), status=1).stderr
        self.assertRegex(errors, r"\n +2 \| .*\nnote: .*full-width '：'.*\n$")
        self.assertEqual(errors.count(" | "), 1)
        errors = self.quadc("grammar", "scan", self.write("a.l", "%%\n.\u00a0{\u00a0f();\u00a0}\n"), status=1).stderr
        self.assertRegex(errors, r"note: .*space")
        self.assertEqual(errors.count("unrecognized rule"), 1)

    def test_a_file_in_the_wrong_place_is_pointed_out(self):
        grammar, scanner = EXAMPLES / "ambiguous.y", EXAMPLES / "words.l"
        for words in (["check", scanner], ["scan", grammar]):
            self.assertIn("take a .l file", self.quadc("grammar", *words, status=1).stderr)
        self.assertIn("write --scanner", self.quadc("grammar", "parse", grammar, scanner, "-", status=2).stderr)

    def test_faults_in_actions_are_still_bisons_to_find(self):
        for text in ("%%\ns: 'a' { $$ = $2; };", "%%\ns: 'a' { never closed", "",
                     "%union {int n;}\n%%\ns: 'a' { f($1); };"):
            self.assertIn("Bison refuses", self.quadc("grammar", "check", self.write("a.y", text), status=1).stderr)

    def test_a_missing_tool_is_named_by_its_package(self):
        for command, file, package in (("check", "lr0.y", "bison"), ("scan", "words.l", "flex")):
            done = self.quadc("grammar", command, EXAMPLES / file, status=2, env={"PATH": str(self.folder)})
            self.assertRegex(done.stderr, f"install.* {package}")

    def test_no_directive_writes_or_runs_anything(self):
        trap = self.folder / "trap"
        skeleton = self.write("skeleton.m4", f"m4_syscmd([touch {trap}])")
        self.write("a.y", f"""%header "{trap}"
            %output "{trap}.c"
            %file-prefix "{trap}"
            %verbose
            %skeleton "{skeleton}"
            %define api.location.file "{trap}.hh"
            %code {{ ]m4_syscmd([touch {trap}])[ }}
            %%
            s: 'a' {{ system("touch {trap}"); }};""")
        self.write("a.l", f'%option outfile="{trap}" header-file="{trap}.h" tables-file="{trap}.t" backup\n'
                          f'%{{\n]]m4_syscmd([[touch {trap}]])[[\n%}}\n'
                          f'%%\na {{ system("touch {trap}"); return \'a\'; }}\n')
        before = set(self.folder.iterdir())
        self.quadc("grammar", "check", "a.y")
        self.quadc("grammar", "parse", "a.y", "--scanner", "a.l", "--text", "a", status=1)  # system() may do anything
        self.assertEqual(set(self.folder.iterdir()), before)

    def test_an_output_never_replaces_an_input(self):
        shutil.copy(EXAMPLES / "lr0.y", self.folder)
        self.quadc("grammar", "check", "lr0.y", "-o", "./lr0.y", status=2)
        self.assertEqual((self.folder / "lr0.y").read_text(), (EXAMPLES / "lr0.y").read_text())

    def test_files_as_windows_saves_them(self):
        def results(dress):
            for name in ("ambiguous.y", "words.l"):
                self.write(name, dress((EXAMPLES / name).read_text().replace("/* ", "/* 注释 ")))
            self.write("input", dress("x = 1 + { é }\n2\n"))
            return (self.quadc("grammar", "check", "ambiguous.y", status=1).stdout,
                    self.quadc("grammar", "parse", "ambiguous.y", "--scanner", "words.l", "input").stdout)
        self.assertEqual(results(lambda text: "\ufeff" + text.rstrip().replace("\n", "\r\n")), results(str))
        self.write("mac.l", "%{\rint x;\r%}\r%%\ra return A;\r")
        self.assertIn("line 5: a", self.quadc("grammar", "scan", "mac.l", "--text", "a").stdout)
