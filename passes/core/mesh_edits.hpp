// Reads and rewrites the vertices of a core mesh, whatever its format.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <memory>

#include "passes/core/vertices.hpp"
#include "passes/transform.hpp"

namespace ingot {

template <class Value>
Value vertex_field(const Mesh& mesh, std::size_t vertex, int offset_bytes) {
  std::array<std::byte, sizeof(Value)> bytes{};
  std::memcpy(bytes.data(), &mesh.vertex_data[vertex * mesh.stride_bytes + offset_bytes],
              bytes.size());
  return std::bit_cast<Value>(bytes);
}

/// Position comes first in every format.
inline Vec3<float> vertex_position(const Mesh& mesh, std::size_t vertex) {
  return vertex_field<Vec3<float>>(mesh, vertex, 0);
}

/// The same quads as PositionTexColorVertex, moved and in one colour. The mesh must have UV0.
std::shared_ptr<const Mesh> recolored(const Mesh& mesh, const Vec3<float>& offset,
                                      const VertexColor& color);

/// With its positions and normals turned by a rotation.
std::shared_ptr<const Mesh> turned(const Mesh& mesh, const Transform& rotation);

}  // namespace ingot
