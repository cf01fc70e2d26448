#include "passes/raycaster/native_programs.hpp"

#include <array>
#include <string>
#include <string_view>

#include "passes/raycaster/hud_stage.hpp"
#include "passes/raycaster/map_stage.hpp"
#include "passes/raycaster/ray_stage.hpp"
#include "passes/raycaster/vertex_stages.hpp"
#include "passes/raycaster/view_stages.hpp"

namespace ingot {
namespace raycaster {
namespace {

template <class VertexStage, class FragmentStage>
NativeProgram program_of() {
  return make_native_program<VertexStage, FragmentStage>();
}

struct NativePass {
  std::string_view vertex;
  std::string_view fragment;
  NativeProgram (*make)();
};

constexpr auto native_passes = std::to_array<NativePass>({
    {"state", "input", program_of<StateVertex, RuleFragment<read_input>>},
    {"level", "update_map", program_of<LevelVertex, UpdateMapFragment>},
    {"level", "update_player", program_of<LevelVertex, RuleFragment<update_player>>},
    {"state", "update_objects", program_of<StateVertex, RuleFragment<update_objects>>},
    {"rays", "raycast", program_of<RaysVertex, RaycastFragment>},
    {"canvas", "render_map", program_of<CanvasVertex, RenderMapFragment>},
    {"canvas", "sprites", program_of<CanvasVertex, SpritesFragment>},
    {"canvas", "hud", program_of<CanvasVertex, HudFragment>},
    {"screen", "present", program_of<ScreenVertex, PresentFragment>},
    {"rays", "update_globals", program_of<RaysVertex, RuleFragment<update_globals>>},
});

}  // namespace
}  // namespace raycaster

std::optional<NativeProgram> find_native_raycaster_program(const NativeQuery& query) {
  if (query.game.globals != GlobalsLayout::CameraFirst || !query.defines.empty())
    return std::nullopt;
  const auto is = [](const BuiltInShader& shader, std::string_view name) {
    return shader.id == "raycaster:post/" + std::string(name);
  };
  for (const raycaster::NativePass& pass : raycaster::native_passes) {
    if (is(query.vertex, pass.vertex) && is(query.fragment, pass.fragment)) return pass.make();
  }
  return std::nullopt;
}

}  // namespace ingot
