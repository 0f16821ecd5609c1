"""Each file under tests/language states the messages that it must give, and gives no others.

A line that must be reported ends with `#! error CODE: part of the message`, or `#! warning CODE: …`. A `#! note: …`
after one of these must be part of that message's notes. A file with no error has its examples and pins run too.
"""

import re
import unittest

from harness import ROOT, houserule

FOLDER = ROOT / "tests" / "language"
HEADING = re.compile(r"^(?:(.*):(\d+):\d+|houserule): (error|warning): (.*) \[([\w-]+)\]$")


def expectations(path):
    found = []
    for number, line in enumerate(path.read_text(errors="replace").split("\n"), 1):
        for claim in line.split("#!")[1:]:
            kind, _, part = (text.strip() for text in claim.partition(":"))
            if kind == "note":
                found[-1]["notes"].append(part)
            else:
                severity, code = kind.split()
                found.append({"place": (number, severity, code), "part": part, "notes": []})
    return found


def reported(path, errors):
    found = []
    for line in errors.splitlines():
        heading = HEADING.match(line)
        if heading:
            file, number, severity, message, code = heading.groups()
            # A message about a pack that is used is claimed by a line that names that pack.
            number = int(number) if file and ROOT / file == path else None
            found.append({"place": (number, severity, code), "message": message, "notes": "", "heading": line})
        elif found and re.match(r"(.*:\d+:\d+: )?note: ", line):
            found[-1]["notes"] += line + "\n"
    return found


def answers(message, expected):
    line, *kind = message["place"]
    return (line in (None, expected["place"][0]) and tuple(kind) == expected["place"][1:]
            and expected["part"] in message["message"] and all(note in message["notes"] for note in expected["notes"]))


class Language(unittest.TestCase):
    def check_file(self, path):
        expected = expectations(path)
        result = houserule("check", path.relative_to(ROOT))
        messages = reported(path, result.err)
        faults = []
        for claim in expected:
            match = next((message for message in messages if answers(message, claim)), None)
            if match:
                messages.remove(match)
            else:
                faults.append(f"missing: {claim}")
        faults += [f"unexpected: {message['heading']}\n{message['notes']}" for message in messages]
        if faults:
            self.fail(f"{path.relative_to(ROOT)}\n" + "\n".join(faults))
        has_errors = any(claim["place"][1] == "error" for claim in expected)
        self.assertEqual(result.status, int(has_errors))
        if not has_errors:
            tested = houserule("test", path)
            self.assertEqual(tested.status, 0, tested.out + tested.err)


for each in sorted(FOLDER.rglob("*.rules")):
    if "lib" not in each.relative_to(FOLDER).parts:
        name = "test_" + re.sub(r"\W", "_", str(each.relative_to(FOLDER).with_suffix("")))
        setattr(Language, name, lambda self, path=each: self.check_file(path))
