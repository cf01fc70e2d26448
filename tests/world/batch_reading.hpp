// Looking inside batches.
#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <vector>

#include "passes/core/batch.hpp"

namespace ingot {

template <class CoreVertex>
std::vector<CoreVertex> vertices_of(const Batch& batch) {
  std::vector<CoreVertex> vertices(batch.mesh->vertex_data.size() / sizeof(CoreVertex));
  EXPECT_EQ(batch.mesh->stride_bytes, sizeof(CoreVertex));
  std::memcpy(static_cast<void*>(vertices.data()), batch.mesh->vertex_data.data(),
              vertices.size() * sizeof(CoreVertex));
  return vertices;
}

/// From the vertex numbered `first`.
template <class CoreVertex>
void expect_positions(const std::vector<CoreVertex>& vertices, std::size_t first,
                      const std::vector<Vec3<float>>& expected) {
  ASSERT_GE(vertices.size(), first + expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      EXPECT_NEAR(vertices[first + i].position[axis], expected[i][axis], 1e-5)
          << "vertex " << first + i << ", axis " << axis;
    }
  }
}

}  // namespace ingot
