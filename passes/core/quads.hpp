// What the makers of quads share.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "passes/core/scene.hpp"
#include "passes/core/vertices.hpp"

namespace ingot {

/// Of a rectangle with y down: top left, bottom left, bottom right, top right.
constexpr std::array<Vec2<float>, 4> rectangle_corners(Vec2<float> from, Vec2<float> to) {
  return {{from, {from.x, to.y}, to, {to.x, from.y}}};
}

constexpr VertexColor vertex_color_of(Argb color) {
  return {static_cast<std::uint8_t>(color >> 16U), static_cast<std::uint8_t>(color >> 8U),
          static_cast<std::uint8_t>(color), static_cast<std::uint8_t>(color >> 24U)};
}

inline ShortPair light_of(const Entity& entity) {
  return light_coordinates(entity.light.block, entity.light.sky);
}

inline std::optional<VertexColor> outline_of(const Entity& entity) {
  if (!entity.glowing) return std::nullopt;
  return vertex_color_of(entity.glow_color);
}

/// From the eye.
inline Vec3<float> offset_of(const Entity& entity, const SceneCamera& camera) {
  return {entity.position.x, entity.position.y - camera.eye_height, entity.position.z};
}

}  // namespace ingot
