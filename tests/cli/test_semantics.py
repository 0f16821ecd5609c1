"""The parts of the language that an `example` cannot state: faults, failing examples, messages and encodings."""

from harness import Case

PACK = """pack faults
sides { north, south }
enum Arm { foot "Line infantry", horse }
state zero: int = 0
state top: int = 2147483647
state small: 0..3 = 0
state row[1..3]: 0..9 = 0
state hidden: 0..9 = 0 seen when never_at_zero(zero) > 0
def never_at_zero(n: int) = if n == 0 then never else n
def digit(n: 0..9) = n
def narrow(n: int) -> 0..9 = n
def strict(n: int) -> int { require n > 0 else "Not caught."; return n }
table chart(die: 1..6; odds: ratio) -> 0..9 {
  | Die | 1:1 |
  | 1-6 | 1   |
}
table tens(die: d66) -> 0..9 {
  | Die   | Value |
  | 11-66 | 1     |
}
table stepped(men: 1.. steps) -> 0..9 {
  | Men | Value |
  | 1   | 1     |
}
map Land { zones a, b, c, d; a <-> b; b <-> c length 2; c <-> d length 3 }
cost downhill(at: int) over Land = if link.length == at then -1 else 1
cost broken over Land = round_down(1 / zero)
action signal
trigger doubtful on signal when never_at_zero(zero) > 0 { small = 1 }
modifiers unsure { +1 when never_at_zero(zero) > 0 }
choice how_many -> 0..9 "How many?" where answer > 2
"""

FAULTS = [
    "top + 1", "-top - 2", "top * 2", "-(-top - 1)", "abs(-top - 1)", "top + 1/2",
    "round_down((-top - 1) / (zero - 1))",
    "sum(n in 1..2: top)", "round_down(1 / zero)", "round_up(1 / zero)", "round(1 / zero)", "1 mod zero",
    "small = zero + 4", "small -= 1", "small = 3; small += 1", "var n: 1..2 = zero", "pay zero - 4 from small",
    "row[zero]", "row[zero + 4] = 1", "digit(zero - 1)", "narrow(zero + 10)",
    "(zero - 1)d6", "count((zero - 1)d6 > 1)", "pick(n in 1..2: zero - n)",
    "chart(zero, 1 : 1)", "chart(1, zero - 1 : 1)", "chart(1, 1 : zero - 1)", "tens(zero + 17)", "stepped(zero)",
    "downhill(a, c, 2)", "broken(a, b)", "can(top + 1)", "can(digit(zero - 1))", "can(broken(a, b))",
    "do signal", "can(unsure)", "sees(north, hidden)", "while zero == 0 { small = 1 }",
]


class Semantics(Case):
    def setUp(self):
        super().setUp()
        self.write("faults.rules", PACK)

    def evaluate(self, code, *flags, status=0):
        return self.call("eval", "faults.rules", *flags, "-e", code, status=status)

    def test_faults(self):
        for code in FAULTS:
            with self.subTest(code):
                self.assertIn("fault", self.evaluate(code, status=1).err)

    def test_a_fault_is_not_a_refusal(self):
        self.write("use.rules", 'pack user\nuse faults\nexample "no" { expect refused do signal }\n')
        self.assertIn("0 passed, 1 failed", self.call("test", "use.rules", status=1).out)

    def test_the_search_stops_at_the_goal(self):
        self.assertEqual(self.evaluate("downhill(a, c, 3)").out, "2\n")

    def test_can_does_not_catch_a_require(self):
        self.assertIn("Not caught.", self.evaluate("can(strict(zero))", status=1).err)

    def test_a_long_action_that_ends_is_no_fault(self):
        self.assertEqual(self.evaluate("repeat 9000000 { zero += 1 }; zero").out, "9000000\n")
        self.assertIn("fault", self.evaluate("repeat 10000001 { zero += 1 }; zero", status=1).err)

    def test_never_in_a_starting_value_is_a_fault(self):
        self.write("start.rules", "pack start\noption n: 0..1 = 0\nstate s: 0..9 = if n == 0 then never else 1\n")
        self.assertIn("fault", self.call("eval", "start.rules", "-e", "s", status=1).err)
        self.assertEqual(self.call("eval", "start.rules", "--set", "n=1", "-e", "s").out, "1\n")

    def test_messages_show_labels_and_values_show_names(self):
        code = 'say "{foot} and {horse}: {11/2}, {1 > 2}, {{6""}} \\n 100%s"; foot'
        self.assertEqual(self.evaluate(code).out, 'Line infantry and horse: 11/2, no, {6"} \\n 100%s\nfoot\n')

    def test_examples_that_must_fail(self):
        for body in ("expect 1 == 2", "expect 1d6 > 0", "dice 1, 2; expect 1d6 > 0", "dice 7; expect 1d6 > 0",
                     "dice 1; expect d66 > 0", "expect how_many > 0", "answer 3", "answer 1; expect how_many > 0",
                     "expect refused do calm", 'expect refused "other words" do angry', "do angry",
                     "expect never_at_zero(0) == 0", "answer 1; expect pick(n in 1..2: n - 1) > 0"):
            with self.subTest(body):
                self.write("use.rules", 'pack user\nuse faults\naction calm\naction angry { require no else "No." }\n'
                                        f'example "fails" {{ {body} }}\n')
                self.assertIn("0 passed, 1 failed", self.call("test", "use.rules", status=1).out)

    def test_a_tie_goes_to_the_fewest_links_and_then_to_the_order_listed(self):
        self.write("ties.rules", """pack ties
            map Land {
              zones start, lowland, upland, byway, lane, goal
              start <-> byway; byway <-> lane; lane <-> goal length 2
              start <-> lowland length 2; lowland <-> goal length 2
              start <-> upland length 2; upland <-> goal length 2
            }
            cost walk over Land = link.length
            """)
        result = self.call("eval", "ties.rules", "--trace", "-e", "walk(start, goal)")
        self.assertIn("lowland", result.out + result.err)
        self.assertNotRegex(result.out + result.err, "upland|byway")

    def test_a_file_reads_the_same_however_it_was_saved(self):
        text = 'pack saved\ntable café(n: 1..2) -> 0..2 by ½ {\n  | n | “v” |\n  | 1–2 | 1½ |\n}\n'
        for encoding in ("utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "cp1252"):
            for line_end in ("\n", "\r\n", "\r"):
                with self.subTest(encoding=encoding, line_end=line_end):
                    mark = "\ufeff" if "16" in encoding else ""
                    self.write("saved.rules", (mark + text.replace("\n", line_end)).encode(encoding))
                    self.assertEqual(self.call("eval", "saved.rules", "-e", "CAFÉ(2)").out, "3/2\n")
                    self.assertEqual("warning" in self.call("check", "saved.rules").err, encoding == "cp1252")

    def test_a_pack_is_sought_beside_the_file_and_then_in_each_folder(self):
        self.write("game/main.rules", "pack main\nuse terms\n")
        for value, folder in enumerate(("second", "first", "game")):
            self.write("first/other.rules", "pack other\n")
            self.write(f"{folder}/terms.rules", f"pack terms\ndef value = {value}\n")
            result = self.call("eval", "game/main.rules", "-I", "first", "-I", "second", "-e", "value")
            self.assertEqual(result.out, f"{value}\n")
