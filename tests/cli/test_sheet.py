"""houserule sheet: what an aid says. Every chance here was worked out by hand."""

import html.parser
import re

from harness import ROOT, Case

RULESETS = [ROOT / "rulesets" / name for name in
            ("gate_of_hell/variant.rules", "house_divided/optional.rules", "skirmish/optional.rules")]

BORDER = '''
pack border "Border War"
version "2.1"
author "A club"
sides { north "North", south "South" }
turns 1..6
phases { weather, battle }
enum Result { repulsed "R", stalled "-", taken "T" }

## Fog may fall
[2.1] option fog: bool = yes
state gold[Side]: 0..9 = 4
state burnt[March.Link]: bool = no

## Assault results
ruling "Read a blank as a stall."
[10.2] table assault(die: 1d6; odds: ratio) -> Result {
  | Die | 1:1 | 2:1   |
  | 1-3 | R   | -     |
  | 4-5 | -   | T     |
  | 6*  | T   | taken |
  * The leader falls.
}

[9.4] modifiers zeal(led: bool = no, flags: 0..2 = 0) clamp 0..2 {
  +1 when led "A leader is there"
  +flags
}

map March {
  zones keep "The Keep", mill, ford
  keep <-> mill by lane
  keep <-> mill by river as race
  mill -> ford by river
}

cost toll(carts: 1..4) over March {
  lane:  carts / 2
  river: if carts > 2 or burnt[link] then never else 1
}

## Storms
[3.1] trigger storm on weather when fog and turn > 1 {
  roll 2d6 {
    2-4:  gold[north] -= 1
    else: say "Calm."
  }
}

## How often does an attack take the hex?
question takes(attack: 1..2) { report assault(1d6, attack : 1) == taken }
'''


