// Interleaved vertices and the indices that join them into triangles.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ingot {

enum class AttributeType : std::uint8_t { Float32, Unorm8, Snorm8, Int16, Int32 };

struct VertexAttribute {
  std::string name;
  AttributeType type = AttributeType::Float32;
  int components = 4;
  int offset_bytes = 0;
};

struct Mesh {
  /// Bound to a shader's inputs by name. Absent components, and absent attributes, read
  /// (0, 0, 0, 1). Integer data reaches a float input as its value.
  std::vector<VertexAttribute> attributes;
  int stride_bytes = 0;
  int vertex_count = 0;
  std::vector<std::byte> vertex_data;
  /// Three to a triangle; each is the vertex's gl_VertexID.
  std::vector<std::uint32_t> indices;
};

/// The vertices from the lowest index to the highest.
struct IndexRange {
  int first = 0;
  int count = 0;
};

/// Throws InputError if an index or attribute lies outside the vertex data.
IndexRange validate(const Mesh& mesh);

struct AttributeComponent {
  /// Null if the mesh lacks it.
  const VertexAttribute* attribute = nullptr;
  int index = 0;
  bool as_integer = false;
};

/// One component of consecutive vertices, as the bits of floats or ints.
void read_component(const Mesh& mesh, const AttributeComponent& component, int first_vertex,
                    std::span<std::uint32_t> words);

/// One attribute of one vertex, as the bits of four floats, or of four ints if `as_integer`.
std::array<std::uint32_t, 4> read_attribute(const Mesh& mesh, const VertexAttribute* attribute,
                                            int vertex, bool as_integer);

/// Null if the mesh has none of that name.
const VertexAttribute* find_attribute(const Mesh& mesh, std::string_view name);

}  // namespace ingot
