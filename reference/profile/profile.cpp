#include "reference/profile/profile.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "reference/profile/count_frame.hpp"
#include "reference/profile/pass_places.hpp"
#include "reference/profile/waste.hpp"

namespace ingot {
namespace {

void add_counters(const Frame& frame, const SavedTargets& before, const ProfileOptions& options,
                  ProfileReport& report) {
  std::vector<std::optional<HeatMap>> heat_maps(frame.passes.size());
  CountOptions counting{options.backend.threads};
  if (options.heat_maps) {
    counting.on_cost_map = [&](std::size_t pass, const CostMap& map) {
      heat_maps[pass] = paint_heat_map(map);
    };
  }
  std::vector<PassCounts> counts = count_frame(frame, before, counting);
  report.waste = profiler::find_waste(frame, counts);

  profiler::PassPlaces places(frame.passes);
  for (PassProfile& pass : report.passes) {
    const std::optional<std::size_t> place = places.take(pass.name);
    if (!place) continue;
    pass.counters = counts[*place].counters;
    pass.lines = std::move(counts[*place].lines);
    pass.heat_map = std::move(heat_maps[*place]);
    report.totals += pass.counters;
    report.lines.insert(report.lines.end(), pass.lines.begin(), pass.lines.end());
  }
  merge_lines(report.lines);
  report.totals.target_bytes = 0;
  for (const Target& target : frame.targets) report.totals.target_bytes += size_bytes(target);
}

/// `run_timed` takes a back end and an `AfterTimedFrame`.
ProfileReport time_then_count(const auto& run_timed, int first_frame,
                              const ProfileOptions& options) {
  std::unique_ptr<Backend> backend = make_backend(options.backend);
  Frame last;
  SavedTargets before_last;
  const auto keep_last = [&](Frame frame, int still_to_come) {
    if (still_to_come == 1) {
      before_last = save_targets(*backend, frame);
      // If they shared their memory, the last frame would have to find more, on the clock.
      for (auto& [name, kept] : before_last) {
        kept = Texture::from_words(kept.format(), kept.width(), kept.height(), kept.to_words());
      }
    }
    if (still_to_come == 0) last = std::move(frame);
  };

  ProfileReport report{
      .backend = backend->description(),
      .is_timed_by_driver = is_gpu(options.backend.kind),
      .times = run_timed(*backend, options.counts ? keep_last : AfterTimedFrame())};
  backend.reset();
  for (const PassReport& pass : report.times.passes) report.passes.push_back({pass.name, pass.ms});
  if (options.counts) {
    report.counted_frame = first_frame + report.times.frames - 1;
    add_counters(last, before_last, options, report);
  }
  return report;
}

}  // namespace

ProfileReport profile_frames(const FrameSource& source, const ProfileOptions& options) {
  const auto run_timed = [&](Backend& backend, const AfterTimedFrame& after_frame) {
    return time_frames(source, backend, options.frames, after_frame);
  };
  return time_then_count(run_timed, 0, options);
}

ProfileReport profile_scenario(const Player& player, const ProfileOptions& options) {
  const auto run_timed = [&](Backend& backend, const AfterTimedFrame& after_frame) {
    return profile(player, backend, options.frames, after_frame);
  };
  ProfileReport report = time_then_count(run_timed, player.first_frame(), options);
  report.labels = player.pass_labels();
  return report;
}

Counters counters_of_group(const ProfileReport& report, std::span<const std::string> path) {
  Counters sum;
  for (const PassProfile& pass : report.passes) {
    const auto found = report.labels.find(pass.name);
    if (found == report.labels.end()) continue;
    const std::array own{found->second.stage, found->second.renderer, found->second.chunk_pass};
    if (std::ranges::mismatch(path, own).in1 != path.end()) continue;
    // The passes of a group mostly draw into the same targets.
    const std::uint64_t largest = std::max(sum.target_bytes, pass.counters.target_bytes);
    sum += pass.counters;
    sum.target_bytes = largest;
  }
  return sum;
}

}  // namespace ingot
