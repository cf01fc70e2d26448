#include "raster/pipeline/mesh.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>

#include "raster/pipeline/mesh_access.hpp"
#include "raster/pipeline/transpose.hpp"
#include "raster/support/error.hpp"

namespace ingot {
namespace {

int size_bytes(AttributeType type) {
  if (type == AttributeType::Unorm8 || type == AttributeType::Snorm8) return 1;
  return type == AttributeType::Int16 ? 2 : 4;
}

/// `stored(i, Stored{})` fetches each. Normalised ones are divided by `divisor` to make floats.
template <class Stored, int divisor>
void read_numbers(const auto stored, bool as_integer, std::span<std::uint32_t> words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    words[i] = static_cast<std::uint32_t>(std::int32_t{stored(i, Stored{})});
  }
  if (as_integer) return;
  for (std::uint32_t& word : words) {
    const float value = static_cast<float>(static_cast<std::int32_t>(word)) / divisor;
    word = std::bit_cast<std::uint32_t>(divisor == 1 ? value : std::max(value, -1.0F));
  }
}

void read_numbers(const AttributeComponent& component, const auto stored,
                  std::span<std::uint32_t> words) {
  const bool as_integer = component.as_integer;
  // clang-format off
  switch (component.attribute->type) {
    case AttributeType::Float32: read_numbers<std::int32_t, 1>(stored, true, words); break;
    case AttributeType::Unorm8: read_numbers<std::uint8_t, 255>(stored, as_integer, words); break;
    case AttributeType::Snorm8: read_numbers<std::int8_t, 127>(stored, as_integer, words); break;
    case AttributeType::Int16: read_numbers<std::int16_t, 1>(stored, as_integer, words); break;
    case AttributeType::Int32: read_numbers<std::int32_t, 1>(stored, as_integer, words); break;
  }
  // clang-format on
}

/// Within a vertex, or nothing if the mesh lacks the component.
[[gnu::always_inline]] inline std::optional<int> offset_of(const AttributeComponent& component) {
  const auto [attribute, index, as_integer] = component;
  if (attribute == nullptr || index >= attribute->components) return std::nullopt;
  return attribute->offset_bytes + index * size_bytes(attribute->type);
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

}  // namespace

std::vector<IndexRange> ranges_drawn(const Mesh& mesh, std::span<const IndexRange> ranges) {
  if (ranges.empty()) return {{0, static_cast<int>(mesh.indices.size())}};
  return {ranges.begin(), ranges.end()};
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
  std::vector<MeshPart> parts;
  for (const std::span indices : pipeline::index_spans(mesh, ranges)) {
    parts.push_back(pipeline::checked_part(mesh, indices));
  }
  return parts;
}

void read_component(const Mesh& mesh, const AttributeComponent& component,
                    std::span<const std::uint32_t> vertices, std::uint32_t* first_word) {
  const std::span words(first_word, vertices.size());
  const std::optional<int> offset = offset_of(component);
  if (!offset) {
    const std::uint32_t one = component.as_integer ? 1 : std::bit_cast<std::uint32_t>(1.0F);
    std::ranges::fill(words, component.index == 3 ? one : 0);
    return;
  }
  const auto stored = [&](std::size_t i, auto value) {
    const std::size_t vertex = std::size_t{vertices[i]} * mesh.stride_bytes;
    std::memcpy(&value, &mesh.vertex_data[vertex + *offset], sizeof(value));
    return value;
  };
  read_numbers(component, stored, words);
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

namespace pipeline {

std::vector<std::span<const std::uint32_t>> index_spans(const Mesh& mesh,
                                                        std::span<const IndexRange> ranges) {
  check_layout(mesh);
  std::vector<std::span<const std::uint32_t>> spans;
  if (ranges.empty() && !mesh.indices.empty()) spans.emplace_back(mesh.indices);
  for (const IndexRange& range : ranges) {
    const std::span indices = indices_in(mesh, range);
    if (!indices.empty()) spans.push_back(indices);
  }
  return spans;
}

MeshPart checked_part(const Mesh& mesh, std::span<const std::uint32_t> indices) {
  std::uint32_t lowest = indices.front();
  std::uint32_t highest = lowest;
  for (const std::uint32_t index : indices) {  // Unlike std::minmax_element, this vectorises.
    lowest = std::min(lowest, index);
    highest = std::max(highest, index);
  }
  if (highest >= static_cast<std::uint32_t>(mesh.vertex_count)) {
    throw InputError({}, "a mesh has index {} but only {} vertices", highest, mesh.vertex_count);
  }
  return {indices, static_cast<int>(lowest), static_cast<int>(highest - lowest + 1)};
}

/// Takes sixteen bytes of each vertex at a time, which mostly hold several components.
void read_components(const Mesh& mesh,
                     std::span<const std::pair<int, AttributeComponent>> components,
                     std::span<const std::uint32_t> vertices, Channel* channels, int row) {
  static_assert(std::endian::native == std::endian::little);
  constexpr int window_bytes = 16;
  const std::size_t count = vertices.size();
  const std::size_t stride = mesh.stride_bytes;
  std::array<std::array<std::uint32_t, max_run_columns>, 4> window;
  int start = -window_bytes;
  for (const auto& [channel, component] : components) {
    std::uint32_t* words = channels[channel].rows[row].data();
    const std::optional<int> offset = offset_of(component);
    const bool lies_in_a_word = offset && *offset % size_bytes(component.attribute->type) == 0;
    if (!lies_in_a_word || stride < window_bytes || stride % 4 != 0 || count < 4) {
      read_component(mesh, component, vertices, words);
      continue;
    }
    if (*offset < start || *offset >= start + window_bytes) {
      start = std::min(*offset / 4 * 4, mesh.stride_bytes - window_bytes);
      const std::byte* data = mesh.vertex_data.data() + start;
      for (std::size_t next = 0; next < count; next += 4) {
        const std::size_t first = std::min(next, count - 4);
        transpose([&](int i) { return data + vertices[first + i] * stride; },
                  [&](int word) { return &window[word][first]; });
      }
    }
    const auto stored = [from = window[(*offset - start) / 4].data(), shift = *offset % 4 * 8](
                            std::size_t i, auto value) {
      return static_cast<decltype(value)>(from[i] >> shift);
    };
    read_numbers(component, stored, {words, count});
  }
}

}  // namespace pipeline
}  // namespace ingot
