#include <algorithm>
#include <iterator>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/source.hpp"
#include "passes/pack/text.hpp"
#include "passes/voxel/pipeline.hpp"
#include "passes/voxel/renderers.hpp"
#include "passes/voxel/world/terrain.hpp"

namespace ingot::cli {
namespace {

struct StageListing {
  voxel::Stage stage{};
  bool runs = true;
  /// In running order.
  std::vector<voxel::Renderer> renderers;
};

VoxelScene voxel_scene_of(const std::filesystem::path& source) {
  if (source.empty()) return {};
  const Scenario scenario = load_scenario(source, {}, print_warning);
  if (!scenario.voxel) {
    throw InputError({printable(source.string())}, "this is not a voxel scenario")
        .with_hint("ingot profile lists the passes of a pack");
  }
  return *scenario.voxel;
}

std::string renderers_text(std::span<const StageListing> stages) {
  constexpr auto row = "{:<22} {:<6} {}{}\n";
  std::string text = fmt::format(row, "stage", "order", "renderer", "");
  for (const auto& [stage, runs, renderers] : stages) {
    const std::string_view note = runs ? "" : " (the stage is off)";
    if (renderers.empty()) text += fmt::format(row, name_of(stage), "-", "-", note);
    for (const voxel::Renderer& renderer : renderers) {
      text += fmt::format(row, name_of(stage), renderer.order, renderer.name, note);
    }
  }
  return text;
}

std::string renderers_json(std::span<const StageListing> stages) {
  JsonValue stage_rows = json_array();
  JsonValue renderer_rows = json_array();
  for (const auto& [stage, runs, renderers] : stages) {
    stage_rows.push(json_object({{"name", name_of(stage)}, {"runs", runs}}));
    for (const voxel::Renderer& renderer : renderers) {
      renderer_rows.push(json_object(
          {{"name", renderer.name}, {"stage", name_of(stage)}, {"order", renderer.order}}));
    }
  }
  return json_object({{"stages", stage_rows}, {"renderers", renderer_rows}}).text();
}

class RenderersCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add_text("SCENARIO", "", "A voxel scenario, for its settings (default: the usual ones)",
                     scenario_);
    options.add_choice<voxel::Stage>("--stage", "List only this stage, such as Opaque", stage_,
                                     voxel::stage_names);
  }

  ExitStatus run() override {
    const VoxelScene scene = voxel_scene_of(scenario_);
    voxel::Pipeline pipeline(scene.settings);
    // The list does not depend on the world, so the least one will do.
    const voxel::WorldOptions least{.size = 64, .landform = voxel::Landform::Flat};
    voxel::add_standard_renderers(pipeline, std::make_shared<voxel::Terrain>(least, 1));

    std::vector<StageListing> stages;
    for (std::size_t index = 0; index < voxel::stage_names.size(); ++index) {
      const auto stage = static_cast<voxel::Stage>(index);
      if (stage_.value_or(stage) != stage) continue;
      stages.push_back({stage, runs(stage, scene.settings, scene.view)});
      std::ranges::copy_if(
          pipeline.renderers(), std::back_inserter(stages.back().renderers),
          [&](const voxel::Renderer& renderer) { return renderer.stage == stage; });
    }
    print_result(json ? renderers_json(stages) : renderers_text(stages));
    return ExitStatus::Fine;
  }

 private:
  std::filesystem::path scenario_;
  std::optional<voxel::Stage> stage_;
};

const Registration<RenderersCommand> renderers_registration{{
    .name = "renderers",
    .group = CommandGroup::List,
    .summary = "List the voxel renderers by stage and order",
    .examples = "ingot renderers\ningot renderers voxel.json --stage Opaque",
}};

}  // namespace
}  // namespace ingot::cli
