#include "passes/scenario/profile.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <utility>

namespace ingot {

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Profile profile(const Player& player, Backend& backend, int frames) {
  Profile result{.frames = std::max(frames, 2)};
  const auto time_frame = [&](int index) {
    const auto start = std::chrono::steady_clock::now();
    result.passes = backend.run(player.frame(index));
    const auto elapsed = std::chrono::steady_clock::now() - start;
    return std::chrono::duration<double, std::milli>(elapsed).count();
  };

  backend.reset_targets();
  result.first_frame_ms = time_frame(0);

  // Every frame has the same passes.
  std::vector<double> frame_ms;
  std::vector<std::vector<double>> pass_ms(result.passes.size());
  for (int index = 1; index < result.frames; ++index) {
    frame_ms.push_back(time_frame(index));
    for (std::size_t pass = 0; pass < pass_ms.size(); ++pass) {
      if (const auto ms = result.passes.at(pass).ms) pass_ms[pass].push_back(*ms);
    }
  }

  result.frame_ms = median(std::move(frame_ms));
  for (std::size_t pass = 0; pass < pass_ms.size(); ++pass) {
    if (!pass_ms[pass].empty()) result.passes[pass].ms = median(std::move(pass_ms[pass]));
  }
  return result;
}

}  // namespace ingot
