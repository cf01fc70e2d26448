#include "reference/profile/waste.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>

#include "reference/profile/tables.hpp"

namespace ingot::profiler {
namespace {

/// A pass with fewer fragments or triangles is not worth a word.
constexpr std::uint64_t least_work = 1024;
/// Nor is one with less of the frame's cost, unless all its work is lost.
constexpr std::uint64_t least_percent_of_frame = 2;

/// Whether nothing of what the targets held shows afterwards.
bool replaces_targets(const Frame& frame, const Pass& pass, const Counters& counters) {
  const auto* work = std::get_if<DrawPass>(&pass.work);
  if (work == nullptr) return true;
  if (work->depth || work->colors.size() != 1 || counters.fragments_discarded != 0) return false;
  const Target& target = frame.target(work->colors.front());
  return counters.pixels == static_cast<std::uint64_t>(target.width) * target.height &&
         std::ranges::all_of(work->draws,
                             [](const Draw& each) { return each.state.colors[0] == ColorState{}; });
}

void add_sources(const Pass& pass, std::set<TargetId>& targets) {
  const auto add = [&](const ImageSource& image) {
    if (const auto* id = std::get_if<TargetId>(&image)) targets.insert(*id);
  };
  if (const auto* copy = std::get_if<CopyPass>(&pass.work)) add(copy->source);
  const auto* work = std::get_if<DrawPass>(&pass.work);
  if (work == nullptr) return;
  if (work->depth) add(*work->depth);
  for (const Draw& each : work->draws) {
    for (const Input& input : each.inputs) add(input.image);
  }
}

/// By pass: whether it can reach main, a persistent target or what the last pass draws.
std::vector<bool> find_needed_passes(const Frame& frame, std::span<const PassCounts> counts) {
  std::set<TargetId> wanted;
  for (std::size_t i = 0; i < frame.targets.size(); ++i) {
    const Target& target = frame.targets[i];
    if (target.persistent || target.name == "main") wanted.insert(static_cast<TargetId>(i));
  }
  std::vector<bool> needed(frame.passes.size());
  for (std::size_t i = frame.passes.size(); i-- > 0;) {
    const Pass& pass = frame.passes[i];
    const std::vector<TargetId> outputs = outputs_of(pass);
    needed[i] = i + 1 == frame.passes.size() ||
                std::ranges::any_of(outputs, [&](TargetId id) { return wanted.contains(id); });
    if (!needed[i]) continue;
    const bool replaces = replaces_targets(frame, pass, counts[i].counters);
    for (const TargetId id : outputs) {
      if (replaces) {
        wanted.erase(id);
      } else {
        wanted.insert(id);
      }
    }
    add_sources(pass, wanted);
  }
  return needed;
}

std::uint64_t screen_pixels(const Frame& frame) {
  const std::optional<TargetId> main = frame.find_target("main");
  if (!main) return 0;
  return static_cast<std::uint64_t>(frame.target(*main).width) * frame.target(*main).height;
}

std::string percent(std::uint64_t part, std::uint64_t whole) {
  return fmt::format("{}%", part * 100 / whole);
}

class PassCritic {
 public:
  PassCritic(const Frame& frame, const Pass& pass, const PassCounts& counts,
             std::vector<Finding>& findings)
      : frame_(frame), pass_(pass), counts_(counts), is_(counts.counters), findings_(findings) {}

  void note_unused() {
    if (is_.fragments_shaded < least_work) return;
    add("unused-output",
        fmt::format("shades {} fragments into '{}', and nothing uses them",
                    grouped(is_.fragments_shaded), target().name),
        "remove the pass, or check the inputs of the passes after it");
  }

