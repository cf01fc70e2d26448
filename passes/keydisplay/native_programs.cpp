#include "passes/keydisplay/native_programs.hpp"

#include <string>
#include <string_view>

#include "passes/keydisplay/hud_stage.hpp"
#include "passes/keydisplay/marker_stage.hpp"
#include "passes/keydisplay/update_stage.hpp"
#include "passes/post/native_programs.hpp"

namespace ingot {

std::optional<NativeProgram> find_native_key_display_program(const NativeQuery& query) {
  // Later games lay out Globals differently, and the pack is not for them.
  constexpr int last_pack_format = 69;
  if (query.game.pack_format > last_pack_format || !query.defines.empty()) return std::nullopt;

  constexpr std::string_view item_shader = "minecraft:core/rendertype_item_entity_translucent_cull";
  const std::string& fragment = query.fragment.id;
  if (query.vertex.id == item_shader && fragment == item_shader) {
    return make_native_program<keydisplay::MarkerVertex, core::LitFragmentStage<true>>(
        core::StageOptions{.alpha_cutout = 0.1F});
  }
  // Whatever the game draws, post/cover.vsh does what core/screenquad.vsh does.
  if (query.vertex.id != "keydisplay:post/cover") return std::nullopt;
  if (fragment == "keydisplay:post/update") {
    return make_native_program<post::TriangleVertex, keydisplay::UpdateFragment>();
  }
  if (fragment == "keydisplay:post/hud") {
    return make_native_program<post::TriangleVertex, keydisplay::HudFragment>();
  }
  if (fragment != "minecraft:post/blit" && fragment != "minecraft:post/transparency") {
    return std::nullopt;
  }
  return find_native_post_program("minecraft:core/screenquad", fragment, query.game);
}

}  // namespace ingot
