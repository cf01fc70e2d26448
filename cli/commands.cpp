#include "cli/commands.hpp"

#include <algorithm>
#include <iterator>

#include "cli/checks.hpp"
#include "cli/console.hpp"
#include "cli/json_reports.hpp"
#include "cli/source.hpp"
#include "cli/text_reports.hpp"
#include "passes/pack/text.hpp"
#include "passes/scenario/player.hpp"
#include "passes/scenario/profile.hpp"
#include "passes/scenario/starter.hpp"
#include "passes/voxel/renderers.hpp"
#include "passes/voxel/world/terrain.hpp"
#include "reference/export/export.hpp"
#include "reference/gl/gl_backend.hpp"
#include "reference/golden/golden.hpp"
#include "reference/golden/render_files.hpp"
#include "reference/golden/staged_files.hpp"
#include "reference/vulkan/vulkan_backend.hpp"

namespace ingot::cli {
namespace {

namespace fs = std::filesystem;

/// One to compile in, and an odd number for the median.
constexpr int least_default_profile_frames = 12;

void require_safe_outputs(const Arguments& arguments, const Scenario& scenario) {
  require_distinct(arguments.output, arguments.source, "the source");
  if (scenario.loaded_state) {
    require_distinct(arguments.output, scenario.loaded_state->file, "the saved state");
  }
  if (!arguments.saved_state) return;
  if (scenario.voxel) {
    throw InputError({"--save-state"}, "a voxel scenario has no persistent target to save")
        .with_hint("leave out --save-state");
  }
  require_distinct(*arguments.saved_state, arguments.source, "the source");
  require_distinct(*arguments.saved_state, arguments.output, "the picture");
  if (scenario.background) {
    require_distinct(*arguments.saved_state, *scenario.background, "the background");
  }
  StagedFiles(Durability::Cached).require_writable(*arguments.saved_state);
}

ExitStatus run_render(const Arguments& arguments) {
  const Player player = open_source(arguments);
  require_safe_outputs(arguments, player.scenario());
  const auto backend = make_backend(arguments.backend);
  FileList files;
  if (arguments.every_pass) {
    files = render_every_pass(player, *backend, arguments.output);
  } else if (arguments.every_frame) {
    files = render_every_frame(player, *backend, arguments.target, arguments.output);
  } else {
    files = render_last_frame(player, *backend, arguments.target, arguments.output);
  }
  print_note(describe_files(files));
  if (const std::optional<fs::path>& file = arguments.saved_state) {
    write_state(*file, player.state_after(player.frame_of({}), *backend));
    print_note(describe_files({*file}));
    files.push_back(*file);
  }
  if (arguments.json) print_result(render_json(player, files));
  return ExitStatus::Fine;
}

ExitStatus run_export(const Arguments& arguments) {
  const Player player = open_source(arguments);
  const fs::path manifest =
      export_last_frame(player, *make_backend(arguments.backend), arguments.output);
  print_note(describe_files({manifest}));
  if (arguments.json) print_result(render_json(player, {manifest}));
  return ExitStatus::Fine;
}

ExitStatus run_profile(const Arguments& arguments) {
  const Player player = open_source(arguments);
  const auto backend = make_backend(arguments.backend);
  int frames = player.scenario().frames - player.first_frame();
  if (!arguments.overrides.frames) frames = std::max(frames, least_default_profile_frames);
  const Profile costs = profile(player, *backend, frames);
  print_result(arguments.json ? profile_json(player, *backend, costs)
                              : profile_text(*backend, costs));
  return ExitStatus::Fine;
}

ExitStatus run_init(const Arguments& arguments) {
  const fs::path file = arguments.output.empty() ? "scenario.json" : arguments.output;
  if (!has_scenario_extension(file)) {
    throw InputError({printable(file.string())}, "a scenario's name must end in .json")
        .with_hint("give -o a name such as scenario.json");
  }
  const Starter starter = plan_starter(arguments.source, arguments.overrides, print_warning);
  create_file(file, starter_json(starter, file));
  print_result(arguments.json ? init_json(starter, file)
                              : next_steps_text(file, arguments.overrides));
  return ExitStatus::Fine;
}

VoxelScene voxel_scene_of(const fs::path& source) {
  if (source.empty()) return {};
  const Scenario scenario = load_scenario(source, {}, print_warning);
  if (!scenario.voxel) {
    throw InputError({printable(source.string())}, "this is not a voxel scenario")
        .with_hint("ingot profile lists the passes of a pack");
  }
  return *scenario.voxel;
}

ExitStatus run_renderers(const Arguments& arguments) {
  const VoxelScene scene = voxel_scene_of(arguments.source);
  voxel::Pipeline pipeline(scene.settings);
  // The list does not depend on the world, so the least one will do.
  const voxel::WorldOptions least{.size = 64, .landform = voxel::Landform::Flat};
  voxel::add_standard_renderers(pipeline, std::make_shared<voxel::Terrain>(least, 1));

  std::vector<StageListing> stages;
  for (std::size_t index = 0; index < voxel::stage_names.size(); ++index) {
    const auto stage = static_cast<voxel::Stage>(index);
    if (arguments.stage.value_or(stage) != stage) continue;
    stages.push_back({stage, runs(stage, scene.settings, scene.view)});
    std::ranges::copy_if(pipeline.renderers(), std::back_inserter(stages.back().renderers),
                         [&](const voxel::Renderer& renderer) { return renderer.stage == stage; });
  }
  print_result(arguments.json ? renderers_json(stages) : renderers_text(stages));
  return ExitStatus::Fine;
}

ExitStatus run_devices(const Arguments& arguments) {
  std::vector<DeviceListing> listings;
  for (const auto& [backend, list] :
       {std::pair{"gl", &list_gl_devices}, std::pair{"vulkan", &list_vulkan_devices}}) {
    try {
      listings.push_back({backend, list()});
    } catch (const BackendUnavailable& error) {
      print_note(error.what());
    }
  }
  print_result(arguments.json ? devices_json(listings) : devices_text(listings));
  return listings.empty() ? ExitStatus::Fault : ExitStatus::Fine;
}

}  // namespace

ExitStatus run_command(const Arguments& arguments) {
  switch (arguments.command) {
    case Command::Render:
      return run_render(arguments);
    case Command::Test:
      return run_test(arguments);
    case Command::Diff:
      return run_diff(arguments);
    case Command::Merge:
      return run_merge(arguments);
    case Command::Export:
      return run_export(arguments);
    case Command::Profile:
      return run_profile(arguments);
    case Command::Init:
      return run_init(arguments);
    case Command::Renderers:
      return run_renderers(arguments);
    case Command::Devices:
      return run_devices(arguments);
  }
  return ExitStatus::Fault;
}

}  // namespace ingot::cli
