// The pipeline's own ways into a mesh, which spread its checks and reads over the threads.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "raster/pipeline/mesh.hpp"
#include "raster/program/program.hpp"

namespace ingot::pipeline {

/// The indices of each part that is not empty. Checks all that `checked_parts` does but those.
std::vector<std::span<const std::uint32_t>> index_spans(const Mesh& mesh,
                                                        std::span<const IndexRange> ranges);

/// There must be an index. Throws InputError for one past the vertices.
MeshPart checked_part(const Mesh& mesh, std::span<const std::uint32_t> indices);

/// As `read_component`, into one row of each component's channel.
void read_components(const Mesh& mesh,
                     std::span<const std::pair<int, AttributeComponent>> components,
                     std::span<const std::uint32_t> vertices, Channel* channels, int row);

}  // namespace ingot::pipeline
