#include "passes/voxel/pipeline.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "passes/voxel/post_chain.hpp"
#include "passes/voxel/render_context.hpp"
#include "raster/support/float_environment.hpp"

namespace ingot::voxel {

Pipeline::Pipeline(const Settings& settings) : settings_(settings) { validate(settings); }

void Pipeline::add(Renderer renderer) {
  const auto require = [&](bool holds, std::string_view otherwise) {
    if (!holds) throw InputError({}, "renderer '{}' {}", renderer.name, otherwise);
  };
  const auto is_namesake = [&](const Renderer& other) {
    return other.stage == renderer.stage && other.name == renderer.name;
  };
  require(renderer.stage <= Stage::Done, "has no valid stage");
  require(!std::isnan(renderer.order), "has an order that is not a number");
  require(renderer.render != nullptr, "has no function");
  require(std::ranges::none_of(renderers_, is_namesake),
          fmt::format("is already in stage {}", name_of(renderer.stage)));

  const auto place = [](const Renderer& each) { return std::pair(each.stage, each.order); };
  const auto after = std::ranges::upper_bound(renderers_, place(renderer), {}, place);
  renderers_.insert(after, std::move(renderer));
}

LabelledFrame Pipeline::frame(const View& view) const {
  validate(view);
  const FloatEnvironment environment;
  RenderContext context(settings_, view);
  for (std::size_t index = 0; index < stage_names.size(); ++index) {
    const auto stage = static_cast<Stage>(index);
    context.stage_ = stage;
    for (const PostStep& step : post_steps()) {
      if (step.before != stage || (step.setting != nullptr && !(settings_.*step.setting))) continue;
      context.label_ = {std::string(step.group), std::string(step.name)};
      step.render(context);
    }
    if (!runs(stage, settings_, view)) continue;
    for (const Renderer& renderer : renderers_) {
      if (renderer.stage != stage) continue;
      context.label_ = {std::string(name_of(stage)), renderer.name};
      renderer.render(context);
    }
  }
  return std::move(context.made_);
}

}  // namespace ingot::voxel
