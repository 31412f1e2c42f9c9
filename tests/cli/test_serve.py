"""The workbench's server, used over HTTP as its page uses it. tests/browser/ has the tests of the page."""

import concurrent.futures
import json
import os
import re
import signal
from pathlib import Path

from harness import ROOT, QuadcTest
from processes import eventually, is_running
from workbench_server import Server

ENDLESS = "int main() { int n = 0; while (1) n = n + 1; return n; }"
SUMS = "%token ID\n%%\nsum: sum '+' sum | ID ;\n"
CALCULATOR = (ROOT / "docs/examples/grammars/calc.y").read_text()
CALCULATOR_SCANNER = (ROOT / "docs/examples/grammars/calc.l").read_text()


def files(**texts):
    names = {"program": "a.sy", "input": "a.in", "grammar": "calc.y", "scanner": "calc.l"}
    return {role: {"name": names[role], "text": text} for role, text in texts.items()}


class ServeTest(QuadcTest):
    def setUp(self):
        super().setUp()
        self.work = self.write("work/a.sy", "int main() { return 0; }\n").parent
        self.server = Server(self, "work", "--no-browser")


class AccessTest(ServeTest):
    def test_every_request_needs_the_token(self):
        self.assertRegex(self.server.address, r"^http://127\.0\.0\.1:\d+/\?token=[0-9a-f]{32}$")
        for path, body in [("/", None), ("/start", None), ("/views.js", None), ("/files", None), ("/job", b"{}")]:
            for token in ("", "0" * 32, self.server.token[:-1], self.server.token + "0"):
                self.assertEqual(self.server.request(path, body, token=token).status, 403, (path, token))
        self.assertNotEqual(Server(self, "--no-browser").token, self.server.token)

    def test_another_host_or_origin_is_refused(self):
        port = self.server.host.partition(":")[2]
        for headers in [{"Host": "other.example"}, {"Host": f"other.example:{port}"}, {"Host": "127.0.0.1:1"},
                        {"Origin": "http://other.example"}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}]:
            self.assertEqual(self.server.request("/", headers=headers).status, 403, headers)
        self.assertEqual(self.server.request("/", headers={"Origin": f"http://{self.server.host}"}).status, 200)

    def test_the_page_loads_only_its_own_files_and_they_all_exist(self):
        page = self.server.request("/")
        self.assertIn("default-src 'none'; script-src 'self';", page.headers["Content-Security-Policy"])
        self.assertEqual(page.headers["Referrer-Policy"], "same-origin")
        self.assertIsNone(page.headers["Set-Cookie"])
        parts = re.findall(r'(?:src|href)="([^"?]+)\?token=', page.body.decode())
        self.assertIn("codemirror/lib/codemirror.js", parts)
        self.assertEqual([part for part in parts if self.server.request("/" + part).status != 200], [])
        for path in ("/workbench/../docs/install.md", "/workbench/%2e%2e/x.js", "/workbench/absent.js"):
            self.assertEqual(self.server.request(path).status, 404, path)

    def test_a_request_has_a_limit(self):
        self.assertEqual(self.server.request("/job", b"", {"Content-Length": str(9 << 20)}).status, 413)
        self.assertEqual(self.server.request("/job", b"", {"Transfer-Encoding": "chunked"}).status, 411)
        refusal = self.server.save("a.sy", b" " * ((1 << 20) + 1))
        self.assertEqual((refusal.status, b"1 MiB" in refusal.body), (400, True))
        for body in (b"{", b"[]", b'{"kind": "judge"}', b'{"kind": "check", "language": 3}'):
            self.assertEqual(self.server.request("/job", body).status, 400, body)

    def test_nothing_outside_the_folder_is_read_or_written(self):
        secret = self.write("outside/secret.sy", "secret")
        (self.work / "link.sy").symlink_to(secret)
        (self.work / "door").symlink_to(secret.parent)
        (self.work / "dangling.sy").symlink_to(secret.parent / "new.sy")
        (self.work / "quadc-examples").symlink_to(secret.parent)
        self.write("work/.git/config", "secret")
        os.mkfifo(self.work / "pipe.sy")
        for name in ("../outside/secret.sy", str(secret), "link.sy", "door/secret.sy", "door/new.sy", "dangling.sy",
                     "x/../../outside/secret.sy", ".git/config", "pipe.sy", "a.sy\0x"):
            self.assertEqual(self.server.read(name).status, 400, name)
            self.assertEqual(self.server.save(name, b"changed", "none").status, 400, name)
        self.assertEqual(self.server.save("gcd.sy", b"changed", project="gcd").status, 400)
        self.assertEqual(self.server.read("secret.sy", project="../../outside").status, 400)
        for name in ("../copy", "/copy", ".", ""):
            self.assertEqual(self.server.request("/copy", b"{}", project="", name=name).status, 400, name)
        self.assertEqual(list(json.loads(self.server.request("/files").body)), ["a.sy"])
        self.assertEqual([(path.name, path.read_text()) for path in secret.parent.iterdir()], [("secret.sy", "secret")])

    def test_the_browser_gets_the_token_in_a_private_file(self):
        said = self.folder / "said"
        browser = self.write("browser", f'#!/bin/sh\necho "$@" > {said}.new && mv {said}.new {said}\n')
        browser.chmod(0o755)
        server = Server(self, BROWSER=str(browser))
        eventually(said.exists)
        page = Path(said.read_text().strip())
        self.assertNotIn(server.token, str(page))
        self.assertIn(server.address, page.read_text())
        self.assertEqual(page.parent.stat().st_mode & 0o077, 0)
        server.stop()
        self.assertFalse(page.exists())

    def test_a_bad_call_is_refused(self):
        self.assertIn("no folder 'absent'", self.quadc("serve", "absent", "--no-browser", status=2).stderr)
        port = self.server.host.partition(":")[2]
        self.assertIn("in use", self.quadc("serve", "work", "--no-browser", "--port", port, status=2).stderr)


