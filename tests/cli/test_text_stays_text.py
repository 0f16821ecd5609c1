"""Text that means something to C, a browser, a spreadsheet, Make or a terminal is only text in every output."""

import csv
import html.parser
import io
import json
import os
import re
import subprocess
from xml.etree import ElementTree

from harness import Case, c_compiler

# Short, since long labels are clipped in places.
TEXT = "=1*/??/%n\"',</script><z y='>&lt;![a](b)`\x1b[2J\x9b\u202e\\"
SHOWN = TEXT.replace("\x1b", "<U+001B>").replace("\x9b", "<U+009B>").replace("\u202e", "<U+202E>")
STEERING = "[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]"
CASE = TEXT.replace("[", "(").replace("]", ")")

PACK = f"""## @
pack odd "$"
version "$"
author "$"
sides {{ one "$", two }}
turns 1..2
phases {{ only "$" }}
## @
option unread: Side = one
state holder: Side = one
## @
## @
ruling "$"
[{CASE}] table t(die: 1d2) -> Side {{
  | @ | @ |
  | 1 | one* |
  | 2 | two |
  * @
}}
[{CASE}] modifiers m {{ +1 "$" }}
map M {{ zones a "$", b; a <-> b }}
cost c over M = 1
choice ask -> Side "$"
ruling "$"
[{CASE}] action go {{
  holder = t(1d2)
  say "$ {{holder}} {{m}} {{c(a, b)}}"
}}
action wait {{ holder = ask }}
action balk {{ require no else "$" }}
## @
ruling "$"
[{CASE}] action fail {{ holder = t(m + 2) }}
## @
question q(side: Side) {{ report if 1d2 == 1 then side else t(1d2) }}
question refused {{ if 1d2 == 1 {{ do balk }}; report holder }}
example "$" {{ dice 1; do go; do balk }}
""".replace("$", TEXT.replace('"', '""')).replace("@", TEXT)
EARLIER = (PACK.replace("| 2 | two", "| 2 | one").replace('+1 "', '+2 "').replace('ruling "', 'ruling "old ')
           .replace('say "', 'say "old ').replace("b; a <->", "b; a ->").replace(", two }", ', two "old" }'))
LINES = f"go\nshow\nactions\nhelp go\nhelp t\nodds t(1d2)\nbalk\nwait\none\nas one\nshow\nas referee\nundo\n{TEXT}\n"


