#include "bench/bandwidth.hpp"

#include <tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <set>
#include <vector>

#include "raster/support/parallel.hpp"

namespace ingot::bench {
namespace {

std::size_t image_bytes(Format format, int width, int height) {
  return std::size_t{4} * words_per_texel(format) * width * height;
}

std::size_t bytes_of(const Frame& frame, const ImageSource& image) {
  if (const auto* id = std::get_if<TargetId>(&image)) {
    const Target& target = frame.target(*id);
    return image_bytes(target.format, target.width, target.height);
  }
  const Texture& texture = *std::get<std::shared_ptr<const Texture>>(image);
  return image_bytes(texture.format(), texture.width(), texture.height());
}

}  // namespace

std::size_t bytes_moved(const Frame& frame) {
  std::vector<bool> is_filled(frame.targets.size());
  for (std::size_t i = 0; i < is_filled.size(); ++i) is_filled[i] = frame.targets[i].persistent;
  const auto has_texels = [&](const ImageSource& image) {
    const auto* id = std::get_if<TargetId>(&image);
    return id == nullptr || is_filled[static_cast<std::size_t>(*id)];
  };

  std::size_t bytes = 0;
  for (const Pass& pass : frame.passes) {
    const auto* copy = std::get_if<CopyPass>(&pass.work);
    const auto* work = std::get_if<DrawPass>(&pass.work);
    const bool draws = work != nullptr && !work->draws.empty();
    if (work != nullptr && !draws) continue;
    if (draws) {
      std::set<ImageSource> inputs;
      for (const Draw& draw : work->draws) {
        for (const Input& input : draw.inputs) inputs.insert(input.image);
      }
      for (const ImageSource& input : inputs)
        bytes += has_texels(input) ? bytes_of(frame, input) : 0;
    }
    for (const TargetId output : outputs_of(pass)) {
      if (draws) bytes += bytes_of(frame, output);
      is_filled[static_cast<std::size_t>(output)] =
          draws || (copy != nullptr && has_texels(copy->source));
    }
  }
  return bytes;
}

double memcpy_bytes_per_second(int threads) {
  constexpr std::size_t piece_bytes = std::size_t{4} << 20;
  constexpr std::size_t pieces = 64;
  const std::vector<char> from(pieces * piece_bytes, 1);
  std::vector<char> to(from.size(), 2);
  tbb::task_arena arena(threads > 0 ? threads : tbb::task_arena::automatic);
  double best = 0;
  for (int attempt = 0; attempt < 5; ++attempt) {
    const auto start = std::chrono::steady_clock::now();
    arena.execute([&] {
      parallel_for_each_index(pieces, [&](std::size_t i) {
        std::memcpy(&to[i * piece_bytes], &from[i * piece_bytes], piece_bytes);
      });
    });
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    best = std::max(best, 2 * static_cast<double>(from.size()) / time.count());
  }
  return best;
}

}  // namespace ingot::bench