class SavingTest(ServeTest):
    def test_a_change_made_elsewhere_is_not_overwritten(self):
        version = self.server.read("a.sy").headers["X-Version"]
        stamps = self.server.request("/files").body
        self.write("work/a.sy", "int main() { return 1; }\n")
        self.assertNotEqual(self.server.request("/files").body, stamps)
        self.assertEqual(self.server.save("a.sy", b"mine", version).status, 409)
        self.assertEqual(self.server.save("a.sy", b"mine", "none").status, 409)
        self.assertEqual((self.work / "a.sy").read_text(), "int main() { return 1; }\n")

    def test_bytes_and_modes_are_kept(self):
        (self.work / "a.sy").chmod(0o600)
        text = b"\xef\xbb\xbf// \xd6\xd0\r\n\0"
        saved = self.server.save("a.sy", text)
        read = self.server.read("a.sy")
        self.assertEqual((read.body, read.headers["X-Version"]), (text, saved.headers["X-Version"]))
        self.assertEqual((self.work / "a.sy").stat().st_mode & 0o777, 0o600)
        self.assertEqual(os.listdir(self.work), ["a.sy"])

    def test_an_edited_built_in_grammar_is_saved_with_its_scanner(self):
        grammar = self.server.read("minic.y").body
        self.assertEqual(grammar, (ROOT / "grammar/minic.y").read_bytes())
        self.assertEqual(self.server.save("minic.y", grammar + b"\n").status, 200)
        self.assertEqual((self.work / "minic.l").read_bytes(), (ROOT / "grammar/minic.l").read_bytes())

    def test_an_example_is_saved_apart_from_other_work(self):
        self.write("work/gcd.sy", "my own")
        self.assertEqual(self.server.save("gcd.sy", b"edited", project="gcd").status, 200)
        self.assertEqual((self.work / "gcd.sy").read_text(), "my own")
        self.assertEqual(sorted(os.listdir(self.work / "quadc-examples/gcd")), ["gcd.in", "gcd.sy"])

    def test_work_without_a_folder_survives_a_restart_and_can_be_copied(self):
        first = Server(self, "--no-browser")
        first.save("gcd.sy", b"edited", project="gcd")
        first.request("/settings", b'{"project": "gcd"}')
        first.stop()
        second = Server(self, "--no-browser")
        self.assertEqual(second.read("gcd.sy", "gcd").body, b"edited")
        self.assertEqual(json.loads(second.request("/start").body)["settings"], '{"project": "gcd"}')
        self.assertEqual((self.folder / "state/quadc/workbench").stat().st_mode & 0o077, 0)
        self.assertEqual(second.request("/copy", b"{}", project="gcd", name="copy").status, 200)
        self.assertEqual((self.folder / "copy/gcd.sy").read_text(), "edited")
        self.assertEqual(second.request("/copy", b"{}", project="digits", name="work").status, 400)
        self.assertEqual(os.listdir(self.work), ["a.sy"])

    def test_a_copy_includes_files_that_are_too_large_to_edit(self):
        large = self.write("work/data/large.in", "1 " * 2 ** 20)
        self.assertEqual(self.server.request("/copy", b"{}", project="", name="copy").status, 200)
        self.assertEqual((self.work / "copy/data/large.in").read_bytes(), large.read_bytes())
        self.assertEqual((self.work / "copy/a.sy").read_bytes(), (self.work / "a.sy").read_bytes())