def tables_of(markdown):
    """Each table as a list of rows, without its rule, its bars or its backslashes."""
    tables = re.findall(r"(?:^\|.*\n)+", markdown, re.MULTILINE)
    return [[[re.sub(r"\\(.)", r"\1", cell).strip(" █") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
             for line in table.splitlines() if not line.startswith("|-")] for table in tables]


class Elements(html.parser.HTMLParser):
    """Each element of a page as [tag, attributes, the text that follows its start]."""

    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.found.append([tag, dict(attributes), ""])

    def handle_data(self, data):
        if self.found:
            self.found[-1][2] += data.strip("\n")


class SheetCase(Case):
    def markdown(self, rules, *arguments):
        self.write("a.rules", rules if re.match(r"\s*pack ", rules) else "pack a\n" + rules)
        return self.call("sheet", "a.rules", "--format", "markdown", *arguments).out

    def page(self, rules, *arguments):
        self.write("a.rules", rules)
        return Elements(self.call("sheet", "a.rules", *arguments).out).found

    def assert_says(self, rules, *sentences):
        text = re.sub(r"\\(.)", r"\1", re.sub(r"(?<!\\)\*", "", self.markdown(rules)))
        for sentence in sentences:
            self.assertIn(sentence, text)
        return text


class Parts(SheetCase):
    def test_every_part_is_there(self):
        self.assert_says(
            BORDER, "# Border War", "A club · Version 2.1", "[Charts](#charts)", "Fog [2.1]. Fog may fall.",
            "- 1: Weather: Storms", "### Assault results (10.2)", "* The leader falls.", "R repulsed · - stalled",
            "> Ruling Read a blank as a stall.", "Hold the total within 0–2.", "Gold, for each side",
            "When in the weather phase, if fog is on and it is after turn 1.",
            "- 2-4 (1/6 · 16.67%): Take 1 from gold of North.", "- other (5/6 · 83.33%): Announce “Calm.”")

    def test_charts_and_their_chances(self):
        tables = tables_of(self.markdown(BORDER))
        self.assertIn([["Die \\ Odds", "1:1", "2:1"], ["1-3", "R", "-"], ["4-5", "-", "T"], ["6*", "T", "T"]], tables)
        self.assertIn([["Result", "1:1", "2:1"], ["R", "50%", "–"], ["-", "33%", "50%"], ["T", "17%", "50%"]], tables)
        self.assertIn([["Modifier", "For"], ["+1", "A leader is there"], ["+flags", "Always"]], tables)
        self.assertIn([["Attack", "Chance", "Exactly"], ["1", "16.67%", "1/6"], ["2", "50.00%", "1/2"]], tables)

    def test_case_numbers_are_in_the_order_of_a_rulebook(self):
        cases = self.markdown(BORDER).split("### Case numbers")[1]
        self.assertEqual(re.findall(r"- \*\*([\d.]+)", cases), ["2.1", "3.1", "9.4", "10.2"])

    def test_headings_and_keys_are_merged(self):
        page = self.page('''pack a
            table t(arm: { foot, horse }, hit: bool; range: 1..2, dark: bool) -> 0..9 {
              |       |     | 1  |     | 2  |     |
              | Arm   | Hit | no | yes | no | yes |
              | foot  | no  | 1  | 2   | 3  | 4   |
              |       | yes | 5  | 6   | 7  | 8   |
              | horse | any | 0  | 0   | 0  | 9   |
            }''')
        self.assertEqual([(text, a["colspan"]) for _, a, text in page if "colspan" in a], [("1", "2"), ("2", "2")])
        self.assertEqual([(text, a["rowspan"]) for _, a, text in page if "rowspan" in a], [("foot", "2")])
        self.assertEqual("".join(text for tag, _, text in page if tag == "td"), "123456780009")
        table = tables_of(self.call("sheet", "a.rules", "--format", "markdown").out)[0]
        self.assertEqual(table[0], ["Arm", "Hit", "1: no", "1: yes", "2: no", "2: yes"])
        self.assertEqual(table[2][:2], ["foot", "yes"])

    def test_a_chart_too_wide_for_paper_is_cut_and_loses_nothing(self):
        numbers = [str(number) for number in range(1, 101)]
        line = "|".join(numbers)
        page = self.page(f"pack a\ntable t(r: 1..1; c: 1..100) -> int {{\n|R|{line}|\n|1|{line}|\n}}")
        self.assertGreater(sum(tag == "table" for tag, _, _ in page), 2)
        self.assertEqual([text for tag, _, text in page if tag == "td"], numbers)

    def test_variants_are_applied_and_credited(self):
        self.write("border.rules", BORDER)
        house = '''pack house "Our table"
            use border
            amend table assault {
              | Die | 1:1    |
              | 1-3 | R -> - |
            }
            ruling "Storms spoil the game."
            remove trigger storm
            replace cost toll(carts: 1..4) over March = 2 * base'''
        text = self.assert_says(house, "from “Border War”, amended by “Our table”", "replaced by “Our table”",
                                "2 × what the earlier rule gives", "The earlier rule, from “Border War”",
                                "Removes storm.",
                                "Amends assault.", "Storms spoil the game.", "Pack border · version 2.1 · by A club")
        self.assertNotIn("Calm", text)
        self.assertEqual([text for _, a, text in self.page(house) if "changed" in a.get("class", "")], ["-"])
        self.write("house.rules", house)
        stacked = self.call("sheet", "border.rules", "--with", "house.rules", "--set", "fog=no", "--format=markdown")
        self.assertIn("With Our table", stacked.out)
        self.assertEqual(tables_of(stacked.out)[0][1][1], "no")

    def test_the_rulesets_lose_no_ruling_title_or_case_number(self):
        for path in RULESETS:
            source = path.read_text("utf-8")
            page = Elements(self.call("sheet", path).out).found
            text = " ".join(text for _, _, text in page)
            for wanted in re.findall(r'^(?:ruling "([^"]*)"|\[(.*?)\]|## (.*))', source, re.MULTILINE):
                self.assertIn("".join(wanted), text, path)
            anchors = [a["id"] for _, a, _ in page if "id" in a]
            self.assertEqual(len(anchors), len(set(anchors)))
            self.assertEqual({a["href"][1:] for tag, a, _ in page if tag == "a"} - set(anchors), set())

    def test_any_sound_pack_has_an_aid_that_is_the_same_each_time(self):
        packs = [path for path in (ROOT / "tests" / "language").rglob("*.rules")
                 if "#! error" not in path.read_text("utf-8", "replace") and path.parent.name != "lib"]
        self.assertGreater(len(packs), 10)
        for path in packs + RULESETS:
            with self.subTest(path.name):
                self.assertTrue(self.call("sheet", path, "--format", "markdown").out.startswith("# "))
                self.assertEqual(self.call("sheet", path).out, self.call("sheet", path).out)


class Words(SheetCase):
    def test_expressions(self):
        for code, words in {
            "(a + b) * 2 - (a - b)": "(a + b) × 2 − (a − b).",
            "2 * round_up(a / 5)": "2 × (a ÷ 5, rounded up).",
            "round_down(a + 1/2)": "(a + ½), rounded down.",
            "max(0, a - 1)": "The greater of 0 and (a − 1).",
            "clamp(a, 1, b)": "a, but at least 1 and at most b.",
            "not (a < 2 or b in { 1, 4..6 })": "Yes if a is at least 2 and b is not 1 or 4–6.",
            "a == 1 and not (b == 1 and a > b)": "a is 1 and (b is not 1 or a is at most b).",
            "not all(n in 1..a: n != b)": "there is some n from 1 to a where n is b.",
            "not any(n in 1..a: n > b)": "there is no n from 1 to a where n is more than b.",
            "4d6kh3": "4d6, keeping the highest 3.",
            "count((a)d10 >= 8)": "How many of a dice (d10) show 8",
            "count(3d6 < a)": "How many of 3d6 show less than a.",
            "pick(n in 1..3: n)": "One n from 1 to 3 drawn at random, weighted by n.",
        }.items():
            with self.subTest(code):
                self.assert_says(f"def f(a: 0..9, b: 0..9) = {code}", words)

    def test_statements(self):
        self.assert_says('''
            sides { east "East", west "West" }
            enum Town { ash, elm }
            state burnt[Town]: bool = no
            state coins[side: Side]: 0..9 = 3 seen when viewer == side
            choice bid(most: 1..9) by west -> 0..9 "Bid up to {most}" where answer <= most
            procedure rest {}
            action raid(side: Side, to: Town) by side secret {
              require not burnt[to] else "Nothing is left."
              pay 2 from coins[side]
              burnt[to] = yes
              for town in Town where burnt[town] { coins[side] += bid(3) }
              repeat 2 { do rest }
              say to west "{to} burns"
            }
            trigger alarm before raid { say "Bells ring." }''',
                         "By side. Given side, destination (ash or elm).", "Secret to that side and the referee.",
                         "First Alarm.", "Only if destination is not burnt. “Nothing is left.”",
                         "Pay 2 from coins of side.", "Mark destination as burnt.",
                         "For each town where town is burnt: add the answer to bid (most: 3) to coins of side.",
                         "Do this 2 times: carry out rest.", "Tell West “‹destination› burns”",
                         "When before each raid.", "Answer 0–9, provided that answer is at most most.",
                         "Seen by a viewer only if viewer is side.")

    def test_truths_are_denied_as_a_person_would(self):
        for name, words in {"night": "not night", "dug_in": "not dug in", "in_supply": "not in supply",
                            "guns_are_ready": "guns are not ready", "help_has_arrived": "help has not arrived",
                            "side_has_guns": "side has guns is false", "leader_fell": "leader fell is false"}.items():
            self.assert_says(f"def f({name}: bool) = if not {name} then 1 else if {name} then 2 else 3",
                             f"- If {words}: 1.", f"if {name.replace('_', ' ')}: 2.")

    def test_times_links_and_searches(self):
        self.assert_says("""
            turns 1..9
            phases { move, end_phase }
            map M { zones a "Ash", b "Birch"; a <-> b; a <-> b as ferry }
            state cut[M.Link]: bool = no
            def early = phase == move and turn <= 3
            def late = phase != end_phase or phase in { setup, move }
            def both = cut[a_b] and cut[ferry]
            def pair = any(x in M: any(y in M: x < y))""",
                         "it is the move phase and it is turn 3 or earlier",
                         "it is not the end phase or it is the setup or move phase",
                         "Ash–Birch is cut and ferry is cut.",
                         "there is some x and y where x comes before y")

    def test_names_take_their_capitals_from_the_author(self):
        self.assert_says("""
            ## Play with the CSS Hunley and her Crew
            ruling "A lost crew stays lost."
            option css_hunley_crew: bool = yes
            ## Final Assault Table
            def vp_per_km = if css_hunley_crew then 1 else 0
            def final_assault = vp_per_km""", "If CSS Hunley crew is on", "- VP per km.", "### Final assault")

    def test_added_modifiers_join_the_earlier_ones_unless_that_would_mislead(self):
        for cap, line, joined in (("", "+base", True), ("clamp 0..1", "+base", False), ("", "+base when b", False),
                                  ("", "+base; -base", False)):
            self.write("old.rules", f'pack old\nmodifiers m(b: bool) {cap} {{ +2 when b "Old" }}')
            text = self.markdown(f'use old\nreplace modifiers m(b: bool) {{ {line}; -1 "New" }}')
            self.assertEqual(tables_of(text)[0] == [["Modifier", "For"], ["+2", "Old"], ["−1", "New"]], joined, line)
            self.assertEqual("The earlier rule" in text, not joined)


class Chances(SheetCase):
    def test_a_modified_roll_is_charted_for_each_modifier(self):
        text = self.markdown('action a(n: -1..1) { roll 1d6 - n { <=2: say "low"; else: say "high" } }')
        self.assertIn("(1/3 · 33.33%)", text)
        self.assertIn([["Modifier", "−1", "+0", "+1"], ["<=2", "50%", "33%", "17%"], ["other", "50%", "67%", "83%"]],
                      tables_of(text))

    def test_a_modifier_turns_odd_to_even(self):
        text = self.markdown("def f(n: 0..1) = match 1d3 + n { odd: 1; even: 2 }")
        self.assertIn([["Modifier", "+0", "+1"], ["odd", "67%", "33%"], ["even", "33%", "67%"]], tables_of(text))

    def test_a_kept_roll_counts_only_what_earlier_tests_leave(self):
        self.assert_says('action a { let n = 2d6; if n >= 10 { say "a" } else if 7 <= n { say "b" } }',
                         "n is at least 10 (16.67%)", "7 is at most n (41.67%)")

    def test_and_has_no_chances_where_that_cannot_be_told(self):
        for rule in ('if d == 1 or d == 6 { say "a" } else if d <= 3 { say "b" }',
                     'roll d + 1d6 { 2-6: if d <= 3 { say "b" }; 7+: {} }',
                     'let e = d + 1; if e > 3 { if d <= 3 { say "b" } }'):
            self.assert_says(f"action a {{ let d = 1d6; {rule} }}", "d is at most 3: ")

    def test_the_chance_of_a_whole_test_is_told_from_that_of_its_last_part(self):
        self.assert_says('action a { if 1d6 > 3 or 1d6 > 3 { say "a" } }', "(50.00%) (75.00% in all)")

    def test_one_roll_used_twice_is_not_taken_for_two(self):
        text = self.assert_says('action a { let n = 1d6; if n + n == 3 { say "a" } }', "If n + n is 3: ")
        self.assertNotIn("%", text)

    def test_a_denied_test_has_the_other_chance(self):
        self.assert_says('action a { if not (1d6 == 1) { say "a" } }', "1d6 is not 1 (83.33%)")

    def test_rolls_that_need_the_odds(self):
        text = self.assert_says('''
            def wins -> bool { var n: 1..6 = 1d6; while n == 6 { n = 1d6 }; return n < 3 }
            action a { if wins { say "a" }; if 1d6 > 1d6 { say "b" } }''', "If wins (40.00%)", "1d6 (41.67%)")
        self.assertIn(["yes", "40.00%", "2/5"], tables_of(text)[0])

    def test_a_shift_of_the_roll_is_a_modifier(self):
        table = "table t(die: 1..6) -> 0..1 {\n| Die | Hit |\n| 1-4 | 0 |\n| 5-6 | 1 |\n}\n"
        self.assert_says(table + "def f = t(1d6 shifted 1)", "Chances on 1d6, unmodified")
        self.assertNotIn("unmodified", self.markdown(table + "def f = t(1d6)"))

    def test_dice_across_the_top_and_lists(self):
        tables = tables_of(self.markdown('''
            table across(guns: 1..2; die: 1..6 clamp) -> 0..2 {
              | Guns | 1-4 | 5-6 |
              | 1    | 0   | 1   |
              | 2    | 1   | 2   |
            }
            table list(roll: 2d6) -> 0..1 {
              | Roll | Rain |
              | odd  | 1    |
              | even | 0    |
            }
            def fire(guns: 1..2) = across(guns, 1d6 + 1)''', "--only", "charts"))
        self.assertEqual(tables[1], [["Guns", "0", "1", "2", "Average"], ["1", "50%", "50%", "–", "0.5"],
                                     ["2", "–", "50%", "50%", "1.5"]])
        self.assertEqual(tables[2],
                         [["Roll", "Rain", "Chances on 2d6"], ["odd", "1", "50.00%"], ["even", "0", "50.00%"]])

    def test_bars_share_a_scale_and_a_certainty_has_none(self):
        rules = "pack a\nquestion q { report half: 1d2; report sure: 11/2; report 1d2 + 1d2 + 1d2 - max(1d2, 1d2) }"
        self.assertEqual([a["style"] for _, a, _ in self.page(rules) if a.get("class") == "bar"][:2], ["--n:50"] * 2)
        self.assert_says(rules, "Sure: always 5½.", "1d2 + 1d2 + 1d2 − (the greater of 1d2 and 1d2):\n\n| Result ")

    def test_a_long_distribution_is_drawn(self):
        page = self.page("pack a\nquestion q { report 10d6 }")
        self.assertGreater(sum(tag == "rect" for tag, _, _ in page), 30)

    def test_what_is_left_out_is_said_in_both_places(self):
        self.write("a.rules", 'pack a\nchoice c -> bool "?"\nquestion q { report c }\n'
                              "question wide(a: 1..100, b: 1..100) { report a > b }")
        result = self.call("sheet", "a.rules")
        self.assertEqual(result.out.count("The odds are left out"), 2)
        self.assertRegex(result.err, r"a.rules:3:.* warning: .*'q'.*policy")
        self.assertIn("'wide': there are too many to print", result.err)


class Maps(SheetCase):
    def test_links_side_by_side_have_their_own_prices(self):
        text = self.markdown(BORDER)
        self.assertIn([["By \\ carts", "1", "2", "3", "4"], ["lane", "½", "1", "1½", "2"],
                       ["river", "1", "1", "closed", "closed"]], tables_of(text))
        for line in ('z0["The Keep"]', 'z0 ---|"lane: ½–2"| z1', 'z0 ---|"river: 1 or ×"| z1', "z1 -->|"):
            self.assertIn(line, text)

    def test_prices_follow_direction_and_starting_state(self):
        text = self.markdown("map M { zones a, b, c; a <-> b; b <-> c length 2 }\noption climb: 1..9 = 1\n"
                             "cost walk over M = link.length * (if to > from then climb else 1)", "--set", "climb=3")
        self.assertIn([["Link", "By", "Cost"], ["a – b", "plain", "3 / 1"], ["b – c", "plain, length 2", "6 / 2"]],
                      tables_of(text))

    def test_a_pack_that_cannot_be_set_up_still_has_its_map(self):
        self.write("a.rules", 'pack a\nrequire no else "x"\nmap M { zones a, b; a <-> b }\ncost walk over M = 1')
        result = self.call("sheet", "a.rules")
        self.assertIn("<svg", result.out)
        self.assertIn("can't be set up", result.err)

    @staticmethod
    def grid(side):
        zones = range(side * side)
        links = [(a, b) for a in zones for b in (a + 1, a + side) if b in zones and (b - a == side or b % side)]
        return ("pack a\nmap M {\n" + "".join(f"zones z{zone}\n" for zone in zones) +
                "".join(f"z{a} <-> z{b} by road\n" for a, b in links) + "}\ncost c over M = link.length + 1\n")

    def test_a_grid_is_drawn_as_a_grid(self):
        page = self.page(self.grid(9))
        boxes = [(float(a["x"]), float(a["y"])) for _, a, _ in page if a.get("class") == "zone"]
        self.assertEqual(len(boxes), 81)
        turns = set()
        for corner in (zone for zone in range(72) if zone % 9 < 8):
            (x, y), (right_x, right_y), (down_x, down_y) = boxes[corner], boxes[corner + 1], boxes[corner + 9]
            turns.add((right_x - x) * (down_y - y) > (right_y - y) * (down_x - x))
        self.assertEqual(len(turns), 1, "some square is folded over")
        self.assertEqual([text for _, a, text in page if a.get("class") == "figure"], ["2"] * 144)

    def test_ten_thousand_zones_are_an_outline(self):
        self.write("a.rules", self.grid(100))
        page = self.call("sheet", "a.rules").out
        self.assertIn("With 10000 zones and 19800 links", page)
        self.assertLess(len(page), 1_000_000)
        self.assertGreater(len(set(re.findall(r"M(\d+ \d+)h0", page))), 9900)


class Calls(SheetCase):
    def setUp(self):
        super().setUp()
        self.write("a.rules", BORDER)

    def test_the_ending_chooses_the_format(self):
        for name, start in (("x.html", "<!DOCTYPE html>"), ("x.HTM", "<!DOCTYPE html>"), ("x.md", "# Border War")):
            self.assertEqual(self.call("sheet", "a.rules", "-o", name), (0, "", ""))
            self.assertTrue((self.folder / name).read_text("utf-8").startswith(start))

    def test_one_table_or_some_sections(self):
        self.assertEqual(re.findall(r"^##+ .*", self.markdown(BORDER, "--table", "ASSAULT"), re.MULTILINE),
                         ["## Charts", "### Assault results (10.2)"])
        page = self.page(BORDER, "--only", "Maps, triggers")
        self.assertEqual([text for tag, _, text in page if tag == "h2"], ["Maps", "Triggers"])
        self.assertLessEqual({a["href"][1:] for tag, a, _ in page if tag == "a"}, {a.get("id") for _, a, _ in page})

    def test_a_table_goes_to_a_spreadsheet_and_back(self):
        self.call("sheet", RULESETS[2], "--table", "firearms", "-o", "firearms.csv")
        self.write("back.rules", self.call("import", "firearms.csv", "--name", "firearms").out)
        before, after = (tables_of(self.call("sheet", path, "--table", "firearms", "--format", "markdown").out)[0]
                         for path in (RULESETS[2], "back.rules"))
        self.assertEqual(before[1:], after[1:])
        self.assertEqual(len(before), 13)

    def test_wrong_calls_write_nothing(self):
        for arguments, message in ((["-o", "x.pdf"], "print it from a browser"), (["-o", "x"], "end it in .html"),
                                   (["-o", "x.csv"], "--table NAME"), (["--only", "chart"], "no section 'chart'"),
                                   (["--table", "zeal", "-o", "x.csv"], "this pack has assault"),
                                   (["--table", "assault", "--only", "maps"], "not both"),
                                   (["-o", "a.rules", "--format", "html"], "holds the rules"),
                                   (["-o", "nowhere/x.html"], "can't write"), (["a.rules"], "name one file")):
            self.assertIn(message, self.call("sheet", "a.rules", *arguments, status=2).err)
        self.write("a.rules", "pack a\ndef f = g")
        self.call("sheet", "a.rules", "-o", "x.html", status=1)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["a.rules"])

    def test_a_long_label_is_not_repeated_whole(self):
        uses = "".join(f"def f{number} = big\n" for number in range(1000))
        self.assertLess(len(self.markdown(f'enum E {{ big "{"x" * 1_000_000}" }}\n{uses}')), 400_000)
