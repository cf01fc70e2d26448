#include "passes/core/mesh_edits.hpp"

#include <vector>

#include "raster/math/basic.hpp"

namespace ingot {

std::shared_ptr<const Mesh> recolored(const Mesh& mesh, const Vec3<float>& offset,
                                      const VertexColor& color) {
  const int uv_offset = find_attribute(mesh, "UV0")->offset_bytes;
  std::vector<PositionTexColorVertex> vertices(mesh.vertex_count);
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    vertices[i] = {vertex_position(mesh, i) + offset, vertex_field<Vec2<float>>(mesh, i, uv_offset),
                   color};
  }
  return quad_mesh(vertices);
}

std::shared_ptr<const Mesh> turned(const Mesh& mesh, const Transform& rotation) {
  auto result = std::make_shared<Mesh>(mesh);
  const VertexAttribute* normals = find_attribute(mesh, "Normal");
  for (std::size_t i = 0; i < static_cast<std::size_t>(mesh.vertex_count); ++i) {
    const auto store = [&](const auto& value, int offset_bytes) {
      std::memcpy(&result->vertex_data[i * mesh.stride_bytes + offset_bytes], &value, sizeof value);
    };
    store(rotation.point(vertex_position(mesh, i)), 0);
    if (normals == nullptr) continue;
    const auto [x, y, z, padding] = vertex_field<PackedNormal>(mesh, i, normals->offset_bytes);
    store(pack_normal(unit_vector(rotation.point(to_float(Vec3<int>{x, y, z})))),
          normals->offset_bytes);
  }
  return result;
}

}  // namespace ingot
