// A scenario, from its JSON to the state of its frames; and for some, to their pixels.
#include "glsl/jit/jit.hpp"
#include "passes/executor.hpp"
#include "passes/pack/json.hpp"
#include "passes/scenario/player.hpp"
#include "passes/scenario/timeline.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ingot::fuzz {
namespace {

/// Holds all the files that an input can name.
struct ScenarioFolder : TemporaryFolder {
  ScenarioFolder() {
    for (const char* pack : {"keydisplay", "raycaster", "scenarios/lake"}) {
      const std::filesystem::path original = in_checkout("data") / pack;
      std::filesystem::copy(original, path() / original.filename(),
                            std::filesystem::copy_options::recursive);
    }
    write("sky.png", read_file(in_checkout("data/base/assets/minecraft/textures/block/sand.png")));
  }
};

/// A scenario may name any file of the machine, but a fuzzer has no business with those.
void require_paths_in_folder(const Json& root) {
  std::vector<Json> paths = root.items_at("packs");
  for (const char* key : {"background", "load_state"}) {
    if (const std::optional<Json> path = root.find(key)) paths.push_back(*path);
  }
  for (const Json& path : paths) {
    const std::string text = path.as_string();
    if (text.starts_with('/') || text.find("..") != std::string::npos) {
      throw path.error("leads out of the fuzzer's folder");
    }
  }
}

void draw_if_small(const Frame& frame) {
  constexpr std::int64_t most_texels = 20'000;
  validate(frame);
  for (const auto& target : frame.targets) {
    if (std::int64_t{target.width} * target.height > most_texels) return;
  }
  const auto make_program = [](const Shaders& shaders) {
    return shaders.native ? shaders.native->simd : compile_glsl_with(*shaders.glsl, {});
  };
  make_executor({.rasterize = draw, .make_program = make_program, .threads = 1})->run(frame);
}

void run_scenarios(const Parts& parts, std::uint64_t dice) {
  static ScenarioFolder folder;
  require_paths_in_folder(parse_json(parts[0], "trial.json"));
  Scenario scenario = load_scenario(folder.write("trial.json", parts[0]));
  const int some_frame = static_cast<int>(dice / 1024 % scenario.frames);
  {
    Timeline timeline(scenario);
    for (const int frame : {some_frame, scenario.frames - 1, 0}) timeline.at(frame);
  }

  // Opening the packs takes a hundred times as long as all that, and making a world longer still.
  const bool makes_world = dice % 1024 == 0;
  if (dice % 32 != 0 || (scenario.voxel && (!makes_world || scenario.voxel->world.size > 64)))
    return;
  scenario.scene.world = scenario.scene.world && makes_world;
  scenario.size = ScreenSize{16, 9};
  const Player player(std::move(scenario));
  validate(player.frame(0));
  draw_if_small(player.frame(some_frame));
}

std::vector<Parts> scenarios_examples() {
  std::vector<Parts> examples;
  for (const std::filesystem::path& file : files_under("data/scenarios")) {
    if (file.extension() != ".json" || file.parent_path().filename() != "scenarios") continue;
    std::string text = read_file(file);
    for (std::size_t up = 0; (up = text.find("../")) != std::string::npos;) text.erase(up, 3);
    examples.push_back({text});
  }
  return examples;
}

}  // namespace

Target scenarios_target() { return {"scenarios", 1, run_scenarios, scenarios_examples}; }

}  // namespace ingot::fuzz
