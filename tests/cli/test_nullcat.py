"""NullCat as its users meet it: programs that run on the JVM, Java on either side, mistakes, and limits."""

import json
import os
import random
import re
import shutil
import zipfile
from pathlib import Path

import nullcat_and_java
from harness import ROOT, QuadcTest

HELPERS = Path(__file__).resolve().parent / "nullcat"
EXAMPLES = ROOT / "docs" / "examples" / "nullcat"
TOUR = (HELPERS / "tour.sb").read_text(encoding="utf-8")
QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8"]


def in_main(statements):
    return "using java.util.*\nfn main() {\n" + statements + "\n}\n"


class NullCatTest(QuadcTest):
    def java(self, *words):
        return self.call("java", *QUICK_START, *words).stdout

    def javac(self, *words):
        self.java("com.sun.tools.javac.Main", *words)

    def run_text(self, text, *words):
        return self.quadc("run", self.write("p.sb", text).name, *words).stdout

    def error_of(self, text, *words):
        errors = self.quadc(self.write("p.sb", text).name, *words, status=1).stderr
        self.assertFalse((self.folder / "p.jar").exists())
        return errors

    def assert_verified(self, *jars):
        self.assertRegex(self.java(HELPERS / "Verify.java", *jars), r"\A[1-9]\d*\n\Z")


class ProgramsTest(NullCatTest):
    def test_the_whole_language(self):
        done = self.quadc("run", HELPERS / "tour.sb")
        self.assertEqual(done.stdout.splitlines(), re.findall(r"//> (.*)", TOUR))
        self.assertNotIn("tour.sb", done.stderr)

    def test_entry_points_get_the_arguments(self):
        for text, printed in [("fn main(a: List<String>) { println a }\nfn main() { }", "[x, -o y]\n"),
                              ("fn main(a: Array<String>): Int { println a[1]; return 3 }", "-o y\n"),
                              ("fn main(a: Array<String>) { }\n@main fn go() { println 1 }", "1\n")]:
            with self.subTest(text):
                self.assertEqual(self.run_text("using java.util.List\n" + text, "--", "x", "-o y"), printed)

    def test_the_one_method_that_could_be_meant_guides_its_arguments(self):
        self.assertEqual(self.run_text("""using java.util.*; using java.util.stream.*
            class Bag { (things: List<Object>) { things.set(0, "one"); println things } }
            fn half(numbers: Array<Double>): Double { return numbers[0] / 2 }
            fn main() {
                println half([1, 2])
                new Bag(Arrays.asList(1, 2))
                println List.of("abc").stream().collect(Collectors.toList()).get(0).length()
                println Arrays.copyOf(["ab"], 1)[0].length()
            }"""), "0.5\n[one, 2]\n3\n2\n")

    def test_input_and_status_pass_through(self):
        self.write("p.sb", in_main("System.exit(new Scanner(System.in).nextInt())"))
        self.quadc("run", "p.sb", stdin="42\n", status=42)

    def test_a_stack_trace_points_into_the_source(self):
        self.write("p.sb", "fn size(text: String): Int {\n  return 1 +\n    text.length()\n}\n"
                           "fn main() {\n  size(null)\n}\n")
        errors = self.quadc("run", "p.sb", status=1).stderr
        self.assertIn('because "text" is null\n\tat p.size(p.sb:3)\n\tat p.main(p.sb:6)\n', errors)

    def test_files_refer_to_each_other_in_any_order(self):
        self.write("my work/主程序.sb", "val a = b + 1\nfn main() { println new Late().next().value + a }")
        self.write("2-b.sb", "val b = 10\nclass Late : Later { fn next(): Later { return this } }\n"
                             "class Later { val value = a }")
        self.assertEqual(self.quadc("run", "my work/主程序.sb", "2-b.sb").stdout, "22\n")
        self.assertEqual(self.quadc("run", "2-b.sb", "my work/主程序.sb").stdout, "22\n")

    def test_a_jar_is_the_same_however_its_source_was_saved(self):
        jars = set()
        for number, text in enumerate([TOUR, "\ufeff" + TOUR.replace("\n", "\r\n"), TOUR.replace("\n  ", "\n\t")[:-1]]):
            source = self.write(f"{number}/tour.sb", text)
            self.quadc(source, env={**os.environ, "TZ": f"UTC-{number}"})
            jars.add(source.with_suffix(".jar").read_bytes())
        self.assertEqual(len(jars), 1)
        with zipfile.ZipFile(self.folder / "0/tour.jar") as jar:
            self.assertEqual(jar.read("Bird.class")[:8], bytes.fromhex("cafebabe00000034"))

    def test_a_missing_method_is_only_a_warning(self):
        done = self.quadc("run", self.write("p.sb", "class A : Runnable { }\nfn main() { println new A() is A }"))
        self.assertIn("warning: 'A' does not define 'run()'", done.stderr)
        self.assertEqual(done.stdout, "true\n")

    def test_the_planner_finds_a_cycle(self):
        self.write("tasks.txt", "a 1 x\nb 2 x a d\nc 3 y b\nd 1 y c\ne 1 x d\n")
        done = self.quadc("run", *sorted((EXAMPLES / "planner").glob("*.sb")), "--", "tasks.txt", status=1)
        self.assertIn("these tasks wait for each other: [b, d, c]", done.stderr)


