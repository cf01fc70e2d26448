// The command meets a kill, a full disk or a rival at each step of writing its files in turn.
#include <algorithm>
#include <climits>
#include <functional>
#include <map>

#include "tests/cli/command.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;

/// The bytes of each file under a folder.
using FolderContents = std::map<fs::path, std::string>;

constexpr int killed_status = 128 + 9;

bool is_temporary(const fs::path& file) {
  return file.filename().string().starts_with(".ingot-staged-");
}

class Interrupted : public Command {
 public:
  // LD_PRELOAD cannot take a path with a space.
  Interrupted() { fs::create_symlink(INGOT_FAULTS_LIBRARY, folder / "faults.so"); }

  /// With a cache of its own, which is warm once the command has run.
  Outcome run(const std::string& arguments, const std::string& variables = "") {
    return shell(
        fmt::format(R"(INGOT_CACHE_DIR=cache {} "$INGOT_COMMAND" {})", variables, arguments));
  }

  /// Calls `examine` after the fault has struck at each step, until there is none left.
  void strike_at_each_step(const std::string& arguments, const std::string& fault,
                           const std::function<void()>& prepare,
                           const std::function<void(const Outcome&)>& examine, int last_step) {
    for (int step = 1; step <= last_step && !HasFailure(); ++step) {
      SCOPED_TRACE(fmt::format("{}: '{}' at step {}", arguments, fault, step));
      prepare();
      const Outcome outcome =
          run(arguments, fmt::format(R"(LD_PRELOAD=./faults.so INGOT_FAULT='{}' )"
                                     R"(ASAN_OPTIONS="$ASAN_OPTIONS:verify_asan_link_order=0" )"
                                     "INGOT_FAULT_STEP={}",
                                     fault, step));
      if (outcome.err.find("[struck]") == std::string::npos) {
        EXPECT_THAT(outcome, exits(0));
        EXPECT_GT(step, 5) << "a file takes five steps at least";
        return;
      }
      examine(outcome);
    }
  }

  [[nodiscard]] FolderContents contents(const fs::path& name = "out") const {
    FolderContents files;
    for (const auto& entry : fs::recursive_directory_iterator(folder / name)) {
      if (entry.is_directory()) continue;
      files[entry.path().lexically_relative(folder.path())] = read_file(entry);
    }
    return files;
  }

  void restore(const FolderContents& files) {
    fs::remove_all(folder / "out");
    fs::create_directory(folder / "out");
    for (const auto& [name, bytes] : files) folder.write(name, bytes);
  }

  void expect_each_file_from(const FolderContents& before, const FolderContents& after) const {
    const FolderContents now = contents();
    for (const auto& file : now) {
      EXPECT_TRUE(is_temporary(file.first) || std::ranges::count(before, file) > 0 ||
                  std::ranges::count(after, file) > 0)
          << file.first << " is neither old nor new";
    }
    for (const auto& [name, bytes] : before) {
      EXPECT_TRUE(now.contains(name) || !after.contains(name)) << name << " is lost";
    }
  }

  /// The command changes files in "out".
  void expect_to_survive(const std::string& arguments, const std::string& fault) {
    const FolderContents before = contents();
    ASSERT_THAT(run(arguments), exits(0));
    const FolderContents after = contents();
    ASSERT_TRUE(after != before);
    const auto examine = [&](const Outcome& outcome) {
      expect_each_file_from(before, after);
      if (fault == "kill") {
        EXPECT_THAT(outcome, exits(killed_status));
      } else if (fault == "full" && outcome.status != 0) {
        EXPECT_THAT(outcome, AllOf(exits(2), says("out/"), says("No space"), says("make room")));
        EXPECT_TRUE(
            std::ranges::none_of(contents(), is_temporary, &FolderContents::value_type::first));
      } else {
        EXPECT_THAT(outcome, exits(0));
      }
      if (contents() != after) {
        EXPECT_NE(outcome.status, 0) << "it claimed to have finished";
        EXPECT_THAT(run(arguments), exits(0));
      }
      EXPECT_TRUE(contents() == after) << "a rerun must finish, and clean up";
    };
    strike_at_each_step(arguments, fault, [&] { restore(before); }, examine, INT_MAX);
    restore(before);
  }

  void expect_to_survive_kill_and_full_disk(const std::string& arguments) {
    expect_to_survive(arguments, "kill");
    expect_to_survive(arguments, "full");
  }

  /// An update will replace one golden, and add a state.
  void outdate_goldens() {
    write_scenario("s.json");
    ASSERT_THAT(run("test --update"), exits(0));
    write_scenario("s.json", R"("frames": 2, "states": [{"frame": 1}])");
    write_counter_pack(folder, "pack", "fragColor.b = 1.0;");
  }

