#include "reference/vulkan/mesh_buffers.hpp"

#include <algorithm>
#include <numeric>

namespace ingot::vulkan {
namespace {

/// Leaves the ids zero.
Words convert_vertices(const Mesh& mesh, const std::vector<VertexWord>& words) {
  // A stretch at a time, so that the result stays in the cache while its columns are filled.
  constexpr int stretch = 512;
  Words vertices(mesh.vertex_count * words.size());
  Words ids;
  Words column(stretch);
  for (int first = 0; first < mesh.vertex_count; first += stretch) {
    ids.resize(std::min(stretch, mesh.vertex_count - first));
    std::iota(ids.begin(), ids.end(), first);
    for (std::size_t place = 0; place < words.size(); ++place) {
      const auto& [source, attribute, component, as_integer] = words[place];
      if (source != VertexWord::Source::Attribute) continue;
      read_component(mesh, {find_attribute(mesh, attribute), component, as_integer}, ids,
                     column.data());
      for (std::size_t i = 0; i < ids.size(); ++i) {
        vertices[(first + i) * words.size() + place] = column[i];
      }
    }
  }
  return vertices;
}

Buffer upload_words(Device& device, const Words& words, VkBufferUsageFlags usage) {
  if (words.empty()) return {};
  return Buffer::upload(device, std::as_bytes(std::span(words)), usage);
}

}  // namespace

void Geometry::draw(VkCommandBuffer commands) const {
  const VkDeviceSize start = 0;
  if (vertices != nullptr) vkCmdBindVertexBuffers(commands, 0, 1, &vertices, &start);
  vkCmdBindIndexBuffer(commands, indices, start, VK_INDEX_TYPE_UINT32);
  for (const IndexRange& range : ranges)
    vkCmdDrawIndexed(commands, range.count, 1, range.first, 0, 0);
}

MeshBuffers::MeshBuffers(Device& device, const Mesh& mesh) : device_(&device), mesh_(&mesh) {
  checked_parts(mesh);
  require(mesh.vertex_count - std::int64_t{1} <= device.limits().maxDrawIndexedIndexValue,
          "indices as large as a mesh needs");
  indices_ = upload_words(device, mesh.indices, VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
}

Geometry MeshBuffers::geometry(const std::vector<VertexWord>& words,
                               std::span<const IndexRange> ranges) {
  Geometry result{.indices = indices_.handle()};
  for (const IndexRange& range : ranges_drawn(*mesh_, ranges)) {
    if (!indices_in(*mesh_, range).empty()) result.ranges.push_back(range);
  }
  if (result.ranges.empty()) return result;
  if (std::ranges::count(words, VertexWord::Source::PrimitiveId, &VertexWord::source) > 0) {
    return unshared(words, result.ranges);
  }
  auto found = std::ranges::find(vertices_, words, &Vertices::words);
  if (found == vertices_.end()) {
    found = vertices_.insert(found, {words, upload_words(*device_, convert_vertices(*mesh_, words),
                                                         VK_BUFFER_USAGE_VERTEX_BUFFER_BIT)});
  }
  result.vertices = found->buffer.handle();
  return result;
}

// For one draw only, since the ids start again with each range.
Geometry MeshBuffers::unshared(const std::vector<VertexWord>& words,
                               std::span<const IndexRange> ranges) const {
  const Words shared = convert_vertices(*mesh_, words);
  Words corners;
  for (const IndexRange& range : ranges) {
    std::uint32_t corner = 0;
    for (const std::uint32_t index : indices_in(*mesh_, range)) {
      for (std::size_t place = 0; place < words.size(); ++place) {
        corners.push_back(shared[index * words.size() + place]);
        if (words[place].source == VertexWord::Source::VertexId) corners.back() = index;
        if (words[place].source == VertexWord::Source::PrimitiveId) corners.back() = corner / 3;
      }
      ++corner;
    }
  }
  Words indices(corners.size() / words.size());
  std::iota(indices.begin(), indices.end(), 0);
  return {upload_words(*device_, corners, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT).handle(),
          upload_words(*device_, indices, VK_BUFFER_USAGE_INDEX_BUFFER_BIT).handle(),
          {{0, static_cast<int>(indices.size())}}};
}

}  // namespace ingot::vulkan