class VerifierTest(NullCatTest):
    def test_random_programs_pass_the_verifier_and_agree_with_java(self):
        files = nullcat_and_java.project(range(25), functions=8)
        for name, pair in files.items():
            self.write(f"{name}.sb", pair.nullcat)
            self.write(f"{name}.java", pair.java)
        self.quadc(*(f"{name}.sb" for name in files), "-o", "all.jar")
        self.javac("-d", "from-java", *(f"{name}.java" for name in files))
        printed = self.java("-jar", "all.jar").splitlines()
        self.assertGreater(len(printed), 500)
        self.assertEqual(printed, self.java("-cp", "from-java", "Main").splitlines())

    def test_a_damaged_program_is_refused_or_passes_the_verifier(self):
        generator = random.Random(1)
        pieces = re.split(r'("(?:\\.|[^"])*"|[\w.]*\d|\w+)', re.sub(r"//.*", "", TOUR))
        words = range(1, len(pieces), 2)
        jars = []
        for trial in range(int(os.environ.get("NULLCAT_TRIALS", 300))):
            changed = list(pieces)
            changed[generator.choice(words)] = pieces[generator.choice(words)]
            done = self.quadc(self.write(f"p{trial}.sb", "".join(changed)), status=None)
            self.assertIn(done.returncode, (0, 1), done.stderr)
            jars += [f"p{trial}.jar"] if done.returncode == 0 else []
        self.assertGreater(len(jars), 10)
        self.assert_verified(*jars)

    def test_every_method_of_the_common_packages_can_be_called(self):
        self.java(HELPERS / "CallEverything.java", "java/lang", "java/util", "java/util/stream", "java/io", "java/time")
        self.quadc(*sorted(path.name for path in self.folder.glob("*.sb")), "-o", "all.jar")
        self.assert_verified("all.jar")


