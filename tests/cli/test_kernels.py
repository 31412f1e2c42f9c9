"""The benchmark's kernels at a tiny size, and the two benchmarks that run them. Each `// output:` came from gcc."""

import sys

from harness import ROOT, QuadcTest

sys.path.append(str(ROOT / "tests" / "bench"))

import cycles  # noqa: E402
import host  # noqa: E402
from kernel_set import FOLDER, Kernel  # noqa: E402


class KernelsTest(QuadcTest):
    def test_each_kernel_prints_its_checksum(self):
        kernels = [Kernel(path) for path in sorted(FOLDER.glob("*.sy"))]
        self.assertGreaterEqual(len(kernels), 12)
        for kernel in kernels:
            with self.subTest(kernel=kernel.path.stem):
                done = self.quadc("run", kernel.path, "-O2", "--verify", cycles.ARCHITECTURE, "--machine=built-in",
                                  stdin=kernel.comment("input"))
                self.assertEqual(done.stdout, kernel.comment("output") + "\n")

    def test_every_compiler_of_each_benchmark_gives_the_same_floats(self):
        kernel = Kernel(FOLDER / "waves.sy")
        for benchmark in (cycles, host):
            runs = benchmark.runs_of(kernel, self.folder, kernel.comment("input"))
            self.assertEqual(len(runs), 1 + len(benchmark.PEERS))
            self.assertEqual({run.output for run in runs}, {kernel.comment("output") + "\n"})
