"""A full disk, a closed pipe and a read-only folder give status 2, and leave the files as they were."""

import os
import resource
import shutil
import subprocess
import unittest
from pathlib import Path

from games import FERRY
from harness import HOUSERULE, Case

NOBODY = 65534
CHART = "Die,Loss\n1-3,0\n4-6,1\n"
PACK = FERRY + "\nquestion   q { report 1d6 }\ntable t(die: 1d2) -> 0..1 {\n|Die|Loss|\n|1-2|0|\n}\n"

PRINTING = [["--version"], ["--help"], ["check", "--help"], ["explain", "gap"],
            ["check", "p.rules", "--format", "json"],
            ["test", "p.rules"], ["eval", "-e", 'repeat 9999 { say "again" }'], ["import", "c.csv"], ["fmt", "-"],
            ["fmt", "--check", "p.rules"], ["sheet", "p.rules"], ["play", "p.rules"], ["replay", "old.game"],
            *(["odds", "p.rules", "--format", name] for name in ("text", "json", "csv", "markdown", "svg")),
            *(["diff", "p.rules", "other.rules", "--format", name] for name in ("text", "json", "markdown", "html"))]
WRITING = [["build", "p.rules", "-o", "old", "--with-runtime", "--depfile", "p.d"],
           ["build", "p.rules", "-o", "new/er"],
           ["sheet", "p.rules", "-o", "old/aid.html"], ["sheet", "p.rules", "-o", "aid.md"],
           ["sheet", "p.rules", "--table", "t", "-o", "t.csv"], ["import", "c.csv", "-o", "c.rules"],
           ["fmt", "p.rules"],
           ["new", "fresh"], ["play", "p.rules", "--game", "new.game"], ["play", "p.rules", "--game", "old.game"]]


class FailedWrites(Case):
    def setUp(self):
        super().setUp()
        for name, text in {"p.rules": PACK, "other.rules": FERRY, "c.csv": CHART, "old/aid.html": "kept"}.items():
            self.write(name, text)
        self.call("build", "other.rules", "-o", "old")
        self.call("play", "p.rules", "--game", "old.game", stdin="next\n")

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def assert_fails(self, calls, cause, program=HOUSERULE, stdout=subprocess.DEVNULL, **options):
        for arguments in calls:
            with self.subTest(arguments):
                before = self.files()
                typed = PACK if arguments[0] == "fmt" else "undo\nnext\n"
                done = subprocess.run([program, *arguments], cwd=self.folder, input=typed.encode(), stdout=stdout,
                                      stderr=subprocess.PIPE, timeout=300, check=False, **options)
                self.assertRegex(done.stderr.decode(), f"error: can't (write|make|keep) .*({cause})")
                self.assertEqual(done.returncode, 2)
                self.assertEqual(self.files(), before)

    def test_a_closed_pipe(self):
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        self.assert_fails(PRINTING, "pipe|closed", stdout=writing)

    def test_no_standard_output_at_all(self):
        # A file that is opened then must not take its place, and be printed into.
        self.assert_fails([["sheet", "p.rules"], ["play", "p.rules", "--game", "old.game"]], "descriptor|closed",
                          preexec_fn=lambda: os.close(1))

    @unittest.skipUnless(Path("/dev/full").is_char_device(), "needs /dev/full")
    def test_printing_to_a_full_disk(self):
        with open("/dev/full", "wb") as full:
            self.assert_fails(PRINTING, "space|full", stdout=full)

    def test_a_disk_that_fills_in_mid_file(self):
        self.assert_fails(WRITING, "large", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)))

    def test_a_read_only_folder(self):
        # Root may write anywhere, so it runs as nobody a copy that nobody can reach.
        program = shutil.copy(HOUSERULE, self.folder)
        for path in (self.folder, *self.folder.rglob("*")):
            path.chmod(0o555)
        self.assert_fails(WRITING, "denied", program, **({"user": NOBODY} if os.geteuid() == 0 else {}))