class JavaTest(NullCatTest):
    def test_java_calls_nullcat(self):
        self.write("Words.sb", "using java.util.*\nval limit = 2\nclass Box : ArrayList<String> { var label = 'b' }\n"
                               "fn first(m: Map<String, Int>): Map.Entry<String, Int> {\n"
                               "  return m.entrySet().iterator().next()\n}\n")
        self.write("Use.java", "class Use { public static void main(String[] a) { Box b = new Box(); b.add(\"xyz\");"
                               "java.util.Map.Entry<String, Integer> e = Words.first(java.util.Map.of(b.get(0), 5));"
                               "System.out.println(e.getKey().length() + e.getValue() + Words.limit + \"\" + b.label);"
                               "} }")
        self.quadc("Words.sb")
        self.assertEqual(self.java("-cp", "Words.jar", "Use.java"), "10b\n")
        self.assertIn("nothing to run", self.quadc("run", "Words.sb", status=1).stderr)

    def test_nullcat_calls_java_in_folders_and_jars(self):
        self.write("Cell.java", "package lib; public abstract class Cell<T extends Number> extends Root {"
                                "public T value; protected Cell(T v) { value = v; } public abstract T step(T v);"
                                "public void run() { value = step(value); }"
                                "public static long sum(long... all) { return java.util.Arrays.stream(all).sum(); } }")
        self.write("Root.java", "package lib; class Root { public String name() { return \"root\"; } }")
        self.javac("-d", "my classes", "Cell.java", "Root.java")
        shutil.make_archive(str(self.folder / "库"), "zip", self.folder / "my classes")
        text = ("using lib.*\nclass Doubler : Cell<Int> { () { super(4) }; fn step(v: Int): Int { return 2 * v } }\n"
                "fn main() { val d = new Doubler(); d.run(); d.value = d.value + 1\n"
                "println d.name() + Cell.sum(d.value, 'a') }")
        self.assertEqual(self.run_text(text, "--classpath", "my classes"), "root106\n")
        (self.folder / "out").mkdir()
        self.quadc("p.sb", "--classpath", "my classes", "-o", "out/app.jar")
        self.assertEqual(self.java("-jar", "out/app.jar"), "root106\n")
        self.quadc("p.sb", "--classpath", "库.zip", "-o", "other.jar")
        self.assertIn("add 'using lib.Cell'", self.error_of("var c: Cell", "--classpath", "库.zip"))
        self.assertIn("lib.Root is not public", self.error_of("var c: lib.Root", "--classpath", "库.zip"))
        (self.folder / "my classes/lib/Root.class").unlink()
        self.assertIn("lib.Root is needed", self.error_of(text, "--classpath", "my classes"))

    def test_a_jar_may_have_a_script_in_front(self):
        self.quadc(self.write("Lib.sb", "fn one(): Int { return 1 }"))
        script = b'#!/bin/sh\nexec java -jar "$0"\n'
        self.write("joined.jar", script + (self.folder / "Lib.jar").read_bytes())
        with zipfile.ZipFile(self.folder / "Lib.jar") as plain:
            with zipfile.ZipFile(self.write("adjusted.jar", script), "a") as jar:  # its offsets count the script
                jar.writestr("Lib.class", plain.read("Lib.class"))
                jar.comment = b"remark " * 9000
        self.write("p.sb", "fn main() { println Lib.one() }")
        for name in ("joined.jar", "adjusted.jar"):
            self.assertEqual(self.quadc("run", "p.sb", "--classpath", name).stdout, "1\n")

    def test_a_damaged_class_path_is_named(self):
        self.quadc(self.write("Lib.sb", "fn one(): Int { return 1 }"))
        whole = (self.folder / "Lib.jar").read_bytes()
        inside = whole.index(b"Lib.class") + 80
        for damaged in (b"", b"not a jar", whole[:-30], whole[:inside] + bytes(8) + whole[inside + 8:]):
            self.write("bad.jar", damaged)
            self.assertIn("'bad.jar' is damaged", self.error_of("val x = Lib.one()", "--classpath", "bad.jar"))
        self.write("classes/Lib.class", b"\xca\xfe\xba\xbe")
        self.assertIn("cannot use Lib.class", self.error_of("val x = Lib.one()", "--classpath", "classes"))
        self.assertIn("cannot read no.jar", self.quadc("p.sb", "--classpath", "no.jar", status=2).stderr)

    def test_compiling_needs_a_jdk_but_no_jvm(self):
        self.write("p.sb", in_main("println 1"))
        for environment in ({"PATH": ""}, {"JAVA_HOME": str(self.folder)}):
            self.assertIn("needs a JDK", self.quadc("p.sb", env=environment, status=2).stderr)
        image = Path(str(shutil.which("java"))).resolve().parents[1] / "lib/modules"
        with image.open("rb") as whole:
            start = whole.read(200_000)
        for size in (0, 40, len(start)):
            self.write("lib/modules", start[:size])
            errors = self.quadc("p.sb", env={"JAVA_HOME": str(self.folder)}, status=2).stderr
            self.assertIn("cannot read the JDK's classes", errors)
        (self.folder / "lib/modules").unlink()
        (self.folder / "lib/modules").symlink_to(image)
        self.quadc("p.sb", env={"PATH": "", "JAVA_HOME": str(self.folder)})

    def test_a_multi_release_jar_gives_the_classes_that_the_jvm_will_load(self):
        def version(name, function, result):
            self.quadc(self.write(f"{name}.sb", f"fn {function}(): Int {{ return {result} }}"))
            with zipfile.ZipFile(self.folder / f"{name}.jar") as jar:
                return jar.read(f"{name}.class")

        files = {"META-INF/versions/11/Lib.class": version("Lib", "newer", 11), "Lib.class": version("Lib", "old", 8),
                 "META-INF/versions/9/Lib.class": version("Lib", "old", 9),
                 "META-INF/versions/999/Lib.class": version("Lib", "old", 999),
                 "META-INF/versions/9/Extra.class": version("Extra", "extra", 1)}
        for name, manifest in (("multi.jar", "multi-release: TRUE\r\n"), ("plain.jar", "")):
            with zipfile.ZipFile(self.folder / name, "w") as jar:
                jar.writestr("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\r\n" + manifest)
                for entry, contents in files.items():
                    jar.writestr(entry, contents)
        self.assertEqual(self.run_text(in_main("println Lib.newer() + Extra.extra()"), "--classpath", "multi.jar"),
                         "12\n")
        self.assertEqual(self.run_text(in_main("println Lib.old()"), "--classpath", "plain.jar"), "8\n")
        self.assertIn("old", self.error_of(in_main("println Lib.old()"), "--classpath", "multi.jar"))

    def test_super_reaches_a_default_method(self):
        types = {"First": 'interface First { default String f() { return "first"; } }',
                 "Refined": 'interface Refined extends First { default String f() { return "refined"; } }',
                 "Other": 'interface Other { default String f() { return "other"; } }',
                 "Plain": 'class Plain { public String f() { return "plain"; } }',
                 "Heir": "class Heir implements First { }"}
        self.javac("-d", "classes", *(self.write(f"{name}.java", "public " + text) for name, text in types.items()))

        def program(*parent_lists):
            classes = [f'class C{number} : {parents} {{ fn f(): String {{ return super.f() + "!" }} }}\n'
                       for number, parents in enumerate(parent_lists)]
            calls = [f"println new C{number}().f()\n" for number in range(len(classes))]
            return "".join(classes) + "fn main() {\n" + "".join(calls) + "}"

        text = program("First", "First, Refined", "Plain, First", "Heir", "Heir, Refined", "Heir, First")
        self.assertEqual(self.run_text(text, "--classpath", "classes").split(),
                         ["first!", "refined!", "plain!", "first!", "refined!", "first!"])
        self.assertIn("is ambiguous", self.error_of(program("First, Other"), "--classpath", "classes"))


