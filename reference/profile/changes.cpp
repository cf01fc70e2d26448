#include "reference/profile/changes.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <numeric>

#include "raster/support/parallel.hpp"

namespace ingot::profiler {
namespace {

constexpr int rows_per_task = 32;

/// Exact up to `most`, and otherwise anything larger.
std::uint64_t count_differing(std::span<const Texture> these, std::span<const Texture> those,
                              std::uint64_t most) {
  const int width = these.front().width();
  const int height = these.front().height();
  std::atomic<std::uint64_t> total = 0;
  parallel_for_each_index((height - 1) / rows_per_task + 1, [&](std::size_t task) {
    std::vector<std::uint32_t> differences(width);
    const int first = static_cast<int>(task) * rows_per_task;
    for (int y = first; y < std::min(first + rows_per_task, height) && total <= most; ++y) {
      std::ranges::fill(differences, 0);
      for (std::size_t i = 0; i < these.size(); ++i) {
        for (int plane = 0; plane < words_per_texel(these[i].format()); ++plane) {
          const std::uint32_t* a = these[i].words().row(y, plane);
          const std::uint32_t* b = those[i].words().row(y, plane);
          for (std::size_t x = 0; x < differences.size(); ++x) differences[x] |= a[x] ^ b[x];
        }
      }
      total += width - std::ranges::count(differences, 0U);
    }
  });
  return total;
}

}  // namespace

std::uint64_t count_changed_pixels(std::span<const Texture> before,
                                   std::span<const Texture> after) {
  return count_differing(before, after, std::numeric_limits<std::uint64_t>::max());
}

std::optional<Likeness> find_likeness(const Texture& after, std::span<const DrawCall> calls,
                                      const Counters& counters) {
  std::uint64_t most = counters.pixels / 100;
  std::optional<Likeness> nearest;
  const auto consider = [&](Likeness::Kind kind, const std::string& sampler, std::uint64_t count) {
    if (count > most || (nearest && count == most)) return;
    nearest = {kind, sampler, count};
    most = count;
  };
  const auto distance_to = [&](const Texture& other) {
    return count_differing({&after, 1}, {&other, 1}, most);
  };
  consider(Likeness::Kind::Unchanged, "", counters.pixels_changed);
  if (nearest) return nearest;

  // Data sits in corners and along edges, so the common value is sought away from them.
  Texture constant(after.format(), after.width(), after.height());
  constant.clear(after.texel(after.width() * 5 / 8, after.height() * 5 / 8));
  consider(Likeness::Kind::Constant, "", distance_to(constant));
  for (const auto& [name, sampler] : calls.back().resources.samplers) {
    const Texture& input = sampler.texture;
    if (input.format() == after.format() && input.width() == after.width() &&
        input.height() == after.height()) {
      consider(Likeness::Kind::Input, name, distance_to(input));
    }
  }
  return nearest;
}

}  // namespace ingot::profiler
