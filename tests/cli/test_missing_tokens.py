"""Deletes each `;`, `)` and `]` of our own programs in turn, and asks for one error that puts it back."""

import json
import random
import re
from concurrent.futures import ThreadPoolExecutor

from harness import QuadcTest
from sample_programs import programs

SEED = 1
ERROR = re.compile(r":(\d+):\d+: error: (missing '.'|.*)")


class MissingTokenTest(QuadcTest):
    def deletions(self, program, dice):
        """Each damaged text with the error that it should get. Blank lines keep a gap apart from the next token."""
        text = b"".join(line + b"\n" * dice.randrange(3) for line in program.path.read_bytes().splitlines(True))
        path = self.write(program.path.name, text)
        tokens = json.loads(self.quadc(path, *program.options, "--emit=tokens", "--format=json").stdout)["tokens"]
        for previous, token in zip(tokens, tokens[1:]):
            if token["text"] in (";", ")", "]"):
                damaged = text[:token["begin"]] + b" " + text[token["end"]:]
                yield program, damaged, (str(previous["line"]), f"missing '{token['text']}'")

    def errors(self, number, deletion):
        program, damaged, _ = deletion
        path = self.write(f"{number}{program.path.suffix}", damaged)
        return ERROR.findall(self.quadc(path, *program.options, "--emit=tree", status=None).stderr)

    def test_nearly_every_deletion_gives_the_one_right_error(self):
        dice = random.Random(SEED)
        samples = [program for program in programs() if program.path.suffix not in (".quads", ".koopa", ".ir")]
        deletions = [deletion for program in samples for deletion in self.deletions(program, dice)]
        with ThreadPoolExecutor(2) as pool:
            reported = list(pool.map(self.errors, range(len(deletions)), deletions))
        broken = [(program.path.name, wanted, errors)
                  for (program, _, wanted), errors in zip(deletions, reported) if errors]
        wrong = [(name, wanted, errors) for name, wanted, errors in broken if errors != [wanted]]
        print(f"{len(broken) - len(wrong)} of {len(broken)} deletions are placed")
        self.assertGreater(len(broken), 500)
        self.assertLessEqual(len(wrong), len(broken) / 100, wrong[:20])
