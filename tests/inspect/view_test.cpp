// Live runs without a window, and the window itself under Xvfb with real key events.
#include "raster/support/limits.hpp"
#include "reference/backends.hpp"
#include "reference/view/controls.hpp"
#include "reference/view/recording.hpp"
#include "reference/view/screen.hpp"
#include "tests/cli/command.hpp"

namespace ingot::view {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Controls, ShowEachTapEvenBetweenTwoFrames) {
  Controls controls;
  for (const bool is_down : {true, false, true, false}) controls.set_key("Mouse 1", is_down);
  controls.set_key("W", true);
  controls.set_key("Up", true);
  controls.set_key("W", false);
  EXPECT_THAT(controls.next_keys(), ElementsAre("key.attack", "key.forward"));
  EXPECT_THAT(controls.next_keys(), ElementsAre("key.forward"));
  controls.set_key("Up", false);
  EXPECT_THAT(controls.next_keys(), ElementsAre("key.attack"));
  EXPECT_THAT(controls.next_keys(), IsEmpty());
}

TEST(Controls, FlyWhereTheCameraFaces) {
  Controls controls;
  EXPECT_FALSE(controls.steer({}, {}, 1));
  controls.turn(600, -6000);
  // Facing west, the right hand is to the north.
  const SceneCamera camera = controls.steer({}, {"key.forward", "key.right"}, 0.5).value();
  EXPECT_THAT((std::array{camera.yaw, camera.pitch, camera.position.x, camera.position.z}),
              ElementsAre(90, -90, -4, -4));
}

TEST(Lens, KeepsTheTexelUnderTheCursorAsItZooms) {
  Lens lens;
  lens.fit({64, 36}, Screen::window_for({64, 36}));
  const auto texel_at = [&](Point pixel) {
    const Point texel = lens.texel_at(pixel).value_or(Point{-1, -1});
    return std::array{texel.x, texel.y};
  };
  EXPECT_THAT(texel_at({0, 359}), ElementsAre(0, 0));
  EXPECT_THAT(texel_at({0, 360}), ElementsAre(-1, -1));
  EXPECT_THAT(texel_at({105, 25}), ElementsAre(10, 33));
  lens.zoom(3, {105, 25});
  EXPECT_THAT(texel_at({105, 25}), ElementsAre(10, 33));
  EXPECT_THAT(texel_at({185, 105}), ElementsAre(11, 32));
}

class Live : public Command {
 public:
  LiveRun start(const std::filesystem::path& source, const ScenarioOverrides& overrides = {},
                bool replays = false, std::optional<int> fps = {}) {
    return LiveRun({folder / source, overrides, replays, fps}, *backend, "main");
  }
  /// Of the lower left pixel.
  static std::uint32_t shown(const LiveRun& run) { return word_at(run.image(), 0, 0); }

  ScopedLimit loop_limit{Limit::Loop, 99};
  std::unique_ptr<Backend> backend = make_backend({});
};

TEST_F(Live, KeepsTheLastGoodShadersAndTheirState) {
  write_scenario("s.json");
  LiveRun run = start("out/s.json");
  Recording recording(folder / "out/game.json", run);
  run.advance({});
  write_counter_pack(folder, "pack", "fragColor.b = oops;");
  run.read_files();
  EXPECT_THAT(run.error().value().what(), HasSubstr("count.fsh:9"));
  run.advance({});
  EXPECT_EQ(shown(run), rgba(3, 0, 0, 255));

  write_counter_pack(folder, "pack", "fragColor.b = 1.0;");
  run.read_files();
  EXPECT_FALSE(run.error());
  EXPECT_EQ(shown(run), rgba(3, 0, 255, 255));
  run.show("unused@test:count");
  EXPECT_EQ(shown(run), rgba(0, 0, 255, 255));
  run.show("main");
  run.advance({.resets_targets = true});
  EXPECT_EQ(shown(run), rgba(1, 1, 255, 255));

  recording.save(run, *backend);
  EXPECT_THAT(shell("ingot test out/game.json"), exits(0));
}

TEST_F(Live, WaitsAtAFrameThatFailsUntilItIsMended) {
  write_counter_pack(folder, "pack", hang_in_third_frame);
  write_scenario("s.json");
  LiveRun run = start("out/s.json");
  for (int i = 0; i < 5; ++i) run.advance({});
  EXPECT_TRUE(run.is_stuck());
  EXPECT_EQ(run.frame(), 2);
  write_counter_pack(folder, "pack");
  run.read_files();
  EXPECT_EQ(shown(run), rgba(3, 0, 0, 255));
}