class JobsTest(ServeTest):
    def test_a_job_gives_the_commands_own_json(self):
        self.write("calc.y", SUMS)
        self.assertEqual(self.server.job("check", files=files(grammar=SUMS))["output"],
                         self.quadc("grammar", "check", "calc.y", "--format", "json", status=1).stdout)

    def test_a_job_does_not_touch_the_saved_files(self):
        self.write("work/calc.y", "saved")
        answer = self.server.job("steps", files=files(grammar=SUMS, program="a + b"), method="lr")
        self.assertEqual([(step["action"].split()[0], step["depth"], step["top"], step["token"], step["begin"])
                          for step in json.loads(answer["output"])["steps"][:3]],
                         [("shift", 0, "", "ID", 0), ("reduce", 1, "ID", "'+'", 2), ("shift", 1, "sum", "'+'", 2)])
        self.assertEqual((self.work / "calc.y").read_text(), "saved")
        self.assertEqual((self.work / "a.sy").read_text(), "int main() { return 0; }\n")

    def test_a_name_or_a_pattern_is_never_an_option(self):
        answer = self.server.job("check", files={"grammar": {"name": "--help.y", "text": SUMS}})
        self.assertEqual(json.loads(answer["output"])["shift_reduce"], 1)
        self.assertEqual(json.loads(self.server.job("pattern", pattern="--help")["output"])["pattern"], "--help")

    def test_a_scanners_patterns_are_given_with_their_names_replaced(self):
        scanner = 'd [0-9]\nn {d}+\n%%\n{n}"{d}"[{d}]x{2} return A;\n'
        answer = self.server.job("scan", files=files(scanner=scanner, program=""))
        self.assertEqual(json.loads(answer["output"])["rules"][0]["expanded"], '(([0-9])+)"{d}"[{d}]x{2}')

    def test_every_example_works(self):
        start = json.loads(self.server.request("/start").body)
        grammars = {language["name"]: language["grammar"] for language in start["languages"]}
        covered = set()
        for project, example in start["examples"].items():
            choices = example.get("choices", {})
            names = [name for name in example["files"] if name != "prelude.sy"]
            roles = {{".y": "grammar", ".bnf": "grammar", ".l": "scanner", ".in": "input"}
                     .get(Path(name).suffix, "program"): name for name in names}
            texts = {role: {"name": name, "text": self.server.read(name, project).body.decode()}
                     for role, name in roles.items()}
            covered.add(grammars.get(choices.get("language")))
            if choices.get("runs_scanner") or choices.get("language") == "nullcat":
                continue  # the calculator is built by another test, and NullCat is not compiled
            with self.subTest(project):
                answer = self.server.job("parse" if "grammar" in roles else "debug", project=project, files=texts,
                                         commands="g", **{"target": "mips", **choices})
                self.assertEqual(answer["status"], 0, answer["errors"])
                self.assertTrue("grammar" in roles or json.loads(answer["output"])["status"] is not None)
        self.assertEqual(set(grammars.values()) - covered, set())

    def test_a_run_can_be_stepped_on_each_machine(self):
        program = files(program=(ROOT / "docs/examples/digits.sy").read_text(), input="2718\n")
        for target in ("mm", "mips", "riscv64"):
            def after(commands):
                answer = self.server.job("debug", language="sysy", target=target, files=program, commands=commands)
                return json.loads(answer["output"])

            end, inside = after("g"), after("b line 6\ng\ng")
            self.assertEqual((end["output"], end["status"]), ("18\n", 0), target)
            self.assertEqual((inside["line"], inside["variables"], inside["output"]), (6, "n = 271\n", ""), target)
            self.assertIn("digit_sum(n = 2718)", inside["frames"][1])
            self.assertEqual(inside["stack"][0]["address"], inside["stack_pointer"])
            self.assertEqual(after(f"s {inside['step']}\nn\ne"), inside, target)
            self.assertNotEqual(after(f"s {inside['step']}\ne")["registers"], inside["registers"], target)

    def test_an_endless_program_and_a_huge_automaton_are_stopped(self):
        answer = self.server.job("debug", language="sysy", target="mm", files=files(program=ENDLESS), commands="g")
        state = json.loads(answer["output"])
        self.assertEqual((state["step"], state["status"], state["fault"]), (10_000_000, None, None))
        answer = self.server.job("pattern", pattern="(a|b)*a(a|b){30}")
        self.assertEqual(answer["status"], 1)
        self.assertRegex(answer["errors"], r"\d states")

    def test_a_grammar_with_its_own_yylex_runs_beside_an_empty_scanner(self):
        self.write("work/calc.l", "")
        grammar = CALCULATOR + """%%
int yylex(void) { int c = getchar(); yylval = c - '0'; return c == EOF ? 0 : c >= '0' ? NUM : c; }
"""
        answer = self.server.job("actions", files=files(grammar=grammar, scanner="", program="6*7"))
        self.assertEqual((answer["output"], answer["errors"]), ("= 42\n", ""))
        self.assertEqual((self.work / "calc.l").read_text(), "")

    def start_endless_action(self, pool, serial):
        """Gives the job, and the id of the process that runs the action."""
        note = self.folder / f"process{serial}"
        action = (f'FILE* note = fopen("{note}", "w"); fprintf(note, "%d\\n", getpid()); fclose(note); pause();')
        grammar = CALCULATOR.replace('printf("= %d\\n", $1);', action).replace("%}", "#include <unistd.h>\n%}")
        job = pool.submit(self.server.job, "actions", channel="c", serial=serial,
                          files=files(grammar=grammar, scanner=CALCULATOR_SCANNER, program="1"))
        return job, int(eventually(lambda: note.exists() and note.read_text().endswith("\n") and note.read_text()))

    def test_a_job_is_killed_by_a_newer_one_and_by_the_end_of_the_server(self):
        with concurrent.futures.ThreadPoolExecutor() as pool:
            job, process = self.start_endless_action(pool, 5)
            self.assertIn("replaced", self.server.job("pattern", channel="c", serial=4, pattern="a")["stopped"])
            self.assertEqual(self.server.job("pattern", channel="other", serial=6, pattern="a")["stopped"], "")
            self.assertTrue(is_running(process))
            self.assertEqual(self.server.job("pattern", channel="c", serial=6, pattern="a")["stopped"], "")
            self.assertIn("replaced", job.result()["stopped"])
            self.assertFalse(is_running(process))
            self.assertEqual(len(os.listdir(self.server.temporary)), 1)  # the server's own

            _, process = self.start_endless_action(pool, 7)
            self.server.process.send_signal(signal.SIGINT)
            eventually(lambda: not is_running(process))
