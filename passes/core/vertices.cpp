#include "passes/core/vertices.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "raster/math/basic.hpp"
#include "raster/support/error.hpp"

namespace ingot {
namespace {

/// Until it is laid out, `offset_bytes` holds the attribute's size.
Mesh packed_layout(std::initializer_list<VertexAttribute> attributes) {
  Mesh layout;
  for (VertexAttribute attribute : attributes) {
    layout.stride_bytes += std::exchange(attribute.offset_bytes, layout.stride_bytes);
    layout.attributes.push_back(std::move(attribute));
  }
  return layout;
}

/// In the order of `VertexFormat`.
std::vector<Mesh> make_layouts() {
  const VertexAttribute position{"Position", AttributeType::Float32, 3, sizeof(Vec3<float>)};
  const VertexAttribute color{"Color", AttributeType::Unorm8, 4, sizeof(VertexColor)};
  const VertexAttribute uv{"UV0", AttributeType::Float32, 2, sizeof(Vec2<float>)};
  const VertexAttribute overlay{"UV1", AttributeType::Int16, 2, sizeof(ShortPair)};
  const VertexAttribute light{"UV2", AttributeType::Int16, 2, sizeof(ShortPair)};
  const VertexAttribute normal{"Normal", AttributeType::Snorm8, 3, sizeof(PackedNormal)};
  return {packed_layout({position}),
          packed_layout({position, color}),
          packed_layout({position, uv, color}),
          packed_layout({position, color, light}),
          packed_layout({position, color, uv, light}),
          packed_layout({position, uv, color, light}),
          packed_layout({position, color, uv, light, normal}),
          packed_layout({position, color, uv, overlay, light, normal}),
          packed_layout({position, uv, color, normal}),
          packed_layout({position, color, normal, {"LineWidth", AttributeType::Float32, 1, 4}}),
          Mesh{}};
}

std::shared_ptr<const Mesh> mesh_of_quads(VertexFormat format, std::span<const std::byte> vertices,
                                          std::size_t quads,
                                          const std::array<std::uint32_t, 6>& corners) {
  auto mesh = std::make_shared<Mesh>(vertex_layout(format));
  mesh->vertex_count = static_cast<int>(4 * quads);
  mesh->vertex_data.assign(vertices.begin(), vertices.end());
  mesh->indices.reserve(quads * corners.size());
  for (std::uint32_t quad = 0; quad < quads; ++quad) {
    for (const std::uint32_t corner : corners) mesh->indices.push_back(4 * quad + corner);
  }
  return mesh;
}

}  // namespace

PackedNormal pack_normal(const Vec3<float>& normal) {
  const Vec3<int> steps = to_int(clamp(normal, -1.0F, 1.0F) * 127.0F);
  return {static_cast<std::int8_t>(steps.x), static_cast<std::int8_t>(steps.y),
          static_cast<std::int8_t>(steps.z), 0};
}

const Mesh& vertex_layout(VertexFormat format) {
  static const std::vector<Mesh> layouts = make_layouts();
  return layouts[static_cast<std::size_t>(format)];
}

std::shared_ptr<const Mesh> quad_mesh(VertexFormat format, std::span<const std::byte> vertices) {
  const auto quad_bytes = static_cast<std::size_t>(4 * vertex_layout(format).stride_bytes);
  if (quad_bytes == 0 || vertices.size() % quad_bytes != 0) {
    throw InputError({}, "{} bytes of vertices are not whole quads of {} bytes", vertices.size(),
                     quad_bytes);
  }
  return mesh_of_quads(format, vertices, vertices.size() / quad_bytes, quad_corners);
}

std::shared_ptr<const Mesh> quads_without_attributes(int quads) {
  return mesh_of_quads(VertexFormat::None, {}, quads, quad_corners);
}

std::shared_ptr<const Mesh> line_mesh(std::span<const LineVertex> ends) {
  const std::size_t lines = ends.size() / 2;
  std::vector<LineVertex> vertices;
  for (const LineVertex& end : ends.first(2 * lines)) vertices.insert(vertices.end(), 2, end);
  return mesh_of_quads(VertexFormat::Line, std::as_bytes(std::span(vertices)), lines,
                       {0, 1, 2, 3, 2, 1});
}

}  // namespace ingot
