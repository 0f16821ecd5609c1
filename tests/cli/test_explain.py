"""docs/messages.md is the source of `houserule explain`, and its examples must do as it says."""

import re

from harness import ROOT, Case
from test_docs import blocks_of

SECTIONS = dict(re.findall(r"^## (\S+)\n(.*?)(?=^## |\Z)", (ROOT / "docs" / "messages.md").read_text("utf-8"),
                           re.MULTILINE | re.DOTALL))


def command_for(text):
    if text.lstrip().startswith(("In play", "From `houserule test`")):
        return ["test"]
    if text.lstrip().startswith("From `houserule odds`"):
        return ["odds"]
    return ["build", "-o", "out"] if text.lstrip().startswith("From `houserule build`") else ["check", "--strict"]


class Explain(Case):
    def test_wrong_examples_give_their_code_alone_and_right_ones_nothing(self):
        for code, text in SECTIONS.items():
            with self.subTest(code):
                blocks = blocks_of(text)
                self.assertTrue(blocks)
                for block in blocks:
                    source = "".join(line + "\n" for line in block.lines)
                    if block.words == ["text", "wrong"]:
                        self.write("wrong.rules", "pack wrong\n" + source)
                        errors = self.call(*command_for(text), "wrong.rules", status=1).err
                        self.assertEqual(set(re.findall(r"(?:error|warning): .* \[([\w-]+)\]$", errors, re.M)), {code})
                    elif block.words == ["rules"]:
                        self.write("right.rules", "pack right\n" + source)
                        self.assertEqual(self.call(*command_for(text), "right.rules").err, "")
                    elif block.words[0] == "rules":
                        self.write(block.words[1], source)

    def test_it_prints_every_line_of_the_section(self):
        for code, text in SECTIONS.items():
            printed = [line.strip() for line in self.call("explain", code).out.splitlines()]
            for line in text.splitlines():
                if not line.startswith("```"):
                    self.assertIn(line.strip(), printed)

    def test_every_code_in_the_source_is_explained(self):
        used = set()
        for path in [*ROOT.glob("compiler/**/*.c"), *ROOT.glob("grammar/*.[cly]")]:
            used |= set(re.findall(r'\b(?:report_error|report_warning|FAIL|warn|spread_warn|spread_fail)\('
                                   r'(?:\s*[^,;"]+,){1,2}\s*"([a-z-]+)",',
                                   path.read_text("utf-8")))
        self.assertGreater(len(used), 15)
        self.assertEqual(used - set(SECTIONS), set())

    def test_it_lists_the_codes_and_suggests_one(self):
        self.assertEqual(self.call("explain").out.split(), list(SECTIONS))
        self.assertIn("did you mean 'off-table'", self.call("explain", "offtable", status=2).err)
        self.assertIn("Wrong:", self.call("explain", "[GAP]").out)
