"""Programs whose flow graphs are extreme for block frequencies, live-variable analysis and register allocation."""

import itertools

from harness import QuadcTest


class FlowGraphTest(QuadcTest):
    def check(self, path, stdin, expected):
        printed = "".join(f"{number}\n" for number in expected)
        self.assert_output(path, stdin, printed, ("mm", "mips"), (["-O1"], ["-O2"]))

    def test_a_row_of_loops_that_are_left_two_at_a_time(self):
        """Each such exit must not raise the frequency of what follows, or the spill weights overflow."""
        count = 120
        reads = "".join(f"read w{index};" for index in range(8))
        loops = "".join(f"""k := 0; A{index}: j := 0;
            B{index}: v := v + w{index % 8}; if v = y then goto C{index} end;
            j := j + 1; if j < x then goto B{index} end;
            k := k + 1; if k < x then goto A{index} end;
            C{index}: write v;\n""" for index in range(count))
        path = self.write("row.min", f"read x; read y; {reads}\n{loops} write x\n")
        sums = itertools.accumulate(4 * (index % 8 + 1) for index in range(count))
        self.check(path, "2 -1 1 2 3 4 5 6 7 8", [*sums, 2])

    def test_loops_nested_deeper_than_frequencies_count(self):
        depth = 60
        heads = "".join(f"L{index}: v := v + {index};\n" for index in range(depth))
        tests = "".join(f"n := n + 1; if n = {2 * index} * x then goto L{depth - 1 - index} end;\n"
                        for index in range(depth))
        path = self.write("nest.min", f"read x;\n{heads}{tests} write v; write n\n")
        self.check(path, "1", self.quadc("run", path, "-O0", stdin="1").stdout.split())

    def test_more_long_live_ranges_than_the_analysis_will_follow(self):
        count = 700
        reads = "".join(f"read v{index};\n" for index in range(count))
        updates = "".join(f"if v{index} < x then read v{index} end;\n" for index in range(count))
        writes = "".join(f"write v{index};\n" for index in range(count))
        path = self.write("live.min", f"read x;\n{reads}{updates}{writes} write x\n")
        values = [index if index % 3 else -index - 1 for index in range(count)]
        stdin = " ".join(map(str, [0, *values, *(-value for value in values if value < 0)]))
        self.check(path, stdin, [*map(abs, values), 0])
