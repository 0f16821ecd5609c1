"""The example hosts for a terminal, the CMake package, and the build files that docs/embedding.md shows."""

import re

from harness import ROOT
from installed import STRICT, Installed

# The runner's orders: to the Gulf Stream, look out, to the Outer Roads. With seed 2 the Roads are patrolled.
TO_THE_ROADS = "2\n0\n4\n"


class PlainC(Installed):
    def setUp(self) -> None:
        super().setUp()
        self.shell("make", "-C", "c", f"CFLAGS=-std=c99 {STRICT}")

    def play(self, orders: str, *seed: str) -> str:
        return self.shell("c/build/blockade", "game", *seed, stdin=orders)

    def test_a_seed_gives_the_game_that_eval_gives(self) -> None:
        said = self.shell("houserule", "eval", "rules/blockade.rules", "--seed", "2", "-e",
                          "do sail(stream); do look_out; answer yes; do sail(roads)").splitlines()
        self.assertGreaterEqual(len(said), 4)
        self.assertEqual([line for line in self.play(TO_THE_ROADS + "1\n", "2").splitlines() if line in said], said)

    def test_patrols_are_hidden_until_the_runner_looks(self) -> None:
        before, after = self.play(TO_THE_ROADS, "2").split("search the horizon")
        self.assertNotRegex(before, "patrolled|rolls")
        self.assertIn("Outer Roads, 1 coal, patrolled, for home", after)

    def test_a_game_is_taken_up_at_its_question(self) -> None:
        whole = self.play(TO_THE_ROADS + "1\n", "2")
        (self.folder / "game").unlink(missing_ok=True)
        self.assertIn("overboard? (1 yes, 0 no)\nThe game is kept", self.play(TO_THE_ROADS, "2"))
        self.assertEqual(self.play("1\n", "99"), whole[whole.index("A cruiser"):])

    def test_real_dice_and_wrong_replies(self) -> None:
        self.play("2\n0\n", "2")
        told = self.play("eight\n50\n8\n4\n0\n7\n2\n")
        for line in ("Type one of the numbers.", "There is no such place.", "no passage to Home Port",
                     "Roll 1d6.\nRoll 1d6.\n[4.2] 1d6 rolls 2.", "The ship is taken."):
            self.assertIn(line, told)
        self.assertFalse((self.folder / "game").exists())

    def test_another_file_is_left_alone(self) -> None:
        self.write("game", "a letter")
        self.assertIn("not a saved game", self.shell("c/build/blockade", "game", fails=True))
        self.assertEqual((self.folder / "game").read_text("utf-8"), "a letter")