class Page(html.parser.HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags |= {tag, *(name for name, _ in attrs)}

    def handle_endtag(self, tag):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def strings(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    return [value] if isinstance(value, str) else sum(map(strings, value), []) if isinstance(value, list) else []


class Outputs(Case):
    def setUp(self):
        super().setUp()
        # The slashes in the text make folders of it.
        self.rules, self.earlier = f"./{TEXT}.rules", f"./{TEXT} old.rules"
        self.write(self.rules, PACK)
        self.write(self.earlier, EARLIER)

    def output(self, *arguments, status=0, stdin=""):
        result = self.call(*arguments, status=status, stdin=stdin)
        self.assertNotRegex(result.out.replace("\r\n", "\n") + result.err, STEERING)
        return result

    def each(self, format_name):
        """What each command that has the format prints in it."""
        game = f"./{TEXT}.game"
        for formats, status, *arguments in (
            ("text json", 0, "check", self.rules, "--rulings"),
            ("text json", 1, "test", self.rules, "--trace"),
            ("text json", 0, "eval", self.rules, "-e", "do go", "--trace"),
            ("text json", 1, "eval", self.rules, "-e", "do balk"),
            ("text json", 1, "eval", self.rules, "-e", "do fail"),
            ("text json csv markdown svg", 0, "odds", self.rules, "q"),
            ("text json csv markdown svg", 0, "odds", self.rules, "q", "--set", "side=one", "--sample", "99"),
            ("text json markdown", 0, "odds", self.rules, "refused"),
            ("text json markdown html", 1, "diff", self.earlier, self.rules),
            ("text json", 0, "play", self.rules, "--game", game, "--dice", "1", "--trace"),
            ("text json", 0, "replay", game),
            ("markdown html", 0, "sheet", self.rules),
            ("markdown html csv", 0, "sheet", self.rules, "--table", "t"),
        ):
            if format_name in formats.split():
                yield arguments, self.output(*arguments, "--format", format_name, status=status, stdin=LINES)

    def test_terminal(self):
        for arguments, result in self.each("text"):
            with self.subTest(arguments):
                self.assertIn(SHOWN[:20], result.out + result.err)

    def test_json_has_the_text_itself(self):
        for arguments, result in self.each("json"):
            with self.subTest(arguments):
                documents = result.out.splitlines() if arguments[0] in ("play", "replay") else [result.out]
                found = strings([json.loads(document) for document in documents])
                # A game file holds text as it is shown, and the rest of these have none of it to tell.
                wanted = SHOWN if arguments[0] == "replay" else TEXT
                self.assertTrue(arguments[0] == "odds" or "do fail" in arguments or any(wanted in s for s in found),
                                found)

    def test_html(self):
        for arguments, result in self.each("html"):
            with self.subTest(arguments):
                page = Page(result.out)
                self.assertFalse(page.tags & {"script", "z", "u+001b"})
                self.assertIn(SHOWN, page.text)

    def test_svg(self):
        for arguments, result in self.each("svg"):
            with self.subTest(arguments):
                self.assertIn(SHOWN[:12], "".join(ElementTree.fromstring(result.out).itertext()))

    def test_markdown(self):
        for arguments, result in self.each("markdown"):
            with self.subTest(arguments):
                # Escapes and code are read from the left, whichever comes first.
                live = re.sub(r"\\.|(`+)(?!`).*?(?<!`)\1(?!`)", "", result.out, flags=re.DOTALL)
                self.assertNotRegex(live, r"</script|<z|<U|\]\(b|&lt;!|`|1\*/")
                self.assertIn(SHOWN[:20], re.sub(r"\\(.)", r"\1", result.out))

    def test_csv(self):
        for arguments, result in self.each("csv"):
            with self.subTest(arguments):
                cells = [cell for row in csv.reader(io.StringIO(result.out.lstrip("\ufeff"))) for cell in row]
                self.assertEqual([cell for cell in cells if cell.lstrip().startswith(("=", "@", "+", "-"))], [])

    def test_c(self):
        self.output("build", self.rules, "-o", "out", "--with-runtime")
        for name in "odd.c", "odd.h":
            self.assertNotRegex((self.folder / "out" / name).read_text("utf-8"), STEERING)
        self.write("out/main.c", '#include <stdio.h>\n#include "odd.h"\n'
                   "int main(void) { return fputs(odd_label_side(ODD_SIDE_ONE), stdout) < 0; }\n")
        subprocess.run([*c_compiler(), "-std=c99", "main.c", "odd.c", "houserule.c"], cwd=self.folder / "out",
                       check=True)
        self.assertEqual(subprocess.check_output(self.folder / "out" / "a.out").decode(), TEXT)

    def test_a_game_file(self):
        rules = self.write("two\nlines\r " + TEXT + ".rules", PACK)
        self.output("play", rules, "--game", "g", "--dice", "1", stdin=LINES + "wait\n")
        self.assertNotRegex((self.folder / "g").read_bytes().decode(), STEERING)
        self.assertIn("holder = two", self.output("play", rules, "--game", "g", stdin="two\nshow\n").out)
        self.assertIn(SHOWN, self.output("replay", "g", "--rules", rules).out)

    def test_a_new_pack_and_an_imported_one(self):
        chart = io.StringIO()
        csv.writer(chart).writerows([[TEXT], [], ["Die", TEXT], [1, TEXT], [2, "miss"]])
        self.write("in.rules", self.output("import", self.write(TEXT + ".csv", chart.getvalue()), "--name", "t").out)
        self.assertEqual(self.output("eval", "in.rules", "-e", 'say "{t(1)}"').out, SHOWN + "\n")
        for name in TEXT, "two\nlines {x}":
            self.output("new", f"./{name} new", "--use", "in.rules")
            self.output("test", f"./{name} new.rules")

    def test_wrong_calls(self):
        for command in "check test eval build odds diff play replay import sheet fmt explain".split():
            self.output(command, "--" + TEXT, status=2)
            self.output(command, TEXT + ".absent", status=2)

    def test_a_file_name_that_is_not_utf_8(self):
        rules, earlier = self.write(os.fsdecode(b"caf\xe9.rules"), PACK), self.earlier
        for status, *arguments in (0, "check"), (1, "test"), (0, "odds"), (1, "diff", earlier), (0, "play", "--game",
                                                                                                 "g"):
            self.assertTrue(json.JSONDecoder().raw_decode(
                self.output(*arguments, rules, "--format", "json", status=status, stdin="go\n").out)[0])
        self.output("replay", "g")
        self.output("sheet", rules)


class Depfile(Case):
    def make(self, *flags):
        return subprocess.run(["make", *flags], cwd=self.folder, capture_output=True, check=False,
                              env={"PATH": os.environ["PATH"]}).returncode

    def test_make_reads_each_name_as_the_file_that_it_is(self):
        self.write("Makefile", "out/p.c:\n\ttouch $@\ninclude p.d\n")
        for name in ("a b", "a#b", "$(error x)", "a:b", "a;false", "a=b", "100%", "a|b", "a[1]", "a (1)", "a*", "é'\"",
                     "a\\ b", "a\\#b", "a\\b", "~", "a&", "a\tb", "a\nb", "[1]=[2]"):
            with self.subTest(name):
                source = self.write(name + "/p.rules", "pack p")
                self.call("build", name + "/p.rules", "-o", "out", "--depfile", "p.d")
                os.utime(source, (0, 0))
                self.assertEqual(self.make("-q"), 0)
                os.utime(source, (2 ** 32, 2 ** 32))
                self.assertEqual(self.make("-q"), 1)
                self.assertEqual(self.make(), 0)
                source.unlink()