  /// The golden shows that no pixel changes.
  void expect_cache_to_survive(int last_step) {
    write_scenario("s.json");
    ASSERT_THAT(run("test --update out"), exits(0));
    for (const std::string fault : {"kill", "full"}) {
      const auto examine = [&](const Outcome& outcome) {
        EXPECT_THAT(outcome, exits(fault == "kill" ? killed_status : 0));
        EXPECT_THAT(run("test out"), exits(0));
        for (const auto& [name, bytes] : contents("cache"))
          EXPECT_FALSE(is_temporary(name)) << name;
      };
      const auto empty_cache = [&] { fs::remove_all(folder / "cache"); };
      strike_at_each_step("test out --threads 1", fault, empty_cache, examine, last_step);
    }
  }
};

TEST_F(Interrupted, KilledUpdateLeavesEachGoldenOldOrNew) {
  outdate_goldens();
  expect_to_survive("test --update out", "kill");
}

TEST_F(Interrupted, UpdateOnAFullDiskLeavesEachGoldenOldOrNew) {
  outdate_goldens();
  expect_to_survive("test --update out", "full");
}

TEST_F(Interrupted, TwoUpdatesAtOnceBothFinish) {
  outdate_goldens();
  expect_to_survive("test --update out", R"(LD_PRELOAD= "$INGOT_COMMAND" test --update out)");
}

TEST_F(Interrupted, UpdateWithNothingToDoStillCleansUp) {
  write_scenario("s.json");
  ASSERT_THAT(run("test --update"), exits(0));
  const FolderContents before = contents();
  write_counter_pack(folder, "pack", "fragColor.b = 1.0;");
  ASSERT_THAT(run("test out"), exits(1));
  const auto is_killed = [](const Outcome& outcome) { EXPECT_THAT(outcome, exits(killed_status)); };
  strike_at_each_step("test --update out", "kill", [] {}, is_killed, 3);
  write_counter_pack(folder, "pack");
  EXPECT_THAT(run("test out"), exits(0));
  EXPECT_EQ(contents().size(), before.size() + 1) << "a check changes nothing";
  EXPECT_THAT(run("test --update out"), exits(0));
  EXPECT_TRUE(contents() == before);
}

TEST_F(Interrupted, SavedStateIsOldOrNew) {
  const std::string render = "render pack --size 2x2 -o /dev/null --save-state out/s --frames ";
  ASSERT_THAT(run(render + "1"), exits(0));
  expect_to_survive_kill_and_full_disk(render + "2");
}

TEST_F(Interrupted, ShaderCacheSurvivesItsFirstEntry) { expect_cache_to_survive(6); }

TEST_F(Interrupted, DamagedShaderCacheChangesNoPixel) {
  write_scenario("s.json");
  ASSERT_THAT(run("test --update out"), exits(0));
  const FolderContents entries = contents("cache");
  ASSERT_GT(entries.size(), 2U);
  std::string neighbour = entries.rbegin()->second;
  const std::vector<std::function<void(std::string&)>> damages{
      [](std::string& bytes) { bytes.clear(); },
      [](std::string& bytes) { bytes.resize(bytes.size() / 2); },
      [](std::string& bytes) {
        if (!bytes.empty()) bytes[bytes.size() / 2] ^= 1;
      },
      [&](std::string& bytes) { bytes.swap(neighbour); }};
  for (const auto& damage : damages) {
    for (auto [name, bytes] : entries) {
      damage(bytes);
      folder.write(name, bytes);
    }
    EXPECT_THAT(run("test out"), exits(0));
  }
}

using SlowInterrupted = Interrupted;

TEST_F(SlowInterrupted, ShaderCacheSurvivesEveryEntry) { expect_cache_to_survive(INT_MAX); }

TEST_F(SlowInterrupted, RendersAreOldOrNew) {
  folder.write("out/f.png", "old");
  folder.write("out/f.0001.png", "old");
  for (const char* kind : {"", "--sequence", "--passes", "--animate"}) {
    expect_to_survive_kill_and_full_disk(
        fmt::format("render pack --size 2x2 --frames 2 -o out/f.png {}", kind));
  }
}

TEST_F(SlowInterrupted, ExportCanBeRepeated) {
  folder.write("s.json", R"({"packs": ["pack"], "world": false, "size": [4, 3]})");
  expect_to_survive_kill_and_full_disk("export s.json -o out/e");
  ASSERT_THAT(run("export s.json -o out/e"), exits(0));
  expect_to_survive("export s.json --effect invert -o out/e", "kill");
}

TEST_F(SlowInterrupted, ReportsAreOldOrNew) {
  write_scenario("s.json");
  ASSERT_THAT(run("test --update --report r.json"), exits(0));
  folder.write("out/r.xml", "old");
  expect_to_survive_kill_and_full_disk("merge r.json --report out/r.xml --report out/r.html");
}

TEST_F(SlowInterrupted, InitLeavesNoHalfScenario) {
  expect_to_survive_kill_and_full_disk("init pack -o out/s.json");
}

}  // namespace
}  // namespace ingot
