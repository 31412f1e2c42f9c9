"""Holds the folders of src/ to one direction: a file includes only what its folder's line in CMakeLists.txt allows."""

import graphlib
import re
import unittest

from harness import ROOT

INCLUDE = re.compile(r'^#include "(\w+/[^"]+)"', re.MULTILINE)


def allowed_folders():
    """For each folder, itself and all that it uses, directly or not. A line can name only the folders above it."""
    allowed: dict[str, set[str]] = {}
    for name, uses in re.findall(r"^add_folder\((\w+) +USES ([^)]*)\)", (ROOT / "CMakeLists.txt").read_text(), re.M):
        allowed[name] = {name}.union(*(allowed.get(word, set()) for word in uses.split()))
    return allowed


def includes():
    """Each pair of a file and a header that it includes, as the parts of their paths within src/."""
    for path in sorted((ROOT / "src").rglob("*.*")):
        for header in INCLUDE.findall(path.read_text(errors="replace")):
            if (ROOT / "src" / header).exists():
                yield path.relative_to(ROOT / "src").parts, tuple(header.split("/"))


class LayoutTest(unittest.TestCase):
    def test_every_folder_is_listed(self):
        self.assertEqual({path.name for path in (ROOT / "src").iterdir()}, set(allowed_folders()))

    def test_a_folder_includes_only_what_it_uses(self):
        allowed = allowed_folders()
        pairs = list(includes())
        self.assertGreater(len(pairs), 100)
        self.assertEqual([("/".join(file), "/".join(header)) for file, header in pairs
                          if header[0] not in allowed[file[0]]], [])

    def test_no_two_subfolders_need_each_other(self):
        order: graphlib.TopologicalSorter[tuple[str, ...]] = graphlib.TopologicalSorter()
        for file, header in includes():
            if len(file) > 2 and len(header) > 2 and file[:2] != header[:2]:
                order.add(file[:2], header[:2])
        self.assertTrue(list(order.static_order()))  # which raises an error that shows a cycle
