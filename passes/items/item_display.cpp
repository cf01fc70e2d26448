#include "passes/items/item_display.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "passes/core/quads.hpp"
#include "passes/items/base_item.hpp"
#include "passes/items/definition/definitions.hpp"
#include "passes/pack/text.hpp"
#include "raster/math/basic.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

DisplayContext context_of(const ItemDisplay& item, const SourceLocation& location) {
  const std::vector<std::string>& names = display_context_names();
  const auto found = std::ranges::find(names, item.context);
  if (found != names.end()) return static_cast<DisplayContext>(found - names.begin());
  throw InputError(location, "unknown display context '{}'", printable(item.context))
      .with_hint("{}", suggest(item.context, names));
}

/// The quads of one item that are drawn together.
struct ItemPart {
  CorePipeline pipeline{};
  Atlas* atlas = nullptr;
  std::vector<EntityVertex> vertices;
};

ItemPart& part_for(CorePipeline wanted, const BakedQuad& quad, std::vector<ItemPart>& parts) {
  const auto found = std::ranges::find_if(parts, [&](const ItemPart& part) {
    return part.pipeline == wanted && part.atlas == quad.atlas;
  });
  return found != parts.end() ? *found : parts.emplace_back(ItemPart{wanted, quad.atlas});
}

/// `pipeline` is for the quads that are not translucent by their sprite.
void append_layer(const ItemLayer& layer, const Transform& to_eye, const LightLevels& light,
                  CorePipeline pipeline, std::vector<ItemPart>& parts) {
  const Transform for_normals = to_eye.for_normals();
  std::array<PackedNormal, cube_faces.size()> normals{};
  std::ranges::transform(cube_faces, normals.begin(), [&](const CubeFaceInfo& face) {
    return pack_normal(unit_vector(for_normals.point(to_float(face.normal))));
  });
  for (const BakedQuad& quad : layer.model->quads) {
    const bool is_tinted = quad.tint_index >= 0 && quad.tint_index < std::ssize(layer.tints);
    EntityVertex vertex{
        .color = is_tinted ? vertex_color_of(layer.tints[quad.tint_index]) : opaque_white,
        .light = light_coordinates(std::max(light.block, quad.light_emission),
                                   std::max(light.sky, quad.light_emission)),
        .normal = normals[static_cast<std::size_t>(quad.facing)]};
    std::vector<EntityVertex>& vertices =
        part_for(quad.is_translucent ? CorePipeline::Item : pipeline, quad, parts).vertices;
    for (const BakedCorner& corner : quad.corners) {
      vertex.position = to_eye.point(corner.position);
      vertex.uv = corner.uv;
      vertices.push_back(vertex);
    }
  }
}

}  // namespace

Transform display_transform(const Entity& entity, const DisplayPose& pose,
                            const SceneCamera& camera) {
  const FloatEnvironment environment;
  const bool follows_yaw =
      pose.billboard == Billboard::Vertical || pose.billboard == Billboard::Center;
  const bool follows_pitch =
      pose.billboard == Billboard::Horizontal || pose.billboard == Billboard::Center;
  return Transform::translation(offset_of(entity, camera)) *
         Transform::rotation_y(follows_yaw ? 180 - camera.yaw : -entity.yaw) *
         Transform::rotation_x(follows_pitch ? -camera.pitch : entity.pitch) *
         (Transform::translation(pose.translation) * Transform::rotation(pose.left_rotation) *
          Transform::scaling(pose.scale) * Transform::rotation(pose.right_rotation));
}

ItemDisplays::ItemDisplays(Assets& assets, Atlas& atlas)
    : sprite_picks_pipeline_(assets.packs().game().sprite_picks_pipeline),
      definitions_(std::make_unique<ItemDefinitions>(assets, atlas)) {}

ItemDisplays::~ItemDisplays() = default;

std::vector<Batch> ItemDisplays::batches(const Entity& entity, const Scene& scene,
                                         std::int64_t ticks) {
  const FloatEnvironment environment;
  const auto& item = std::get<ItemDisplay>(entity.kind);
  CorePipeline pipeline = pipeline_of_item(item.item);
  if (sprite_picks_pipeline_) pipeline = CorePipeline::ItemCutout;
  const ItemState state{&item, context_of(item, entity.location), &scene.keys};
  // An empty stack has no components, so not even an item_model.
  if (item.count < 1 || item.item.id.path == "air") return {};

  const std::vector<ItemLayer> layers =
      definitions_->layers(item.item_model ? *item.item_model : item.item, state);
  std::size_t quads = 0;
  for (const ItemLayer& layer : layers) quads += layer.model->quads.size();
  check_limit(Limit::ModelFaces, quads, entity.location, "the item");

  const Transform to_eye =
      display_transform(entity, item.pose, scene.camera) * Transform::rotation_y(180);
  const Transform centring = Transform::translation({-0.5F, -0.5F, -0.5F});
  std::vector<ItemPart> parts;
  for (const ItemLayer& layer : layers) {
    const Transform& display = layer.model->display[static_cast<std::size_t>(state.context)];
    append_layer(layer, to_eye * display * centring, entity.light, pipeline, parts);
  }
  std::vector<Batch> result;
  result.reserve(parts.size());
  for (const ItemPart& part : parts) {
    result.push_back({.pipeline = part.pipeline,
                      .mesh = quad_mesh(part.vertices),
                      .texture = part.atlas->texture(ticks),
                      .outline = outline_of(entity)});
  }
  return result;
}

}  // namespace ingot
