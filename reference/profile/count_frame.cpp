#include "reference/profile/count_frame.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "glsl/jit/jit.hpp"
#include "passes/executor.hpp"
#include "raster/support/parallel.hpp"
#include "raster/texture/traffic.hpp"
#include "reference/profile/changes.hpp"
#include "reference/profile/count_fragments.hpp"
#include "reference/profile/count_geometry.hpp"

namespace ingot {
namespace profiler {
namespace {

/// A counting program, with the one that the CPU back end would draw with. Where there are both
/// forms, the GLSL is counted, since it has lines.
class PairedProgram final : public Program {
 public:
  explicit PairedProgram(const Shaders& shaders)
      : plain_(shaders.native ? shaders.native->simd : compile_glsl(shaders.glsl.value())),
        counting_(shaders.glsl ? make_counting_program(*shaders.glsl)
                               : make_counting_program(*shaders.native)) {}

  [[nodiscard]] const Program& plain() const { return *plain_; }

  [[nodiscard]] const ProgramInterface& interface() const override {
    return counting_->interface();
  }
  [[nodiscard]] std::unique_ptr<Kernel> bind_vertex(const Resources& resources) const override {
    return counting_->bind_vertex(resources);
  }
  [[nodiscard]] std::unique_ptr<Kernel> bind_fragment(
      const Resources& resources, const FragmentBinding& binding) const override {
    return counting_->bind_fragment(resources, binding);
  }

 private:
  std::shared_ptr<const Program> plain_;
  std::shared_ptr<const Program> counting_;
};

void draw_plainly(const Framebuffer& framebuffer, std::span<const DrawCall> calls) {
  std::vector<DrawCall> plain(calls.begin(), calls.end());
  for (DrawCall& call : plain)
    call.program = &dynamic_cast<const PairedProgram&>(*call.program).plain();
  draw(framebuffer, plain);
}

std::vector<DrawCall> for_counting(std::span<const DrawCall> calls) {
  // Instrumented code unrolls fewer loops, and only those that remain count against the limit.
  constexpr std::uint64_t most_unrolled_trips = 64;
  std::vector<DrawCall> counting(calls.begin(), calls.end());
  for (DrawCall& call : counting) {
    std::uint32_t& limit = call.resources.limits.iterations_per_invocation;
    limit = std::min<std::uint64_t>((limit + std::uint64_t{1}) * most_unrolled_trips,
                                    std::numeric_limits<std::int32_t>::max());
    call.resources.limits.iterations_per_pass = std::numeric_limits<std::int64_t>::max();
  }
  return counting;
}

/// The colours, then any depth.
std::vector<Texture> contents_of(const Framebuffer& framebuffer) {
  std::vector<Texture> contents;
  contents.reserve(framebuffer.colors.size() + 1);
  for (const Texture* color : framebuffer.colors) contents.push_back(*color);
  if (framebuffer.depth) contents.push_back(*framebuffer.depth);
  return contents;
}

PassCounts draw_and_count(const Framebuffer& framebuffer, std::span<const DrawCall> calls,
                          CostMap* map) {
  std::vector<Texture> before = contents_of(framebuffer);
  Framebuffer as_found;
  for (std::size_t c = 0; c < framebuffer.colors.size(); ++c) as_found.colors.push_back(&before[c]);
  if (framebuffer.depth) as_found.depth = &before.back();
  draw_plainly(framebuffer, calls);
  const std::vector<Texture> after = contents_of(framebuffer);

  const Rect bounds = framebuffer.bounds();
  if (map) *map = {bounds.width, bounds.height};
  std::vector<DrawCall> counting = for_counting(calls);
  std::vector<StageWork> geometry(calls.size());
  parallel_for_each_index(
      calls.size(), [&](std::size_t i) { geometry[i] = count_geometry(counting[i], bounds); });
  StageWork work = count_fragments(as_found, std::move(counting), map ? &map->costs : nullptr);
  for (const StageWork& of_draw : geometry) work.add(of_draw);

  PassCounts counts{work.counters, std::move(work.lines)};
  merge_lines(counts.lines);
  counts.counters.pixels_changed = count_changed_pixels(before, after);
  // With several targets, what one of them looks like says little.
  if (after.size() == 1 && !framebuffer.colors.empty() && counts.counters.pixels != 0) {
    counts.likeness = find_likeness(after.front(), calls, counts.counters);
  }
  return counts;
}

void add_targets(const Frame& frame, const Pass& pass, Counters& counters) {
  for (const TargetId id : outputs_of(pass)) counters.target_bytes += size_bytes(frame.target(id));
  if (std::holds_alternative<DrawPass>(pass.work)) return;
  counters.bytes_written = counters.target_bytes;
  if (std::holds_alternative<CopyPass>(pass.work)) counters.bytes_read = counters.target_bytes;
}

}  // namespace
}  // namespace profiler

std::uint64_t size_bytes(const Target& target) {
  return static_cast<std::uint64_t>(target.width) * target.height * bytes_per_texel(target.format);
}

std::vector<PassCounts> count_frame(const Frame& frame, const SavedTargets& before,
                                    const CountOptions& options) {
  std::vector<PassCounts> passes;
  PassCounts running;
  const auto rasterize = [&](const Framebuffer& framebuffer, std::span<const DrawCall> calls) {
    CostMap map;
    running = profiler::draw_and_count(framebuffer, calls, options.on_cost_map ? &map : nullptr);
    if (options.on_cost_map && running.counters.pixels != 0)
      options.on_cost_map(passes.size(), map);
    return DrawCounters{running.counters.triangles, running.counters.fragments};
  };
  const std::unique_ptr<Backend> backend =
      make_executor({.rasterize = rasterize,
                     .make_program =
                         [](const Shaders& shaders) {
                           return std::make_shared<profiler::PairedProgram>(shaders);
                         },
                     .threads = options.threads,
                     .binds_ahead = true});
  restore_targets(*backend, before);
  backend->run(frame, [&](const Pass& pass) {
    profiler::add_targets(frame, pass, running.counters);
    passes.push_back(std::exchange(running, {}));
  });
  return passes;
}

}  // namespace ingot
