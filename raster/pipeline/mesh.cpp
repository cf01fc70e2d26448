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

template <class T>
T read(const std::byte* data, int index) {
  T value;
  std::memcpy(&value, data + static_cast<std::size_t>(index) * sizeof(T), sizeof(T));
  return value;
}

std::uint32_t read_component(AttributeType type, const std::byte* data, int i, bool as_integer) {
  const auto number = [&](std::int32_t value, float divisor) {
    if (as_integer) return static_cast<std::uint32_t>(value);
    return std::bit_cast<std::uint32_t>(static_cast<float>(value) / divisor);
  };
  switch (type) {
    case AttributeType::Unorm8:
      return number(read<std::uint8_t>(data, i), 255);
    case AttributeType::Snorm8:
      return number(std::max<std::int32_t>(read<std::int8_t>(data, i), -127), 127);
    case AttributeType::Int16:
      return number(read<std::int16_t>(data, i), 1);
    case AttributeType::Int32:
      return number(read<std::int32_t>(data, i), 1);
    case AttributeType::Float32:
      break;
  }
  return read<std::uint32_t>(data, i);
}

}  // namespace

void validate(const Mesh& mesh) {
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
  if (mesh.indices.empty()) return;
  const std::uint32_t highest = std::ranges::max(mesh.indices);
  if (highest >= static_cast<std::uint32_t>(mesh.vertex_count)) {
    throw InputError({}, "a mesh has index {} but only {} vertices", highest, mesh.vertex_count);
  }
}

std::array<std::uint32_t, 4> read_attribute(const Mesh& mesh, const VertexAttribute* attribute,
                                            int vertex, bool as_integer) {
  std::array<std::uint32_t, 4> words{0, 0, 0, as_integer ? 1 : std::bit_cast<std::uint32_t>(1.0F)};
  if (attribute == nullptr) return words;
  const std::byte* data = mesh.vertex_data.data() + std::ptrdiff_t{vertex} * mesh.stride_bytes +
                          attribute->offset_bytes;
  for (int i = 0; i < attribute->components; ++i) {
    words[i] = read_component(attribute->type, data, i, as_integer);
  }
  return words;
}

const VertexAttribute* find_attribute(const Mesh& mesh, std::string_view name) {
  const auto found = std::ranges::find(mesh.attributes, name, &VertexAttribute::name);
  return found == mesh.attributes.end() ? nullptr : &*found;
}

}  // namespace ingot