class WithCMake(Installed):
    def test_the_navigator_sails_the_best_course(self) -> None:
        self.cmake("cpp", "-DCMAKE_CXX_COMPILER=clang++")
        told = self.shell("cpp/build/navigator", "3")
        legs = re.findall(r"((?:  .*\n)+)You make (.*)\.", told)
        self.assertGreaterEqual(len(legs), 3)
        for weighed, course in legs:
            worth = {zone: float(bales) for zone, bales in re.findall(r"  (.*): (\S+) bales", weighed)}
            self.assertEqual(worth[course], max(worth.values()))
        self.assertRegex(told, r"(Bales landed: \d|ship is taken)\.\n$")

    def test_threads_share_nothing(self) -> None:
        self.cmake("threads", "-DCMAKE_C_COMPILER=clang", f"-DCMAKE_C_FLAGS={STRICT} -O1 -g -fsanitize=thread",
                   "-DHOUSERULE_RUNTIME_FROM_SOURCE=ON")
        self.assertIn("__tsan_write", self.shell("nm", "threads/build/libhouserule_runtime.a"))
        alone = self.shell("threads/build/tournament", "1")
        self.assertEqual(self.shell("threads/build/tournament", "7"), alone)
        # Both chances are 5/6, so a count of 6,000 has a standard deviation of 29.
        counts = re.findall(r"(\d+) of 6000", alone)
        self.assertEqual(len(counts), 2)
        for count in counts:
            self.assertAlmostEqual(int(count), 5000, delta=4 * 29)

    def project(self, call: str) -> None:
        self.write("p/CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(p C)\n"
                   f"find_package(houserule REQUIRED)\nfind_package(houserule REQUIRED)\n{call}\n"
                   "add_executable(sum sum.c)\ntarget_link_libraries(sum PRIVATE rules)\n")
        self.write("p/our rules.rules", "pack ours\nuse shared\noption bonus: 0..9 = 0\ndef extra = 0\n"
                   "def total = deep + extra + bonus\nenum Unit { foot }\n")
        self.write("p/club packs/shared.rules", "pack shared\nuse deepest\n")
        self.write("p/club packs/deepest.rules", "pack deepest\ndef deep = 100\n")
        self.write("p/more.rules", "pack more\nreplace def extra = 20\n")
        self.write("p/sum.c", '#include <stdio.h>\n#include "ours.h"\nint main(void) {\n'
                   "ours_memory memory; hr_game *game = ours_new(&memory); int32_t total = 0;\n"
                   'hr_start(game, 1); ours_def_total(game, &total); printf("%d %d", total, OURS_COUNT_OF_UNIT); }\n')

    def rebuilds_with(self, generator: str) -> None:
        self.project('houserule_add_pack(rules "our rules.rules" INCLUDE "club packs" WITH more.rules SET bonus=3)')
        self.cmake("p", "-G", generator)
        self.assertEqual(self.shell("p/build/sum"), "123 1")
        self.assertNotIn("Building", self.shell("cmake", "--build", "p/build"))
        for name, old, new, result in (("club packs/deepest.rules", "100", "500", "523 1"),
                                       ("more.rules", "20", "40\nextend enum Unit { horse }", "543 2")):
            self.change(f"p/{name}", old, new)
            self.shell("cmake", "--build", "p/build")
            self.assertEqual(self.shell("p/build/sum"), result)

        (self.folder / "p/club packs/deepest.rules").unlink()
        self.assertIn("shared.rules:2:5: error", self.shell("cmake", "--build", "p/build", fails=True))
        self.change("p/club packs/shared.rules", "use deepest", "def deep = 700")
        self.shell("cmake", "--build", "p/build")
        self.assertEqual(self.shell("p/build/sum"), "743 2")
        self.change("p/our rules.rules", "pack ours", "pack renamed")
        self.assertIn("ours.c", self.shell("cmake", "--build", "p/build", fails=True))

    def test_make_follows_every_pack(self) -> None:
        self.rebuilds_with("Unix Makefiles")

    def test_ninja_follows_every_pack(self) -> None:
        self.rebuilds_with("Ninja")

    def test_a_source_that_the_build_writes(self) -> None:
        self.project('add_custom_command(OUTPUT made.rules COMMAND cp "${CMAKE_SOURCE_DIR}/our rules.rules" made.rules '
                     'VERBATIM)\n'
                     'houserule_add_pack(rules "${CMAKE_BINARY_DIR}/made.rules" NAME ours INCLUDE "club packs")')
        self.cmake("p")
        self.assertEqual(self.shell("p/build/sum"), "100 1")

    def test_wrong_calls_are_explained(self) -> None:
        for call, reason in (("houserule_add_pack(rules nowhere.rules)", "can't read 'nowhere.rules'"),
                             ("houserule_add_pack(rules more.rules bonus=3)", "expected NAME, WITH"),
                             ("find_package(houserule 99 REQUIRED)", "requested version")):
            with self.subTest(call):
                self.project(call)
                self.assertIn(reason, " ".join(self.shell("cmake", "-S", "p", "-B", "p/build", fails=True).split()))

    def test_the_build_files_of_the_manual(self) -> None:
        page = (ROOT / "docs" / "embedding.md").read_text("utf-8")
        for name, text in re.findall(r"^```\w+ (\S+)\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
            self.write(f"manual/{name}", text)
        self.shell("make", "-C", "manual")
        self.cmake("manual")
        for host in ("manual/host", "manual/build/host"):
            self.assertIn("Red has 9 men.", self.shell(host))