BAD_STATEMENTS = [
    ("println Sytem.out", "did you mean 'System'?"),
    ("val p = Paths.get(\"a\")", "add 'using java.nio.file.Paths'"),
    ("val h: java.lang.invoke.MethodHandle = null; h.invoke(1)", "cannot call MethodHandle.invoke"),
    ("val h: java.lang.invoke.VarHandle = null; h.get(1)", "cannot call VarHandle.get"),
    ("println Math.sqr(2)", "did you mean 'sqrt'?"),
    ("Math.abs(\"a\")", "the candidates are:\n    abs(Int): Int\n"),
    ("new StringBuilder().append(null)", "is ambiguous"),
    ("val l: List<Object> = new ArrayList<String>()", "expected List<Object>, but this is ArrayList<String>"),
    ("var s: EnumSet<String>", "inherits from Enum"),
    ("val i: Int = 1L", "'as Int' would convert it"),
    ("val i = 1; i = 2", "it is a 'val'"),
    ("val i = 2147483648", "too large for an Int"),
    ("println \"a\" as Int", "cannot be converted"),
    ("println main()", "returns nothing"),
    ("new List<String>()", "is an interface"),
    ("new Object().clone()", "is protected"),
    ("for (e in Map.of()) { }", "'entrySet()'"),
    ("break", "not inside a loop"),
    ("println this", "outside a class"),
    ("println \"\\q\"", "unknown escape"),
    ("println “a”", "curly quote"),
    ("var i = 0; i += 1", "write 'x = x + 1'"),
    ("var i = 0; i--", "write 'x = x + 1'"),
    ("int i = 0", "'var name: Type = value'"),
    ("for (var i = 0; i < 3; i = i + 1) { }", "'for (i in 0..n)'"),
    ("val l = ArrayList<String>()", "write 'new'"),
    ("val l = new ArrayList<>()", "state the type arguments"),
    ("println()", "'println' alone"),
    ("val a = []", "'new Array<Type>(0)'"),
    ("println 1 as Long + 2", "in parentheses"),
    ("try { }", "NullCat has no 'try'"),
    ("val a: Int[] = [1]", "'Array<Type>'"),
    ("val a = new Int[3]", "'new Array<Type>(n)'"),
    ("val i = (Int) 2.5", "'value as Type'"),
    ("var i = 1; if (i = 2) { }", "'==' compares"),
    ("List.of(1).forEach(x -> x)", "no lambdas"),
    ("if (true and false) { }", "write '&&'"),
    ("println nil", "did you mean 'null'?"),
    ("println List.of(1).length", "use 'size()'"),
    ("fn inner() { }", "is a '}' missing above?"),
    ("while (true)\n{ }", "must be on this line"),
]
BAD_DECLARATIONS = [
    ("import java.util.List", "write 'using'"),
    ("using java.utl.*", "did you mean 'java.util'?"),
    ("using java.lang.Math.*", "cannot name its members"),
    ("using jdk.internal.misc.Unsafe", "internal to the JDK"),
    ("class A : String { }", "which is final"),
    ("class A : B { }; class B : A { }", "inherits from itself"),
    ("class A : Thread, Exception { }", "only one supertype may be a class"),
    ("class A { fn notify() { } }", "cannot override the final method"),
    ("class A { fn toString(): Int { return 1 } }", "must return String"),
    ("class A { (x: Int) { } }; class B : A { }", "'super(...)'"),
    ("class A { var x: Int }; class B : Exception { var y = \"\"; () { super(y) } }", "'y' belongs to an object"),
    ("fn f(): Int { while (true) { break } }", "can reach its end"),
    ("fn f(x: Int) { }; fn f(y: Int) { }", "already declared"),
    ("val a = b; val b = a", "depends on itself"),
    ("annotation N(t: String); @N fn f() { }", "needs a value for 't'"),
    ("fn main(x: Int) { }", "the entry point must take"),
    ("fn f(Int x) { }", "'name: Type'"),
    ("fn f() -> Int { return 1 }", "follows a ':'"),
    ("fn f(): void { }", "states no result type"),
    ("class A { A(x: Int) { } }", "a member with no name"),
    ("class A(x: Int) { }", "a member with no name"),
    ("println 1", "inside a function"),
    ("class A { @Override fn tostring(): String { return \"\" } }", "no supertype has such a method"),
]
DOUBTFUL_DECLARATIONS = [
    ("fn f() { val x = 1\n  - 2 }", "2:3: warning: this value is computed, but not used"),
    ("class A { var n: Int; (n: Int) { n = n } }", "1:34: warning: this assigns 'n' to itself"),
    ("class A { fn equals(other: A): Boolean { return true } }", "1:14: warning: '==' and Java's collections will not"),
    ("val same = Long.valueOf(1) == Int.valueOf(1)", "1:28: warning: Long and Integer are never equal"),
]


