#include "reference/sanitize/sanitizer.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "passes/executor.hpp"
#include "passes/pack/text.hpp"
#include "reference/sanitize/watched_draw.hpp"
#include "reference/sanitize/wording.hpp"

namespace ingot {
namespace sanitizing {
namespace {

/// The samplers of a draw that read a target which it can change.
std::set<std::string> feedback_samplers(const DrawPass& pass, const Draw& draw) {
  std::set<TargetId> written;
  for (std::size_t color = 0; color < pass.colors.size(); ++color) {
    if (std::ranges::count(draw.state.colors[color].write_mask, true) > 0) {
      written.insert(pass.colors[color]);
    }
  }
  if (pass.depth && draw.state.depth_write) written.insert(*pass.depth);

  std::set<std::string> samplers;
  for (const Input& input : draw.inputs) {
    const auto* target = std::get_if<TargetId>(&input.image);
    if (target != nullptr && written.contains(*target)) samplers.insert(input.sampler);
  }
  return samplers;
}

/// One fault in one pass, over all frames.
struct Record {
  std::string pass;
  SourceLocation pass_location;
  SightingKey key;
  /// With the details of the first frame, and the count of all.
  Sighting seen;
  int first_frame = 0;
  int last_frame = 0;
  int frames = 1;

  [[nodiscard]] Finding finding() const {
    Finding made = describe_fault(key.site, seen.details);
    const std::int64_t low = static_cast<std::uint32_t>(seen.first);
    const auto high = static_cast<std::int64_t>(seen.first >> 32U);
    made.details.insert(made.details.begin(), {"pass", pass});
    made.details.push_back({"frame", std::int64_t{first_frame}});
    made.details.push_back(key.moves_vertices ? FindingDetail{"vertex", low}
                                              : FindingDetail{"pixel", std::vector{low, high}});
    made.details.push_back({"count", seen.count});
    if (frames > 1) made.details.push_back({"frames", std::int64_t{frames}});
    return made;
  }

  /// The file that would have to change, besides that of the site. Empty if there is none.
  [[nodiscard]] std::string other_culprit() const {
    using enum glsl::ir::Fault;
    if (key.site.fault == UnsetVarying) return key.site.operation;
    return key.site.fault == Feedback || key.site.fault == UnboundBlock ? pass_location.file : "";
  }
};

}  // namespace
}  // namespace sanitizing

using namespace sanitizing;  // NOLINT(google-build-using-namespace)

class Sanitizer::Runner final : public Backend {
 public:
  Runner(const SanitizerOptions& options, int first_frame)
      : frame_index_(first_frame),
        executor_(make_executor(
            {.rasterize =
                 [this](const Framebuffer& framebuffer, std::span<const DrawCall> calls) {
                   return rasterize(framebuffer, calls);
                 },
             .make_program = [this](const Shaders& shaders) { return make_program(shaders); },
             .description = "Ingot's sanitizer",
             .threads = options.threads,
             .binds_ahead = true})) {}

  std::vector<PassReport> run(const Frame& frame, const PassObserver& after_pass) override {
    pass_ = frame.passes.data();
    std::vector<PassReport> reports = executor_->run(frame, [&](const Pass& pass) {
      pass_ = &pass + 1;
      if (after_pass) after_pass(pass);
    });
    ++frame_index_;
    return reports;
  }

  Texture read(std::string_view target) override { return executor_->read(target); }
  void reset_targets() override { executor_->reset_targets(); }
  [[nodiscard]] std::string description() const override { return executor_->description(); }

  [[nodiscard]] const std::vector<Record>& records() const { return records_; }
  [[nodiscard]] const std::set<std::string>& unchecked_passes() const { return unchecked_; }

 private:
  std::shared_ptr<const Program> make_program(const Shaders& shaders) {
    if (!shaders.glsl) return shaders.native.value().simd;
    auto made = std::make_shared<SanitizedProgram>(*shaders.glsl);
    const std::scoped_lock lock(mutex_);
    programs_[&shaders] = made.get();
    return made;
  }

