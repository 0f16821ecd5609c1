"""houserule new"""

import re

from harness import ROOT, Case


class New(Case):
    def assert_clean(self, path):
        self.assertEqual(self.call("check", path).err, "")
        self.assertIn("1 passed, 0 failed", self.call("test", path).out)
        self.call("fmt", "--check", path)

    def test_a_first_pack(self):
        self.call("new", "my_rules")
        self.assert_clean("my_rules.rules")

    def test_any_name_makes_a_pack(self):
        for name, file, pack in [("Tom's \"rules\"", "Tom's \"rules\".rules", "toms_rules"),
                                 ("1914.rules", "1914.rules", "n1914"),
                                 ("match", "match.rules", "match_"), ("Höhe", "Höhe.rules", "höhe")]:
            with self.subTest(name):
                self.call("new", name)
                self.assertIn(f"\npack {pack} ", (self.folder / file).read_text(encoding="utf-8"))
                self.assert_clean(file)

    def test_a_variant_of_each_installed_pack(self):
        for number, path in enumerate(sorted((ROOT / "rulesets").rglob("*.rules"))):
            with self.subTest(path.name):
                self.call("new", f"ours{number}", "--use", path.relative_to(ROOT / "rulesets").with_suffix(""))
                self.assert_clean(f"ours{number}.rules")

    def test_the_sample_amendment_works_once_it_is_uncommented(self):
        self.call("new", "first")
        self.call("new", "second", "--use", "first")
        text = (self.folder / "second.rules").read_text()
        self.assertIn("# amend table fire {", text)
        self.write("second.rules", re.sub(r"^# (amend|  \||\})", r"\1", text, flags=re.M).replace("| - ", "| H "))
        self.assertEqual(self.call("eval", "second.rules", "-e", "fire(1, 1)").out, "hit\n")

    def test_a_variant_of_a_variant_in_another_folder(self):
        self.call("new", "first")
        self.call("new", "second", "--use", "first.rules")
        (self.folder / "club").mkdir()
        self.call("new", "club/third", "--use", "second")
        self.assertIn('use "../second.rules"', (self.folder / "club/third.rules").read_text())
        self.assert_clean("club/third.rules")

    def test_it_overwrites_nothing(self):
        kept = self.write("mine.rules", "pack mine\n")
        self.assertIn("already exists", self.call("new", "mine", status=2).err)
        self.assertEqual(kept.read_text(), "pack mine\n")
        (self.folder / "link.rules").symlink_to("elsewhere")
        self.call("new", "link", status=2)
        self.assertFalse((self.folder / "elsewhere").exists())

    def test_trouble_leaves_no_file(self):
        for arguments in [(), ("a", "b"), ("...",), ("no/folder",), ("a", "--use", "nothing"), ("a", "--use", "a")]:
            with self.subTest(arguments):
                self.call("new", *arguments, status=2)
                self.assertEqual(list(self.folder.iterdir()), [])