class MistakesTest(NullCatTest):
    def test_each_mistake_gets_one_placed_error(self):
        cases = [(in_main(text), 3, part) for text, part in BAD_STATEMENTS]
        for text, line, part in cases + [(text, 1, part) for text, part in BAD_DECLARATIONS]:
            with self.subTest(text):
                errors = self.error_of(text)
                self.assertRegex(errors, rf"^p\.sb:{line}:\d+: error: ")
                self.assertEqual(errors.count(": error: "), 1, errors)
                self.assertIn(part, errors)

    def test_what_is_probably_a_mistake_gets_a_warning(self):
        for text, warning in DOUBTFUL_DECLARATIONS:
            with self.subTest(text):
                self.assertIn(f"p.sb:{warning}", self.quadc(self.write("p.sb", text)).stderr)
        self.assertEqual(self.quadc(self.write("p.sb", """class A {
            @Override fn equals(other: Object): Boolean { return other == "a" }
            fn equals(other: A): Boolean { return Int.valueOf(1) == other as Object } }""")).stderr, "")

    def test_no_input_is_overwritten(self):
        self.write("p.sb", "fn main() { }")
        self.assertIn("would replace", self.quadc("p.sb", "-o", "./p.sb", status=2).stderr)


class LimitsTest(NullCatTest):
    def test_far_branches_and_wide_locals(self):
        locals_ = "".join(f"var v{number} = {number}\n" for number in range(300))
        body = "if (v299 > 0 && i != 1 || args == null) { v298 = v298 + 1000 }\n" * 1500
        text = f"fn main(args: Array<String>) {{\n{locals_}for (i in 0..3) {{\n{body}}}\nprintln v298\n}}"
        self.assertEqual(self.run_text(text), "3000298\n")
        self.assertIn("goto_w", self.quadc("p.sb", "--emit", "asm").stdout)

    def test_what_the_jvm_cannot_hold_is_refused(self):
        for text, part in [
                (in_main("var x = 1\nprintln " + "+".join(["x"] * 100_000)), "65,535 bytes of code"),
                (in_main("println \"\"" + ".trim()" * 70_000), "65,535 bytes of code"),
                (in_main("var x = 1\n" + " else ".join(["if (x > 1) { }"] * 20_000)), "65,535 bytes of code"),
                ("".join(f"var v{number}: Int\n" for number in range(66_000)), "constant pool"),
                (f"val s = \"{'猫' * 22_000}\"", "65,535 bytes"),
                (f"var {'v' * 70_000}: Int", "a name or a signature"),
                ("fn f(" + ", ".join(f"p{number}: Long" for number in range(128)) + ") { }", "255 parameters"),
                ("var a: " + "Array<" * 256 + "Int" + ">" * 256, "255 dimensions")]:
            with self.subTest(text[:60]):
                self.assertIn(part, self.error_of(text))

    def test_nesting_is_limited_but_length_is_not(self):
        for opening, middle, closing in [("(", "1", ")"), ("-", "1", ""), ("{", "", "}"), ("Math.abs(", "1", ")")]:
            with self.subTest(opening):
                self.quadc(self.write("deep.sb", in_main(opening * 4990 + middle + closing * 4990)))
                self.assertIn("5000 levels", self.error_of(in_main(opening * 5001 + middle + closing * 5001)))
        self.assertEqual(self.run_text(in_main("println " + "+".join(["1"] * 100_000))), "100000\n")


