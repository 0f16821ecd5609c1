"""Runs every fenced block of the README and the docs, page by page, each page in a scratch folder of its own.

rules NAME    is saved under that name, and must check
rules         is declarations that must check and pass their examples; a `pack` line is supplied if there is none
KIND NAME     is saved under that name
console       holds `$ command` lines, each followed by its exact output, in which a line `…` stands for any lines
sh            holds install and build commands, which must be lines of .ci/run
"""

import os
import re
import shutil
import subprocess
from collections import namedtuple

from harness import HOUSERULE, ROOT, Case

PAGES = [page for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))] if page.exists()]
Block = namedtuple("Block", "line words lines")


def blocks_of(text):
    blocks = []
    fence = None
    for number, line in enumerate(text.splitlines(), 1):
        if fence is None:
            if opening := re.match(r"( *)(`{3,}|~{3,})([^`]*)$", line):
                indent, fence, info = opening.groups()
                blocks.append(Block(number, info.split(), []))
        elif line.strip() == fence:
            fence = None
        else:
            blocks[-1].lines.append(line.removeprefix(indent))
    if fence is not None:
        raise AssertionError(f"the block at line {blocks[-1].line} is never closed")
    return blocks


def commands_of(lines):
    """Pairs each command of a console block with the lines that follow it."""
    commands = []
    for line in lines:
        if commands and commands[-1][0].endswith("\\"):
            commands[-1][0] += "\n" + line
        elif line.startswith("$ "):
            commands.append([line[2:], []])
        elif commands:
            commands[-1][1].append(line)
        else:
            raise AssertionError(f"a console block starts with '$ ', not with: {line}")
    return commands


def output_fits(expected, output):
    pattern = "".join(r"(?:.*\n)*?" if line == "…" else re.escape(line.rstrip()) + "\n" for line in expected)
    return re.fullmatch(pattern, "".join(line.rstrip() + "\n" for line in output.splitlines())) is not None


def shell_lines(lines):
    return {re.sub(r"(^|\s)#.*", "", line).strip() for line in lines} - {""}


class PageCase(Case):
    def run_page(self, name, text):
        for folder in ("rulesets", "examples"):
            if (ROOT / folder).is_dir():
                shutil.copytree(ROOT / folder, self.folder / folder, dirs_exist_ok=True)
        program = self.folder / "build" / "houserule"
        if not program.exists():
            program.parent.mkdir()
            program.symlink_to(os.path.abspath(HOUSERULE))
        for block in blocks_of(text):
            try:
                self.run_block(block)
            except AssertionError as failure:
                raise AssertionError(f"{name}:{block.line}: {failure}") from None

    def run_block(self, block):
        text = "".join(line + "\n" for line in block.lines)
        if block.words == ["console"]:
            self.run_console(commands_of(block.lines))
        elif block.words == ["sh"]:
            unknown = shell_lines(block.lines) - shell_lines((ROOT / ".ci" / "run").read_text("utf-8").splitlines())
            self.assertFalse(unknown, ".ci/run does not run these lines")
        elif block.words == ["rules"]:
            pack_line = "" if re.search(r"^pack\s", text, re.MULTILINE) else "pack excerpt\n"
            excerpt = self.write("excerpt.rules", pack_line + text)
            self.call("test", excerpt.name)
            excerpt.unlink()
        elif len(block.words) == 2 and block.words[0] not in ("console", "sh"):
            self.write(block.words[1], text)
            if block.words[0] == "rules":
                self.call("check", block.words[1])
        else:
            self.fail(f"a block marked '{' '.join(block.words)}' can be neither run nor saved")

    def run_console(self, commands):
        # One shell runs them all, so that `cd` and `echo $?` work. Each command's status follows its output.
        script = "exec 2>&1; status=0\n" + "".join(
            f"(exit $status); {command}\nstatus=$?; printf '\\036%d\\036' $status\n" for command, _ in commands)
        path = f"{self.folder / 'build'}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(["bash", "-c", script], cwd=self.folder, env={**os.environ, "PATH": path},
                              stdin=subprocess.DEVNULL, capture_output=True, timeout=300, check=False)
        parts = done.stdout.decode().split("\036")
        self.assertEqual(len(parts), 2 * len(commands) + 1, f"the shell stopped early: {parts[-1]}")
        for (command, expected), output, status in zip(commands, parts[0::2], parts[1::2]):
            crashed = int(status) > 2 or "Sanitizer" in output or "runtime error:" in output
            self.assertFalse(crashed, f"$ {command}\nended with {status}:\n{output}")
            if not output_fits(expected, output):
                self.fail(f"$ {command}\nshould print:\n" + "\n".join(expected) + f"\nbut printed:\n{output}")


class Pages(PageCase):
    """Gets one test for each page, below."""

    def test_links_lead_somewhere(self):
        self.assertTrue(PAGES)
        for page in PAGES:
            prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
            for path, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", prose):
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                        self.assertIn(anchor, [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles])


for each in PAGES:
    setattr(Pages, f"test_{each.stem.lower()}",
            lambda self, page=each: self.run_page(page.name, page.read_text("utf-8")))


class TheRunnerItself(PageCase):
    def test_a_true_page_passes(self):
        self.run_page("page", "```text a.txt\n1\n2\n3\n```\n```console\n$ cat a.txt\n…\n3\n$ false\n$ echo $?\n1\n```")

    def test_a_false_page_fails(self):
        for text in ("```\nbare\n```", "```json\n{}\n```", "```rules\ndef a = b\n```", "```rules a.rules\ndef\n```",
                     '```rules\nexample "wrong" { expect 1 == 2 }\n```', "```console\n$ echo 1\n2\n```",
                     "```console\n$ echo 1\n```", "```console\n$ no-such-program\n…\n```", "```console\n$ true\n",
                     "```console\ntrue\n```", "```sh\nmake coffee\n```"):
            with self.subTest(text), self.assertRaises(AssertionError):
                self.run_page("page", text)