  void note_few_changes() {
    if (!counts_.likeness || is_.pixels < std::max(least_work, screen_pixels(frame_) / 4)) return;
    const auto& [kind, sampler, differing] = *counts_.likeness;
    const std::string shades = fmt::format("shades {} pixels", grouped(is_.pixels));
    const std::string few = differing == 0 ? "none" : "only " + grouped(differing);
    if (kind == Likeness::Kind::Unchanged) {
      add("few-pixels-change",
          fmt::format("{} of '{}' and changes {} in this frame", shades, target().name, few),
          "if most frames are like this, use a target of a few texels or draw a smaller quad");
    } else if (kind == Likeness::Kind::Constant) {
      add("few-pixels-change",
          fmt::format("{} of '{}', of which {} differ from the rest", shades, target().name, few),
          "if most frames are like this, use a target of a few texels");
    } else if (differing != 0 || is_.texel_fetches > is_.fragments_shaded + is_.vertices) {
      // A plain copy is how a chain gets back to main.
      add("few-pixels-change",
          fmt::format("{}, of which {} differ from its input '{}'", shades, few, sampler),
          "if most frames are like this, draw only the part that differs, or merge the pass into "
          "another");
    }
  }

  void note_poor_ratios() {
    if (is_.triangles >= least_work && is_.triangles_drawn * 10 <= is_.triangles) {
      add("culled-geometry",
          fmt::format("draws only {} of its {} triangles", grouped(is_.triangles_drawn),
                      grouped(is_.triangles)),
          "leave out what is off the screen before it is submitted");
    }
    if (is_.fragments_shaded < least_work || is_.cost() == 0) return;
    if (is_.overdraw() >= 3) {
      add("overdraw", fmt::format("shades each of its pixels {:.1f} times", is_.overdraw()),
          "draw what is opaque from near to far, and blend fewer or smaller layers");
    }
    if (is_.fragments_discarded * 4 >= is_.fragments_shaded * 3) {
      add("discards",
          fmt::format("discards {} of its fragments",
                      percent(is_.fragments_discarded, is_.fragments_shaded)),
          "fit the geometry to what is kept");
    }
    if (is_.helper_lanes > is_.fragments_shaded) {
      add("small-triangles",
          fmt::format("fills only {} of the lanes in its 2x2 quads",
                      percent(is_.fragments_shaded, is_.fragments_shaded + is_.helper_lanes)),
          "a GPU shades whole quads, so use fewer and larger triangles in the distance");
    }
    note_divergence();
  }

 private:
  [[nodiscard]] const Target& target() const { return frame_.target(outputs_of(pass_).front()); }

  void note_divergence() {
    if (is_.idle_operations * 4 <= is_.operations) return;
    add("divergence",
        fmt::format("has lanes wait for their neighbours, for {} more operations",
                    percent(is_.idle_operations, is_.operations)),
        "neighbouring pixels part most often here, and a GPU runs both ways for each");
    const auto splits = [](const LineCost& line) { return line.counters.divergent_branches; };
    const LineCost& worst = *std::ranges::max_element(counts_.lines, {}, splits);
    findings_.back().location = worst.location;
    findings_.back().excerpt = worst.text;
  }

  void add(std::string code, const std::string& what, std::string hint) {
    findings_.push_back({.severity = Severity::Warning,
                         .code = std::move(code),
                         .location = pass_.location,
                         .message = fmt::format("pass '{}' {}", pass_.name, what),
                         .hint = std::move(hint),
                         .details = {{"pass", pass_.name}}});
  }

  const Frame& frame_;
  const Pass& pass_;
  const PassCounts& counts_;
  const Counters& is_;
  std::vector<Finding>& findings_;
};

}  // namespace

std::vector<Finding> find_waste(const Frame& frame, std::span<const PassCounts> counts) {
  const auto cost_of = [&](std::size_t i) { return counts[i].counters.cost(); };
  std::vector<std::size_t> order(counts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), cost_of);
  std::uint64_t frame_cost = 0;
  for (const std::size_t i : order) frame_cost += cost_of(i);

  const std::vector<bool> needed = find_needed_passes(frame, counts);
  std::vector<Finding> findings;
  for (const std::size_t i : order) {
    PassCritic critic(frame, frame.passes[i], counts[i], findings);
    if (!needed[i]) {
      critic.note_unused();
      continue;
    }
    critic.note_few_changes();
    if (cost_of(i) * 100 >= frame_cost * least_percent_of_frame) critic.note_poor_ratios();
  }
  return findings;
}

}  // namespace ingot::profiler
