#include "passes/post/native_programs.hpp"

#include <optional>
#include <string_view>

#include "passes/post/color_stages.hpp"
#include "passes/post/composite_stages.hpp"
#include "passes/post/filter_stages.hpp"
#include "passes/post/vertex_stages.hpp"
#include "raster/program/native.hpp"

namespace ingot {
namespace post {
namespace {

constexpr std::string_view triangle_id = "minecraft:core/screenquad";
constexpr std::string_view blur_id = "minecraft:post/blur";
constexpr std::string_view sobel_id = "minecraft:post/sobel";

/// For a fragment shader that takes texCoord alone.
template <class Stage>
std::optional<NativeProgram> after_any_vertex(std::string_view vertex_id) {
  if (vertex_id == triangle_id) return make_native_program<TriangleVertex, Stage>();
  if (vertex_id == "minecraft:post/invert") return make_native_program<FlippedQuadVertex, Stage>();
  if (vertex_id == "minecraft:post/blit" || vertex_id == "minecraft:post/screenquad" ||
      vertex_id == sobel_id || vertex_id == blur_id) {
    return make_native_program<QuadVertex, Stage>();
  }
  return std::nullopt;
}

/// For one that, on a quad, takes a second varying which only `partner_id` writes.
template <class Stage>
std::optional<NativeProgram> after_partner(std::string_view vertex_id, std::string_view partner_id,
                                           const auto&... options) {
  if (vertex_id == triangle_id) return make_native_program<TriangleVertex, Stage>(options...);
  if (vertex_id == partner_id) return make_native_program<QuadVertex, Stage>(options...);
  return std::nullopt;
}

std::optional<NativeProgram> find_program(std::string_view vertex_id, std::string_view name,
                                          const GameRules& game) {
  if (name == "blit") return after_any_vertex<BlitFragment>(vertex_id);
  if (name == "invert") return after_any_vertex<InvertFragment>(vertex_id);
  if (name == "color_convolve") return after_any_vertex<ColorConvolveFragment>(vertex_id);
  if (name == "bits") return after_any_vertex<BitsFragment>(vertex_id);
  if (name == "transparency" && !game.reversed_depth)
    return after_any_vertex<TransparencyFragment>(vertex_id);
  if (name == "box_blur") return after_partner<BoxBlurFragment>(vertex_id, blur_id, game.globals);
  if (name == "entity_sobel") return after_partner<OutlineEdgeFragment>(vertex_id, sobel_id);
  if (name == "entity_outline_box_blur") {
    return after_partner<OutlineBlurFragment>(vertex_id, blur_id);
  }
  if (name == "spiderclip" && vertex_id == "minecraft:post/rotscale") {
    return game.post_geometry == PostGeometry::Quad
               ? make_native_program<RotScaleVertex<QuadVertex>, SpiderClipFragment>()
               : make_native_program<RotScaleVertex<TriangleVertex>, SpiderClipFragment>();
  }
  return std::nullopt;
}

}  // namespace
}  // namespace post

std::optional<NativeProgram> find_native_post_program(std::string_view vertex_id,
                                                      std::string_view fragment_id,
                                                      const GameRules& game) {
  constexpr std::string_view folder = "minecraft:post/";
  if (!fragment_id.starts_with(folder) || !game.has_uniform_blocks) return std::nullopt;
  return post::find_program(vertex_id, fragment_id.substr(folder.size()), game);
}

}  // namespace ingot