class ViewsTest(NullCatTest):
    def view(self, text, *words):
        return self.quadc(self.write("p.sb", text).name, "--emit", *words).stdout

    def test_only_line_breaks_that_end_a_statement_are_tokens(self):
        tokens = json.loads(self.view("\n\nf(a\n,b) +\nc\n.in\nelse /*\n*/ d /*\n*/ e", "tokens", "--format", "json"))
        self.assertEqual(" ".join(token["text"] for token in tokens["tokens"]), r"f ( a , b ) + c . in else d \n e")
        self.assertEqual(tokens["tokens"][9]["kind"], "NAME")

    def test_trees_and_symbols(self):
        text = "fn f(n: Int) { val half = n / 2.0 }"
        self.assertIn("product\n", self.view(text, "tree"))
        self.assertIn("Product : Double\n", self.view(text, "ast"))
        self.assertRegex(self.view(text, "symbols"), r"p\.f +1  half +val +Double\n")
        self.assertIn("digraph", self.view(text, "ast", "--format", "dot"))
        self.assertIn("reduce parameter: NAME \":\" type", self.quadc("p.sb", "--trace", "parse").stderr)
        self.assertIn("without quadruples", self.quadc("p.sb", "--emit", "quads", status=2).stderr)

    def test_the_listing_agrees_with_javap(self):
        listing = self.view(TOUR, "asm")
        self.quadc("p.sb")
        classes = re.findall(r"^(?:class|annotation) (\w+)", listing, re.MULTILINE)
        theirs = self.java("com.sun.tools.javap.Main", "-c", "-cp", "p.jar", *classes)
        instruction = re.compile(r"^ +(\d+): ([a-z]\w+) *(-?\d+$)?", re.MULTILINE)
        ours = [found if not found[1].startswith("ldc") else (*found[:2], "") for found in instruction.findall(listing)]
        self.assertGreater(len(ours), 500)
        self.assertEqual(ours, instruction.findall(theirs))