TEST_F(Live, RecordsOptionsKeysAndCamerasSoThatTheyReplay) {
  std::filesystem::create_directory_symlink(source_folder() / "data", folder / "data");
  folder.write("voxels.json",
               R"({"size": [32, 18], "voxel": {"size": 64, "settings": {"shadow_quality": 0}}})");
  for (const char* source : {"data/scenarios/keydisplay.json", "voxels.json", "pack"}) {
    LiveRun run = start(source, {.size = ScreenSize{96, 104}, .frames = 3}, true, 7);
    const std::string file =
        fmt::format("out/{}.json", std::filesystem::path(source).stem().string());
    Recording recording(folder / file, run);
    Controls controls;
    controls.set_key("D", true);
    for (int frame = 1; frame < 6; ++frame) {
      controls.turn(77, -13);
      const HeldKeys keys = controls.next_keys();
      run.advance({keys, controls.steer(run.player().camera(), keys, 0.1)});
      if (frame == 1) recording.add_golden(run);
    }
    recording.save(run, *backend);
    EXPECT_THAT(shell("ingot test " + file), exits(0));
    EXPECT_THROW(Recording(folder / file, run), InputError);
  }
  // The scenario clicks in frames 1 and 2, and from frame 3 on the player holds D.
  EXPECT_THAT(shell("ingot inspect out/keydisplay.json --field held_keys --history --json | grep "
                    "'\"to\"' | tr -dc '0-9 '")
                  .out,
              testing::MatchesRegex(" *1 +2 +32"));
}

TEST_F(Command, ViewSaysThatThereIsNoDisplay) {
  EXPECT_THAT(shell("unset DISPLAY WAYLAND_DISPLAY XDG_RUNTIME_DIR SDL_VIDEODRIVER; ingot view "
                    "pack --size 4x3 --frames 1"),
              AllOf(exits(3), says("there is no display"), says("--animate")));
}

/// For a script that plays in the window, on a display of its own.
constexpr std::string_view window_script = R"(
Xvfb -displayfd 3 -noreset -nolisten tcp -screen 0 800x600x24 3>display 2>/dev/null & server=$!
trap 'kill $server $viewer 2>/dev/null' EXIT
until_true() { tries=0; until "$@"; do [ $((tries += 1)) -lt 600 ] || { echo "never: $*" >&2; exit 9; }; sleep 0.05; done; }
titled() { kill -0 $viewer || exit 8; xdotool search --name "^ingot view.*$1" >window; }
await() { until_true titled "$1"; }
view() { "$INGOT_COMMAND" view "$@" & viewer=$!; await; xdotool windowfocus --sync $(cat window); }
step() { for frame; do xdotool key F7; await "frame $frame,"; done; }
close() { xdotool key Escape; wait $viewer; }
until_true test -s display
export DISPLAY=:$(cat display) SDL_VIDEODRIVER=x11
)";

class Windowed : public Command {
 public:
  void SetUp() override {
    if (shell("command -v Xvfb && command -v xdotool").status != 0)
      GTEST_SKIP() << "needs Xvfb and xdotool";
  }
  Outcome play(const std::string& script) { return shell(std::string(window_script) + script); }
};

TEST_F(Windowed, PlaysTheRaycasterAndRecordsAGameThatPassesItsTest) {
  std::filesystem::create_directory_symlink(source_folder() / "data", folder / "data");
  // Two seconds of walking lead from x = 3.5 to the door, which is locked.
  ASSERT_THAT(
      play(
          R"(view data/scenarios/raycaster.json --size 256x144 --fps 4 --paused --record out/game.json
      xdotool keydown w; step 1 2 3 4 5 6 7 8; xdotool keyup w key space; step 9 10
      xdotool keydown Left key F6; await 'json$'; sleep 0.3; xdotool keyup Left; close)"),
      exits(0));
  EXPECT_THAT(shell("ingot test out/game.json --shaders glsl"), exits(0));
  EXPECT_THAT(outputs(), testing::Contains(testing::StartsWith("game.memory.")));
  const Outcome door =
      shell("ingot inspect out/game.json --frame 10 --field message --field player_x");
  EXPECT_THAT(door, AllOf(prints("1 (locked)"), testing::AnyOf(prints(" 9.5"), prints(" 9.49"))));
  EXPECT_THAT(shell("ingot inspect out/game.json --field heading --from 11"),
              prints("update_player"));
}

TEST_F(Windowed, ShowsValuesAndReloadsOnEachEdit) {
  write_scenario("s.json");
  EXPECT_THAT(play(R"(shader=pack/assets/test/shaders/post/count.fsh
      view out/s.json --paused
      xdotool mousemove --window $(cat window) 320 10 key F7
      await 'frame 1, paused, main 4x3 - .2, 2.: .2, 0, 0, 255'
      sed -i 's/tick, 0/tick, oops/' $shader; await ' - error'
      xdotool key F7; await 'error - frame 2.*3, 0, 0, 255'
      sed -i 's/oops/7/' $shader; await 's.json - frame 2.*3, 0, 7, 255'
      xdotool key F10 F10; await 'as int24.*196615'
      xdotool key F9 Prior; await 'unused 4x3.*0, 0, 255, 255'
      close)"),
              AllOf(exits(0), says("count.fsh:8"), prints("frame 2, main (2, 2)")));
}

}  // namespace
}  // namespace ingot::view
