"""Includes run one way, in the order that docs/architecture.md lists the folders."""

import re
import unittest

from harness import ROOT

ORDER = re.findall(r"^\| `compiler/(\w+)/` \|", (ROOT / "docs" / "architecture.md").read_text("utf-8"), re.MULTILINE)


def included_folders(path):
    return set(re.findall(r'^#\s*include "(\w+)/', path.read_text("utf-8"), re.MULTILINE))


class Layers(unittest.TestCase):
    def test_the_page_lists_every_folder(self):
        self.assertEqual(sorted(ORDER), sorted(path.name for path in (ROOT / "compiler").iterdir()))

    def test_each_folder_includes_only_those_above_it(self):
        for position, folder in enumerate(ORDER):
            for path in (ROOT / "compiler" / folder).rglob("*.[ch]"):
                self.assertEqual(included_folders(path) - set(ORDER[:position + 1]), set(), path)

    def test_the_grammar_knows_only_the_tree_and_the_runtime_nothing(self):
        for pattern, allowed in (("grammar/*.[chly]", {"base", "syntax"}), ("runtime/*.[ch]", set())):
            for path in ROOT.glob(pattern):
                self.assertEqual(included_folders(path) - allowed, set(), path)

    def test_only_the_command_line_prints_or_exits(self):
        for path in (ROOT / "compiler").rglob("*.c"):
            if "cli" not in path.relative_to(ROOT).parts and path.name != "arena.c":
                code = re.sub(r'"(\\.|[^"\n])*"', "", path.read_text("utf-8"))
                found = re.search(r"\b(stdout|stderr|(printf|puts|exit|_Exit)\()", code)
                self.assertIsNone(found, path)
