#include "reference/profile/count_fragments.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <mutex>
#include <optional>
#include <utility>

#include "raster/pipeline/packed_colors.hpp"
#include "raster/texture/traffic.hpp"
#include "reference/oracle/targets.hpp"

namespace ingot::profiler {
namespace {

/// What the draws of a pass share. No two threads have one pixel, so it needs no lock.
struct PassPixels {
  int width = 0;
  /// A copy of the pass's depth.
  std::optional<oracle::Target> depth;
  std::vector<std::uint8_t> is_shaded;
  std::vector<std::uint64_t>* costs = nullptr;
};

struct RunLane {
  const Run& run;
  int column;
  int row;

  [[nodiscard]] std::uint32_t& in(Channel& channel) const { return channel.rows[row][column]; }
  [[nodiscard]] float real(const Channel& channel) const {
    return std::bit_cast<float>(channel.rows[row][column]);
  }
  [[nodiscard]] int x() const {
    return static_cast<int>(real(run.inputs[fragment_input::frag_coord]));
  }
  [[nodiscard]] int y() const {
    return static_cast<int>(real(run.inputs[fragment_input::frag_coord + 1]));
  }
  [[nodiscard]] float z() const { return real(run.inputs[fragment_input::frag_coord + 2]); }
};

/// By column, which is the order of their triangles.
void for_each_lane(const Run& run, const Channel& mask, const auto& visit) {
  for (int column = 0; column < run.columns; ++column) {
    for (int row = 0; row < 2; ++row) {
      if (mask.rows[row][column] != 0) visit(RunLane{run, column, row});
    }
  }
}

std::uint64_t count_lanes(const Run& run) {
  std::uint32_t count = 0;
  for (const auto& row : run.live->rows) {
    for (int column = 0; column < run.columns; ++column) count += row[column] & 1U;
  }
  return count;
}

std::uint64_t count_quads(const Run& run) {
  const auto& [lower, upper] = run.live->rows;
  std::uint32_t count = 0;
  for (int i = 0; i < run.columns; i += 2) {
    count += (lower[i] | lower[i + 1] | upper[i] | upper[i + 1]) & 1U;
  }
  return count;
}

bool tests_or_writes_depth(const DrawCall& call) {
  return call.state.depth_write || call.state.depth_compare != Compare::Always;
}

/// Stands in for one draw's program. Since it may discard, it is handed every covered fragment.
class DrawCounter final : public Program {
 public:
  DrawCounter(const DrawCall& call, const Framebuffer& framebuffer, PassPixels& pixels)
      : program_(*call.program),
        own_(program_.interface()),
        shown_(own_),
        pixels_(pixels),
        packed_colors_(pipeline::packed_colors_of(call, framebuffer)),
        uses_depth_(framebuffer.depth != nullptr && tests_or_writes_depth(call)),
        compare_(call.state.depth_compare),
        keeps_depth_(uses_depth_ && call.state.depth_write) {
    shown_.discards = true;
    shown_.writes_depth = false;
    const auto colors = std::min<std::size_t>(own_.color_outputs, framebuffer.colors.size());
    shades_ = colors > 0 || own_.discards || own_.writes_depth;
    for (std::size_t c = 0; c < colors; ++c) {
      const ColorState& state = call.state.colors[c];
      if (std::ranges::count(state.write_mask, true) == 0) continue;
      const int bytes = bytes_per_texel(framebuffer.colors[c]->format());
      written_bytes_ += bytes;
      if (state.blend) blended_bytes_ += bytes;
    }
    const int depth_bytes = uses_depth_ ? bytes_per_texel(framebuffer.depth->format()) : 0;
    if (keeps_depth_) written_bytes_ += depth_bytes;
    if (compare_ != Compare::Always) tested_bytes_ = depth_bytes;
  }

  [[nodiscard]] const ProgramInterface& interface() const override { return shown_; }

  [[nodiscard]] std::unique_ptr<Kernel> bind_vertex(const Resources& resources) const override {
    return program_.bind_vertex(resources);
  }

  [[nodiscard]] std::unique_ptr<Kernel> bind_fragment(
      const Resources& resources, const FragmentBinding& binding) const override {
    if (shades_)
      stage_ = program_.bind_fragment(resources, {packed_colors_, binding.any_vertex_varyings});
    return std::make_unique<Receiver>(*this);
  }

  [[nodiscard]] StageWork work() const {
    StageWork work = stage_ ? as_counting(*stage_).work() : StageWork{};
    Counters& counters = work.counters;
    counters += total_;
    counters.bytes_read +=
        counters.fragments_covered * tested_bytes_ + counters.fragments * blended_bytes_;
    counters.bytes_written += counters.fragments * written_bytes_;
    return work;
  }

 private:
  class Receiver final : public Kernel {
   public:
    explicit Receiver(const DrawCounter& counter) : counter_(counter) {}

    /// The draw itself has already been held to the limit on a pass's loops.
    [[nodiscard]] RunResult shade(const Run& run) const override {
      return {.endless_loop = counter_.receive(run)};
    }
    [[nodiscard]] bool reads_input(int channel) const override {
      return channel < fragment_input::frag_coord + (counter_.uses_depth_ ? 3 : 2) ||
             (counter_.stage_ && counter_.stage_->reads_input(channel));
    }

