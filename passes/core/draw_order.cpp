#include "passes/core/draw_order.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "passes/core/mesh_edits.hpp"
#include "raster/math/bits.hpp"
#include "raster/math/geometric.hpp"
#include "raster/support/error.hpp"

namespace ingot {
namespace {

bool has_uv(const CorePipelineInfo& info) {
  return find_attribute(vertex_layout(info.format), "UV0") != nullptr;
}

void require_fit(const Batch& batch, const CorePipelineInfo& info) {
  const auto require = [&](bool holds, const char* otherwise) {
    if (!holds) throw InputError({}, "a batch for the '{}' pipeline {}", info.name, otherwise);
  };
  require(batch.mesh != nullptr, "has no mesh");
  require(batch.texture != nullptr || !has_uv(info), "has no texture");
  const Mesh& mesh = *batch.mesh;
  const Mesh& layout = vertex_layout(info.format);
  require(mesh.stride_bytes == layout.stride_bytes &&
              std::ranges::equal(mesh.attributes, layout.attributes, {}, &VertexAttribute::name,
                                 &VertexAttribute::name),
          "has vertices of another format");
  require(
      mesh.vertex_data.size() == static_cast<std::size_t>(mesh.vertex_count) * mesh.stride_bytes &&
          (mesh.vertex_count % 4 == 0 || batch.pipeline == CorePipeline::Sky),
      "is not made of whole quads");
}

Batch outline_batch(const Batch& batch, const CorePipelineInfo& info) {
  VertexColor color = *batch.outline;
  color[3] = 255;
  return {info.state.cull == Cull::None ? CorePipeline::OutlineNoCull : CorePipeline::Outline,
          recolored(*batch.mesh, batch.model_offset, color), batch.texture};
}

/// What has an offset has a buffer of its own, and so has what is not plain quads.
bool share_buffer(const Batch& first, const Batch& second, const CorePipelineInfo& info) {
  using Words = std::array<std::uint32_t, 4>;
  return !info.draws_sections() && info.stage != FrameStage::Clouds &&
         info.format != VertexFormat::Position && info.format != VertexFormat::Line &&
         first.pipeline == second.pipeline && first.texture == second.texture &&
         std::bit_cast<Words>(first.color_modulator) ==
             std::bit_cast<Words>(second.color_modulator);
}

std::shared_ptr<const Mesh> join_quads(std::span<const Batch* const> batches, VertexFormat format) {
  if (batches.size() == 1) return batches.front()->mesh;
  std::vector<std::byte> bytes;
  for (const Batch* batch : batches) {
    bytes.insert(bytes.end(), batch->mesh->vertex_data.begin(), batch->mesh->vertex_data.end());
  }
  return quad_mesh(format, bytes);
}

/// By the middle of each quad's diagonal. Ties keep their order.
std::shared_ptr<const Mesh> far_quads_first(const Mesh& mesh, const Vec3<float>& offset) {
  // The bits of a square order as it does, and give a NaN a place too.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> quads;
  for (std::uint32_t first = 0; first < static_cast<std::uint32_t>(mesh.vertex_count); first += 4) {
    const Vec3<float> middle =
        (vertex_position(mesh, first) + vertex_position(mesh, first + 2)) * 0.5F + offset;
    quads.emplace_back(~float_bits_to_uint(dot(middle, middle)), first);
  }
  std::ranges::sort(quads);
  auto sorted = std::make_shared<Mesh>(mesh);
  sorted->indices.clear();
  for (const auto& [nearness, first] : quads) {
    for (const std::uint32_t corner : quad_corners) sorted->indices.push_back(first + corner);
  }
  return sorted;
}

}  // namespace

std::vector<Batch> DrawOrder::arrange(std::span<const Batch> batches,
                                      const CorePipelines& pipelines) {
  std::vector<const Batch*> queue;
  std::vector<Batch> outlines;
  for (const Batch& batch : batches) {
    const CorePipelineInfo& info = pipelines[batch.pipeline];
    require_fit(batch, info);
    if (batch.mesh->indices.empty()) continue;
    queue.push_back(&batch);
    if (batch.outline && has_uv(info)) outlines.push_back(outline_batch(batch, info));
  }
  for (const Batch& outline : outlines) queue.push_back(&outline);
  std::ranges::stable_sort(queue, {}, [&](const Batch* batch) {
    return std::pair(pipelines[batch->pipeline].stage, pipelines[batch->pipeline].rank);
  });

  auto sorted_before = std::exchange(sorted_, {});
  std::vector<Batch> draws;
  for (auto first = queue.begin(); first != queue.end();) {
    const CorePipelineInfo& info = pipelines[(*first)->pipeline];
    const auto end = std::find_if_not(first + 1, queue.end(), [&](const Batch* other) {
      return share_buffer(**first, *other, info);
    });
    Batch& draw = draws.emplace_back(**first);
    draw.mesh = join_quads({first, end}, info.format);
    first = end;
    if (!info.sorted || draw.mesh->vertex_count == 4) continue;

    const Placement placement{draw.mesh, std::bit_cast<Placement::second_type>(draw.model_offset)};
    std::shared_ptr<const Mesh>& sorted = sorted_before[placement];
    if (!sorted) sorted = far_quads_first(*draw.mesh, draw.model_offset);
    draw.mesh = sorted_[placement] = sorted;
  }
  return draws;
}

}  // namespace ingot
