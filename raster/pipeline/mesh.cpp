#include "raster/pipeline/mesh.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "raster/support/error.hpp"

namespace ingot {
namespace {

int size_bytes(AttributeType type) {
  if (type == AttributeType::Unorm8 || type == AttributeType::Snorm8) return 1;
  return type == AttributeType::Int16 ? 2 : 4;
}

/// `Stored` values, `stride` bytes apart. Normalised ones are divided by `divisor` to make floats.
template <class Stored, int divisor>
void read_numbers(const std::byte* data, std::size_t stride, bool as_integer,
                  std::span<const std::uint32_t> vertices, std::span<std::uint32_t> words) {
  const std::size_t count = words.size();
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; ++i) {
    Stored value{};
    std::memcpy(&value, data + vertices[i] * stride, sizeof(value));
    words[i] = static_cast<std::uint32_t>(std::int32_t{value});
  }
  if (as_integer) return;
  for (std::uint32_t& word : words) {
    const float value = static_cast<float>(static_cast<std::int32_t>(word)) / divisor;
    word = std::bit_cast<std::uint32_t>(divisor == 1 ? value : std::max(value, -1.0F));
  }
}

void check_layout(const Mesh& mesh) {
  if (mesh.indices.size() % 3 != 0) {
    throw InputError({}, "a mesh has {} indices, which is not three to a triangle",
                     mesh.indices.size());
  }
  if (mesh.vertex_count < 0 || mesh.stride_bytes < 0 ||
      std::int64_t{mesh.vertex_count} * mesh.stride_bytes > std::ssize(mesh.vertex_data)) {
    throw InputError({}, "a mesh has {} bytes for {} vertices of {} bytes", mesh.vertex_data.size(),
                     mesh.vertex_count, mesh.stride_bytes);
  }
  for (const VertexAttribute& attribute : mesh.attributes) {
    if (attribute.components < 1 || attribute.components > 4 || attribute.offset_bytes < 0 ||
        attribute.offset_bytes >
            mesh.stride_bytes - attribute.components * size_bytes(attribute.type)) {
      throw InputError({}, "attribute '{}' needs 1 to 4 components within the vertex's {} bytes",
                       attribute.name, mesh.stride_bytes);
    }
  }
}

MeshPart checked_part(const Mesh& mesh, std::span<const std::uint32_t> indices) {
  const MeshPart part = part_of(indices);
  // Unsigned, which gives back an index that did not fit an int.
  const std::uint32_t highest =
      static_cast<std::uint32_t>(part.first_vertex) + part.vertex_count - 1;
  if (highest >= static_cast<std::uint32_t>(mesh.vertex_count)) {
    throw InputError({}, "a mesh has index {} but only {} vertices", highest, mesh.vertex_count);
  }
  return part;
}

}  // namespace

MeshPart part_of(std::span<const std::uint32_t> indices) {
  std::uint32_t lowest = indices.front();
  std::uint32_t highest = lowest;
  for (const std::uint32_t index : indices) {  // Unlike std::minmax_element, this vectorises.
    lowest = std::min(lowest, index);
    highest = std::max(highest, index);
  }
  return {indices, static_cast<int>(lowest), static_cast<int>(highest - lowest + 1)};
}

std::span<const std::uint32_t> indices_in(const Mesh& mesh, const IndexRange& range) {
  if (range.first < 0 || range.count < 0 || range.count % 3 != 0 ||
      range.count > std::ssize(mesh.indices) - range.first) {
    throw InputError({}, "{} indices from {} on are not whole triangles within a mesh's {}",
                     range.count, range.first, mesh.indices.size());
  }
  return std::span(mesh.indices).subspan(range.first, range.count);
}

std::vector<MeshPart> checked_parts(const Mesh& mesh, std::span<const IndexRange> ranges) {
  check_layout(mesh);
  std::vector<MeshPart> parts;
  if (ranges.empty() && !mesh.indices.empty()) parts.push_back(checked_part(mesh, mesh.indices));
  for (const IndexRange& range : ranges) {
    const std::span indices = indices_in(mesh, range);
    if (!indices.empty()) parts.push_back(checked_part(mesh, indices));
  }
  return parts;
}

void read_component(const Mesh& mesh, const AttributeComponent& component,
                    std::span<const std::uint32_t> vertices, std::uint32_t* first_word) {
  const std::span words(first_word, vertices.size());
  const auto [attribute, index, as_integer] = component;
  if (attribute == nullptr || index >= attribute->components) {
    const std::uint32_t one = as_integer ? 1 : std::bit_cast<std::uint32_t>(1.0F);
    std::ranges::fill(words, index == 3 ? one : 0);
    return;
  }
  if (words.empty()) return;
  const std::size_t stride = mesh.stride_bytes;
  const std::byte* data =
      mesh.vertex_data.data() + (attribute->offset_bytes + index * size_bytes(attribute->type));
  // clang-format off
  switch (attribute->type) {
    case AttributeType::Float32: read_numbers<std::int32_t, 1>(data, stride, true, vertices, words); break;
    case AttributeType::Unorm8: read_numbers<std::uint8_t, 255>(data, stride, as_integer, vertices, words); break;
    case AttributeType::Snorm8: read_numbers<std::int8_t, 127>(data, stride, as_integer, vertices, words); break;
    case AttributeType::Int16: read_numbers<std::int16_t, 1>(data, stride, as_integer, vertices, words); break;
    case AttributeType::Int32: read_numbers<std::int32_t, 1>(data, stride, as_integer, vertices, words); break;
  }
  // clang-format on
}

std::array<std::uint32_t, 4> read_attribute(const Mesh& mesh, const VertexAttribute* attribute,
                                            int vertex, bool as_integer) {
  std::array<std::uint32_t, 4> words{};
  const std::array ids{static_cast<std::uint32_t>(vertex)};
  for (int i = 0; i < 4; ++i) read_component(mesh, {attribute, i, as_integer}, ids, &words[i]);
  return words;
}

const VertexAttribute* find_attribute(const Mesh& mesh, std::string_view name) {
  const auto found = std::ranges::find(mesh.attributes, name, &VertexAttribute::name);
  return found == mesh.attributes.end() ? nullptr : &*found;
}

}  // namespace ingot