   private:
    const DrawCounter& counter_;
  };

  std::optional<EndlessLoop> receive(const Run& run) const {
    Counters sum{.fragments_covered = count_lanes(run)};
    if (uses_depth_ && !own_.writes_depth) {
      if (auto endless = test_depth_early(run)) return endless;
    }
    sum.fragments_shaded = count_lanes(run);
    sum.helper_lanes = 4 * count_quads(run) - sum.fragments_shaded;
    if (sum.fragments_shaded != 0) {
      if (auto endless = shade_and_mark(run, sum.pixels)) return endless;
    }
    sum.fragments_discarded = sum.fragments_shaded - count_lanes(run);
    if (uses_depth_ && own_.writes_depth) {
      for_each_lane(run, *run.live, [&](const RunLane& lane) {
        test_depth(lane, lane.real(run.outputs[fragment_output::depth]), keeps_depth_);
      });
    }
    sum.fragments = count_lanes(run);
    const std::scoped_lock lock(mutex_);
    total_ += sum;
    return std::nullopt;
  }

  void test_depth(const RunLane& lane, float depth, bool keeps) const {
    if (!pixels_.depth->passes_depth_test(lane.x(), lane.y(), compare_, depth)) {
      lane.in(*lane.run.live) = 0;
    } else if (keeps) {
      pixels_.depth->write(lane.x(), lane.y(), {depth});
    }
  }

  /// A fragment hides later ones of the same run unless it is discarded, which takes a trial.
  std::optional<EndlessLoop> test_depth_early(const Run& run) const {
    const bool needs_trial = own_.discards && keeps_depth_;
    if (needs_trial && compare_ != Compare::NotEqual) {
      for_each_lane(run, *run.live,
                    [&](const RunLane& lane) { test_depth(lane, lane.z(), false); });
    }
    Channel survivors = *run.live;
    if (needs_trial) {
      Run trial = run;
      trial.live = &survivors;
      if (auto endless = stage_->shade(trial).endless_loop) return endless;
    }
    for_each_lane(run, *run.live, [&](const RunLane& lane) {
      test_depth(lane, lane.z(), keeps_depth_ && lane.in(survivors) != 0);
    });
    return std::nullopt;
  }

  std::optional<EndlessLoop> shade_and_mark(const Run& run, std::uint64_t& new_pixels) const {
    const auto place = [&](const RunLane& lane) {
      return static_cast<std::size_t>(lane.y()) * pixels_.width + lane.x();
    };
    std::uint8_t* const is_shaded = pixels_.is_shaded.data();
    std::uint64_t marked = 0;
    for_each_lane(run, *run.live, [&](const RunLane& lane) {
      marked += 1U - std::exchange(is_shaded[place(lane)], 1);
    });
    new_pixels = marked;
    if (!stage_) return std::nullopt;
    if (!pixels_.costs) return as_counting(*stage_).count(run, nullptr).endless_loop;

    const Channel shaded = *run.live;
    LaneCosts costs{};
    const RunResult result = as_counting(*stage_).count(run, &costs);
    for_each_lane(run, shaded, [&](const RunLane& lane) {
      (*pixels_.costs)[place(lane)] += costs[lane.row][lane.column];
    });
    return result.endless_loop;
  }

  const Program& program_;
  const ProgramInterface& own_;
  ProgramInterface shown_;
  PassPixels& pixels_;
  /// As in the real pass, for which the stage was compiled ahead.
  std::uint32_t packed_colors_;
  bool uses_depth_;
  Compare compare_;
  bool keeps_depth_;
  /// False if the fragment stage can change nothing.
  bool shades_ = true;
  /// For each fragment.
  int tested_bytes_ = 0;
  int blended_bytes_ = 0;
  int written_bytes_ = 0;

  /// Kept past the draw, for its totals.
  mutable std::unique_ptr<Kernel> stage_;
  mutable std::mutex mutex_;
  mutable Counters total_;
};

}  // namespace

StageWork count_fragments(const Framebuffer& framebuffer, std::vector<DrawCall> calls,
                          std::vector<std::uint64_t>* pixel_costs) {
  const Rect bounds = framebuffer.bounds();
  const std::size_t area = static_cast<std::size_t>(bounds.width) * bounds.height;
  PassPixels pixels{
      .width = bounds.width, .is_shaded = std::vector<std::uint8_t>(area), .costs = pixel_costs};
  if (pixel_costs) pixel_costs->assign(area, 0);
  std::optional<Texture> depth;
  if (framebuffer.depth != nullptr && std::ranges::any_of(calls, tests_or_writes_depth)) {
    pixels.depth.emplace(depth.emplace(*framebuffer.depth));
  }

  std::deque<DrawCounter> counters;
  for (DrawCall& call : calls) {
    call.program = &counters.emplace_back(call, framebuffer, pixels);
    call.state.depth_compare = Compare::Always;
    call.state.depth_write = false;
  }
  // Never touched. Its format sets the unit of polygon offset.
  Texture canvas(framebuffer.depth ? framebuffer.depth->format() : Format::Depth32f, bounds.width,
                 bounds.height);
  draw({.depth = &canvas}, calls);

  StageWork all;
  for (const DrawCounter& counter : counters) all.add(counter.work());
  return all;
}

}  // namespace ingot::profiler
