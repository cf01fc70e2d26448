#include "reference/judge/sieve.hpp"

#include <algorithm>
#include <bit>

#include "raster/program/uniform_block.hpp"
#include "raster/program/variation.hpp"

namespace ingot::judge {
namespace {

constexpr int corners_per_row = max_run_columns / 3 * 3;

/// Runs a vertex stage on the corners of triangles, for their positions.
class CornerShader {
 public:
  explicit CornerShader(const DrawCall& call)
      : call_(call),
        resources_(call.resources),
        inputs_(vertex_input::attributes + 4 * call.program->interface().attributes.size()),
        outputs_(vertex_output::varyings + call.program->interface().varyings.size()) {
    // The cheapest code that the variations have already compiled.
    resources_.uniforms[std::string(variation_block)] = block_words(Variation{});
    kernel_ = call.program->bind_vertex(resources_);
  }

  /// At most two rows of them.
  void shade(std::span<const std::uint32_t> corners) {
    live_ = {};
    for (int row = 0; row < 2; ++row) {
      const std::span ids = corners.first(std::min<std::size_t>(corners.size(), corners_per_row));
      corners = corners.subspan(ids.size());
      std::fill_n(live_.rows[row].begin(), ids.size(), ~0U);
      std::ranges::copy(ids, inputs_[vertex_input::vertex_id].rows[row].begin());
      int channel = vertex_input::attributes;
      for (const AttributeInput& input : call_.program->interface().attributes) {
        const VertexAttribute* attribute = find_attribute(*call_.mesh, input.name);
        for (int i = 0; i < 4; ++i, ++channel) {
          if (!kernel_->reads_input(channel)) continue;
          read_component(*call_.mesh, {attribute, i, input.is_integer}, ids,
                         inputs_[channel].rows[row].data());
        }
      }
    }
    static_cast<void>(kernel_->shade({max_run_columns, &live_, inputs_.data(), outputs_.data()}));
  }

  [[nodiscard]] float position(int corner, int axis) const {
    const Channel& channel = outputs_[vertex_output::position + axis];
    return std::bit_cast<float>(channel.rows[corner / corners_per_row][corner % corners_per_row]);
  }

 private:
  Channel live_{};
  const DrawCall& call_;
  Resources resources_;
  std::vector<Channel> inputs_;
  std::vector<Channel> outputs_;
  std::unique_ptr<Kernel> kernel_;
};

bool may_cover(const CornerShader& shader, int first_corner, const Rect& viewport,
               const Focus& focus) {
  constexpr float limit = 0x1p20F;
  const std::array<float, 2> half{viewport.width * 0.5F, viewport.height * 0.5F};
  std::array low{limit, limit};
  std::array high{-limit, -limit};
  int in_front = 0;
  for (int corner = first_corner; corner < first_corner + 3; ++corner) {
    const float w = shader.position(corner, 3);
    in_front += w > 0 ? 1 : 0;
    for (int axis = 0; axis < 2; ++axis) {
      const float pixel = (shader.position(corner, axis) / w + 1) * half[axis];
      low[axis] = std::max(-limit, std::min(low[axis], pixel));
      high[axis] = std::min(limit, std::max(high[axis], pixel));
    }
  }
  if (in_front < 3) return in_front > 0;
  // A pixel more on each side, for the variations to move it in.
  const Vec2<int> from{static_cast<int>(low[0]) - 1, static_cast<int>(low[1]) - 1};
  return focus.touches({viewport.x + from.x, viewport.y + from.y,
                        static_cast<int>(high[0]) + 2 - from.x,
                        static_cast<int>(high[1]) + 2 - from.y});
}

}  // namespace

std::vector<IndexRange> sieve_triangles(const DrawCall& call, const std::vector<IndexRange>& ranges,
                                        const Focus& focus) {
  std::vector<std::uint32_t> corners;
  std::vector<int> places;
  for (const IndexRange& range : ranges) {
    const std::span indices = indices_in(*call.mesh, range);
    for (int i = 0; i + 3 <= range.count; i += 3) {
      corners.insert(corners.end(), indices.begin() + i, indices.begin() + i + 3);
      places.push_back(range.first + i);
    }
  }
  std::vector<IndexRange> kept;
  if (corners.empty()) return kept;
  CornerShader shader(call);
  const Rect viewport = call.viewport(focus.whole());
  for (std::size_t first = 0; first < corners.size(); first += 2 * corners_per_row) {
    const auto count = std::min<int>(corners.size() - first, 2 * corners_per_row);
    shader.shade(std::span(corners).subspan(first, count));
    for (int corner = 0; corner < count; corner += 3) {
      if (!may_cover(shader, corner, viewport, focus)) continue;
      const int place = places[(first + corner) / 3];
      if (kept.empty() || kept.back().first + kept.back().count != place)
        kept.push_back({place, 0});
      kept.back().count += 3;
    }
  }
  return kept;
}

}  // namespace ingot::judge
