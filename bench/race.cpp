#include "bench/race.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <utility>

#include "bench/images.hpp"
#include "bench/table.hpp"
#include "passes/scenario/profile.hpp"
#include "reference/gl/gl_backend.hpp"
#include "reference/golden/png_writer.hpp"

namespace ingot::bench {
namespace {

double wall_ms() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::milli>(now).count();
}

double cpu_ms() { return static_cast<double>(std::clock()) * 1000 / CLOCKS_PER_SEC; }

/// One back end's way through a workload. Building a frame is not timed.
class Side {
 public:
  Side(std::unique_ptr<Backend> backend, const FrameSource& frames, const RaceOptions& options)
      : backend_(std::move(backend)),
        frames_(&frames),
        now_ms_(options.cpu_time ? cpu_ms : wall_ms),
        first_frame_ms_(time_next()) {}

  void take_turn() {
    for (int i = 0; i < frames_per_turn; ++i) frame_ms_.push_back(time_next());
  }

  [[nodiscard]] double first_frame_ms() const { return first_frame_ms_; }
  [[nodiscard]] double median_ms() const { return median(frame_ms_); }
  [[nodiscard]] Texture read(const std::string& target) const { return backend_->read(target); }

 private:
  double time_next() {
    const Frame frame = (*frames_)(next_++);
    const double start_ms = now_ms_();
    backend_->run(frame);
    return now_ms_() - start_ms;
  }

  std::unique_ptr<Backend> backend_;
  const FrameSource* frames_;
  double (*now_ms_)();
  int next_ = 0;
  double first_frame_ms_;
  std::vector<double> frame_ms_;
};

}  // namespace

std::unique_ptr<Backend> make_peer(const RaceOptions& options) {
  return make_gl_backend({.threads = options.threads, .software = true, .time_passes = false});
}

void race(benchmark::State& state, const Workload& workload, const RaceOptions& options) {
  const FrameSource frames = workload.load(options.size);
  Side ingot(make_backend({.shaders = workload.shaders, .threads = options.threads}), frames,
             options);
  Side peer(make_peer(options), frames, options);
  while (state.KeepRunning()) {
    ingot.take_turn();
    peer.take_turn();
    state.SetIterationTime(ingot.median_ms() / 1000);
  }

  const Texture ours = ingot.read(workload.target);
  const Texture theirs = peer.read(workload.target);
  const Agreement pixels = agreement(ours, theirs);
  state.counters = {{counter::ingot_ms, ingot.median_ms()},
                    {counter::llvmpipe_ms, peer.median_ms()},
                    {counter::ratio, peer.median_ms() / ingot.median_ms()},
                    {counter::ingot_first_ms, ingot.first_frame_ms()},
                    {counter::llvmpipe_first_ms, peer.first_frame_ms()},
                    {counter::exact_share, pixels.exact_share},
                    {counter::within_3_share, pixels.within_3_share}};

  if (options.picture_folder.empty()) return;
  std::string stem = workload.name;
  std::ranges::replace_if(stem, [](char c) { return c == '/' || c == ':'; }, '_');
  std::filesystem::create_directories(options.picture_folder);
  write_png(options.picture_folder / (stem + ".ingot.png"), ours);
  write_png(options.picture_folder / (stem + ".llvmpipe.png"), theirs);
}

}  // namespace ingot::bench