  /// Draws the pass until its programs have nothing more to learn from it.
  DrawCounters rasterize(const Framebuffer& framebuffer, std::span<const DrawCall> calls) {
    std::vector<std::pair<Texture*, Texture>> before;
    before.reserve(framebuffer.colors.size() + 1);
    for (Texture* color : framebuffer.colors) before.emplace_back(color, *color);
    if (framebuffer.depth != nullptr) before.emplace_back(framebuffer.depth, *framebuffer.depth);
    const Rect bounds = framebuffer.bounds();
    while (true) {
      PassLog log(bounds.width, bounds.height);
      std::set<SanitizedProgram*> used;
      const DrawCounters counters = draw_watched(framebuffer, calls, log, used);
      bool has_learnt = false;
      for (SanitizedProgram* program : used) has_learnt |= program->learn();
      if (!has_learnt) {
        record(log);
        return counters;
      }
      for (const auto& [target, texels] : before) *target = texels;
    }
  }

  DrawCounters draw_watched(const Framebuffer& framebuffer, std::span<const DrawCall> calls,
                            PassLog& log, std::set<SanitizedProgram*>& used) {
    const auto& pass = std::get<DrawPass>(pass_->work);
    std::deque<WatchedDraw> watchers;
    std::vector<DrawCall> watched;
    for (std::uint32_t i = 0; i < calls.size(); ++i) {
      const DrawCall& call = calls[i];
      if (!pass.draws[i].shaders->glsl) {
        unchecked_.insert(pass_->name);
        watched.push_back(call);
        continue;
      }
      SanitizedProgram& owner = *programs_.at(pass.draws[i].shaders.get());
      used.insert(&owner);
      const Program& program =
          owner.for_draw(call, framebuffer, feedback_samplers(pass, pass.draws[i]));
      const auto add = [&](std::vector<IndexRange> ranges) {
        DrawCall& part = watched.emplace_back(
            DrawCall{nullptr, call.mesh, call.resources, call.state, std::move(ranges)});
        part.program = &watchers.emplace_back(owner, program, part, i, log);
      };
      if (owner.has_faulty_varyings() && call.ranges.size() > 1) {
        for (const IndexRange& range : call.ranges) add({range});
      } else {
        add(call.ranges);
      }
    }
    const DrawCounters counters = draw(framebuffer, watched);
    for (WatchedDraw& watcher : watchers) watcher.finish();
    return counters;
  }

  void record(const PassLog& log) {
    for (const auto& [key, seen] : log.sightings()) {
      const auto [place, is_new] = places_.try_emplace({pass_->name, key}, records_.size());
      if (is_new) {
        records_.push_back({pass_->name, pass_->location, key, seen, frame_index_, frame_index_});
        continue;
      }
      Record& known = records_[place->second];
      known.seen.count += seen.count;
      if (std::exchange(known.last_frame, frame_index_) != frame_index_) ++known.frames;
    }
  }

  int frame_index_;
  /// The one that is running.
  const Pass* pass_ = nullptr;
  std::mutex mutex_;
  /// The executor owns them, and makes one again before it uses other shaders at the same address.
  std::map<const Shaders*, SanitizedProgram*> programs_;
  std::vector<Record> records_;
  std::map<std::pair<std::string, SightingKey>, std::size_t> places_;
  std::set<std::string> unchecked_;
  std::unique_ptr<Backend> executor_;
};

Sanitizer::Sanitizer(const SanitizerOptions& options, int first_frame)
    : runner_(std::make_unique<Runner>(options, first_frame)) {}

Sanitizer::~Sanitizer() = default;

Backend& Sanitizer::backend() { return *runner_; }

SanitizerReport Sanitizer::report(const std::string& base) const {
  const auto is_base = [&](const std::string& file) {
    return file.starts_with("<built-in>") || (!base.empty() && file.starts_with(base));
  };
  const std::set<std::string>& unchecked = runner_->unchecked_passes();
  SanitizerReport made{.unchecked_passes = {unchecked.begin(), unchecked.end()}};
  for (const Record& record : runner_->records()) {
    const std::string other = record.other_culprit();
    const bool is_apart = is_base(record.key.site.file) && (other.empty() || is_base(other));
    (is_apart ? made.base_findings : made.findings).push_back(record.finding());
  }
  add_excerpts(made.findings);
  add_excerpts(made.base_findings);
  return made;
}

SanitizerReport sanitize(const Player& player, const SanitizerOptions& options) {
  Sanitizer sanitizer(options, player.first_frame());
  player.play(sanitizer.backend(), {}, {});
  const std::optional<std::filesystem::path>& base = player.scenario().stack.base;
  return sanitizer.report(base ? printable((*base / "").generic_string()) : "");
}

}  // namespace ingot
