"""Holds the folders of src/ to one direction: a file includes only what its folder's line in CMakeLists.txt allows."""

import graphlib
import re
import unittest

from harness import ROOT

SOURCES = ROOT / "src"
INCLUDE = re.compile(r'^#include "(\w+/[^"]+)"', re.MULTILINE)
FOLDERS = re.findall(r"^add_folder\(([\w/]+) +USES ([^)]*)\)", (ROOT / "CMakeLists.txt").read_text(), re.MULTILINE)


def allowed_libraries():
    """For each library, itself and all that it uses, directly or not. A line can name only the libraries above it."""
    allowed: dict[str, set[str]] = {}
    for folder, uses in FOLDERS:
        name = folder.split("/")[-1]
        allowed[name] = {name}.union(*(allowed.get(word, set()) for word in uses.split()))
    return allowed


def parts_of(path):
    """A file's library, and then its path within the library's folder."""
    parts = path.relative_to(SOURCES).parts
    return parts[1:] if parts[0] == "compiler" and len(parts) > 2 else parts


def includes():
    """Each pair of a file and a header that it includes."""
    for path in sorted(SOURCES.rglob("*.*")):
        for name in INCLUDE.findall(path.read_text(errors="replace")):
            for header in (SOURCES / name, SOURCES / "compiler" / name):
                if header.exists():
                    yield parts_of(path), parts_of(header)


class LayoutTest(unittest.TestCase):
    def test_every_folder_is_listed(self):
        folders = [*SOURCES.glob("*/"), *SOURCES.glob("compiler/*/")]
        self.assertEqual({str(path.relative_to(SOURCES)) for path in folders if path.is_dir()}, set(dict(FOLDERS)))

    def test_a_folder_includes_only_what_it_uses(self):
        allowed = allowed_libraries()
        pairs = list(includes())
        self.assertGreater(len(pairs), 100)
        self.assertEqual([("/".join(file), "/".join(header)) for file, header in pairs
                          if header[0] not in allowed[file[0]]], [])

    def test_the_compiler_needs_nothing_but_support(self):
        stages = {folder.split("/")[-1] for folder, _ in FOLDERS if folder.startswith("compiler")}
        self.assertEqual(allowed_libraries()["compiler"] - stages, {"support"})

    def test_no_two_subfolders_need_each_other(self):
        order: graphlib.TopologicalSorter[tuple[str, ...]] = graphlib.TopologicalSorter()
        for file, header in includes():
            if len(file) > 2 and len(header) > 2 and file[:2] != header[:2]:
                order.add(file[:2], header[:2])
        self.assertTrue(list(order.static_order()))  # which raises an error that shows a cycle
