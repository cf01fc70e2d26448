// The pixels and vertices that each fault reached in one run of one pass.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <mutex>
#include <vector>

#include "glsl/ir/fault_site.hpp"

namespace ingot::sanitizing {

struct SightingKey {
  glsl::ir::FaultSite site;
  /// It reached the positions of vertices, and not pixels.
  bool moves_vertices = false;

  auto operator<=>(const SightingKey&) const = default;
};

struct Sighting {
  /// A pixel's `y << 32 | x`, or a vertex's `draw << 32 | gl_VertexID`.
  std::uint64_t first = std::numeric_limits<std::uint64_t>::max();
  /// There, as `glsl::ir::Fault` lists them.
  std::vector<std::uint32_t> details;
  std::int64_t count = 0;
};

/// Thread-safe.
class PassLog {
 public:
  PassLog(int width, int height) : quad_columns_((width + 1) / 2), quad_rows_((height + 1) / 2) {}

  /// For each quad, a bit for each pixel that the site has been counted at. Only the thread that
  /// shades a quad may touch its byte.
  std::uint8_t* counted_quads(const glsl::ir::FaultSite& site);
  [[nodiscard]] std::size_t quad_at(int x, int y) const {
    return static_cast<std::size_t>(y / 2) * quad_columns_ + x / 2;
  }

  void add(const SightingKey& key, Sighting more);

  /// Once the pass is over.
  [[nodiscard]] const std::map<SightingKey, Sighting>& sightings() const { return sightings_; }

 private:
  std::size_t quad_columns_;
  std::size_t quad_rows_;
  std::mutex mutex_;
  std::map<glsl::ir::FaultSite, std::vector<std::uint8_t>> quads_;
  std::map<SightingKey, Sighting> sightings_;
};

}  // namespace ingot::sanitizing
