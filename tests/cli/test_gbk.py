"""A GBK character whose second byte is a backslash or a closing brace is never read as that byte."""

from harness import QuadcTest

BACKSLASH = b"\x95\\".decode("gbk")
BRACE = b"\x95}".decode("gbk")


class GbkTest(QuadcTest):
    def test_the_message_names_the_encoding(self):
        for language, text in (
            ("minic", f"{{ {BRACE} write 2; {{ }} write 1"),
            ("sysy", f'int main() {{ printf("{BACKSLASH}n"); return 0; }}'),
            ("sysy", f'int main() {{ printf("{BACKSLASH}"); return 0; }}'),
            ("sysy", f"int main() {{ return '{BACKSLASH}'; }}"),
            ("buaa2023", f'int main() {{ printf("{BACKSLASH}n"); return 0; }}'),
            ("quads", f'const @s: i8[4] = "{BACKSLASH}n"'),
            ("nullcat", f'fn main() {{ println "{BACKSLASH}n" }}'),
            ("nullcat", f'fn main() {{ println "{BACKSLASH}" }}'),
        ):
            file = self.write("a.txt", text.encode("gbk"))
            for options in ([],) if language in ("quads", "nullcat") else ([], ["--parser", "handwritten"]):
                done = self.quadc("--lang", language, *options, file, status=1)
                self.assertRegex(done.stderr.splitlines()[0], "a.txt:1:.*GBK.*UTF-8", text)

    def test_text_that_has_one_reading_is_accepted(self):
        comments = f'// {BACKSLASH}\nint main() {{ /* {BRACE}{BACKSLASH}*/ printf("1\\n"); return 0; }}'
        for name, text in (("a.sy", comments.encode("gbk")), ("a.min", f"{{注{BACKSLASH}}} write 1".encode("gbk")),
                           ("a.min", "{注} write 1".encode())):
            for parser in ("generated", "handwritten"):
                done = self.quadc("run", "--target", "mm", "--parser", parser, self.write(name, text))
                self.assertEqual(done.stdout, "1\n")
