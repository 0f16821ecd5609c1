"""Names that C keeps for itself, or that come out alike in C, still give a header that compiles."""

import re
import subprocess

from harness import Case, c_compiler

HEADERS = "".join(f"#include <{name}.h>\n" for name in """
    assert ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdarg stdbool stddef stdio stdlib
    string time wchar wctype dirent fcntl netdb pthread sched strings termios unistd netinet/in sys/socket sys/stat
    sys/time sys/types sys/wait""".split()) + "#ifndef __cplusplus\n#include <complex.h>\n#endif\n"
KEYWORDS = """
    alignas alignof asm auto bool break case catch char char8_t char16_t class concept const const_cast consteval
    constexpr constinit continue co_await co_return co_yield decltype default delete double dynamic_cast enum explicit
    export extern float friend goto inline int long mutable namespace new noexcept nullptr operator private protected
    public register reinterpret_cast requires restrict short signed sizeof static static_assert static_cast struct
    switch template this thread_local throw try typedef typeid typename typeof union unsigned using virtual void
    volatile wchar_t _Bool _Atomic __attribute__ __func__ NULL EOF""".split()
OWN = """game viewer value result status arguments way band row column attack defence memory int32_t hr_call
    p_pack""".split()
RESERVED_IN_RULES = {"and", "or", "not", "true", "false"}
LANGUAGES = (["-xc", "-std=c99"], ["-xc", "-std=c11"], ["-xc", "-std=gnu11", "-D_GNU_SOURCE"], ["-xc++", "-std=c++11"],
             ["-xc++", "-std=gnu++20"])


class Names(Case):
    def compiler(self, source, *flags):
        done = subprocess.run([*c_compiler(), "-iquote", "out", *flags, "-"], input=source, cwd=self.folder,
                              capture_output=True, text=True, check=False)
        if "-xc++" in flags and "cc1plus" in done.stderr and "exec" in done.stderr:
            self.skipTest("needs a C++ compiler")
        self.assertEqual(done.returncode, 0, done.stderr[:3000])
        return done.stdout

    def assert_compiles(self, text, name="p", use=""):
        self.write("p.rules", f"pack {name}\n{text}\n")
        result = self.call("build", "p.rules", "-o", "out", "--with-runtime")
        self.compiler(f'{HEADERS}#include "{name}.c"\n', "-fsyntax-only", "-xc", "-std=c99")
        for language in LANGUAGES:
            with self.subTest(language):
                self.compiler(f'{HEADERS}#include "{name}.h"\n{use}\n', "-fsyntax-only", *language)
        return result

    def test_every_keyword_and_macro_in_every_place(self):
        macros = re.findall(r"^#define ([a-z]\w*)", self.compiler(HEADERS, "-dM", "-E", *LANGUAGES[2]), re.MULTILINE)
        self.assertIn("errno", macros)
        words = sorted({word.lower() for word in (*KEYWORDS, *OWN, *macros)} - RESERVED_IN_RULES)
        self.assert_compiles(f"enum Word {{ {', '.join(words)} }}\nmap M {{ zones a, b; a <-> b }}\n" + "".join(
            f"table {word}({word}: 1..2; odds: ratio) -> ({word}: 0..1, {word}_: 0..1) cells \"{{{word}}}/{{{word}_}}\""
            f" {{\n|n|1:1|\n|1-2|0/1|\n}}\naction {word}({word}: bool, {word}_: bool)\n" for word in words) + "".join(
            f"state s_{word}[{word}: 1..2]: bool = no\ncost c_{word}({word}: bool) over M = 1\n" for word in OWN))

    def test_a_pack_with_the_name_of_a_keyword_or_a_macro(self):
        for name, text in (("class", ""), ("NULL", ""), ("_", ""), ("兵", ""), ("int", "enum least8 { max }"),
                           ("sig", "enum atomic { min }"), ("hr_event", "enum needs { die }\nenum kind { a }"),
                           ("hr_op", "enum jump { unless }"), ("hr_rule", "state s: { a, b } = a")):
            with self.subTest(name):
                self.assert_compiles(text + "\naction go(n: 0..1 by 1/2)", name)

    def test_a_pack_with_the_name_of_a_system_header_is_warned_of(self):
        self.assertRegex(self.assert_compiles("", "signal").err, r"warning: .*<signal.h>.*\[collision\]")

    def test_names_that_come_out_alike_are_numbered(self):
        result = self.assert_compiles(
            "enum Fire { none, arc_left }\nenum Fire_arc { left, left_1 }\nenum Game { size }\n"
            "enum Count { of_game }\naction é(é: bool, u00e9: bool)\naction u00e9\n"
            "state mood_glad: { a } = a\nenum Mood { calm }\nstate mood: { glad, sad } = sad\n"
            "state half: 0..1 by 1/2 = 0\nenum State { half_scale }",
            use="typedef char each_has_its_own_value[P_FIRE_ARC_LEFT_2 == 1 && P_FIRE_ARC_LEFT_3 == 0 &&"
            " P_FIRE_ARC_LEFT_1 == 1 && P_GAME_SIZE_1 == 0 && P_GAME_SIZE > 0 ? 1 : -1];\n"
            # A host that was written for one of them must not get the other.
            "extern int P_FIRE_ARC_LEFT, p_do_u00e9;")
        self.assertRegex(result.err, r"p.rules:2:19: warning: .*'arc_left'.* P_FIRE_ARC_LEFT_2 .*\[collision\]")

    def test_the_names_of_the_runtime_are_refused(self):
        for name in "hr", "HouseRule", "stdint":
            self.write("p.rules", f"pack {name}")
            self.assertIn("[collision]", self.call("build", "p.rules", "-o", "out", status=1).err)
        self.assertFalse((self.folder / "out").exists())
