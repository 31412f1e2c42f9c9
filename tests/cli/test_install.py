"""Installs quadc outside the checkout in each of the ways that the manual gives, and uses it there."""

import shutil
import tarfile

from harness import QUADC, ROOT, QuadcTest, with_on_path
from workbench_server import Server

BUILD = QUADC.parent
PRIMES = "2 3 5 7 11 13 17 19 23 29 31 37 41 43 47 \n"


class InstallTest(QuadcTest):
    def check_runs(self, prefix, targets):
        quadc = prefix / "bin/quadc"
        self.assertRegex(self.call(quadc, "--version").stdout, r"^quadc \d+\.\d+\.\d+\n$")
        for target in targets:
            sieve = prefix / "share/quadc/docs/examples/sieve.sy"
            with self.subTest(target=target):
                self.assertEqual(self.call(quadc, "run", "-O2", "--target", target, sieve).stdout, PRIMES)
        server = Server(self, "--no-browser", quadc=quadc)
        for part in ("/", "/start", "/workbench/bench.js", "/codemirror/lib/codemirror.js"):
            self.assertEqual(server.request(part).status, 200, part)
        self.assertEqual(server.job("pattern", pattern="a*")["status"], 0)

    def test_an_installation_can_be_moved(self):
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "别处")
        self.assertEqual([path for path in prefix.rglob("*") if path.is_symlink()], [])
        self.check_runs(prefix, ("quads", "mm", "mips", "riscv32", "riscv64", "llvm"))
        self.write("hello.sb", 'fn main() {\n    System.out.println("hello")\n}\n')
        self.assertEqual(self.call(prefix / "bin/quadc", "run", "hello.sb").stdout, "hello\n")
        self.assertTrue((prefix / "share/man/man1/quadc.1").exists())
        self.assertTrue((prefix / "share/bash-completion/completions/quadc").exists())

        self.call(prefix / "bin/quadc", "new", "mine")
        squares = self.call(prefix / "bin/quadc", "run", "--grammar", "mine/mine.y", "mine/example.mine")
        self.assertEqual(squares.stdout.split(), ["1", "4", "9", "16", "25"])
        self.call(prefix / "bin/quadc", "lab", "start", "4", "lab4")
        self.call("make", "-C", "lab4", env=with_on_path(prefix / "bin"))

    def test_the_debian_package(self):
        if not shutil.which("dpkg-deb") or 'CPACK_GENERATOR "DEB"' not in (BUILD / "CPackConfig.cmake").read_text():
            self.skipTest("a .deb is built only with the libraries of Debian's family")
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder, timeout=900)
        (package,) = self.folder.glob("quadc_*.deb")
        for library in ("libc6", "libfmt", "libarchive", "libedit", "libpugixml", "libboost-program-options",
                        "libcpp-httplib"):
            self.assertIn(library, self.call("dpkg-deb", "--field", package, "Depends").stdout)
        self.assertIn("Inst quadc", self.call("apt-get", "install", "--simulate", "--reinstall", package).stdout)
        self.call("dpkg-deb", "--extract", package, "root")
        self.check_runs(self.folder / "root/usr", ("quads", "mips", "riscv64"))

    def test_the_source_archive_has_the_sources_and_no_build(self):
        self.call("cpack", "--config", BUILD / "CPackSourceConfig.cmake", "-B", self.folder, timeout=900)
        with tarfile.open(next(self.folder.glob("quadc-*.tar.gz"))) as archive:
            names = {member.name.split("/", 1)[1] for member in archive if member.isfile()}
        self.assertLessEqual({str(path.relative_to(ROOT)) for path in ROOT.glob("src/**/*.cpp")}, names)
        self.assertLessEqual({"CMakeLists.txt", "scripts/quadc", "grammar/sysy.y"}, names)
        self.assertEqual([name for name in names if name.startswith(("build", ".git/"))], [])
