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

/// A stretch of a mesh's indices, which make whole triangles.
struct IndexRange {
  int first = 0;
  int count = 0;
};

/// The triangles of one range.
struct MeshPart {
  std::span<const std::uint32_t> indices;
  /// The vertices from the lowest index to the highest.
  int first_vertex = 0;
  int vertex_count = 0;
};

/// A draw's ranges. One that has none draws the whole mesh.
std::vector<IndexRange> ranges_drawn(const Mesh& mesh, std::span<const IndexRange> ranges);

/// Throws InputError if the range does not lie within the mesh's indices.
std::span<const std::uint32_t> indices_in(const Mesh& mesh, const IndexRange& range);

/// A part for each range that has triangles; no ranges at all mean the whole mesh. Throws
/// InputError if one of their indices, or an attribute, lies outside the vertex data.
std::vector<MeshPart> checked_parts(const Mesh& mesh, std::span<const IndexRange> ranges = {});

struct AttributeComponent {
  /// Null if the mesh lacks it.
  const VertexAttribute* attribute = nullptr;
  int index = 0;
  bool as_integer = false;
};

/// One component of each of the vertices, as the bits of floats or ints.
void read_component(const Mesh& mesh, const AttributeComponent& component,
                    std::span<const std::uint32_t> vertices, std::uint32_t* first_word);

/// One attribute of one vertex, as the bits of four floats, or of four ints if `as_integer`.
std::array<std::uint32_t, 4> read_attribute(const Mesh& mesh, const VertexAttribute* attribute,
                                            int vertex, bool as_integer);

/// Null if the mesh has none of that name.
const VertexAttribute* find_attribute(const Mesh& mesh, std::string_view name);

}  // namespace ingot
