#include "passes/executor.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <set>
#include <utility>

#include "passes/blame.hpp"
#include "raster/pipeline/bind_ahead.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/parallel.hpp"

namespace ingot {
namespace {

/// One stage of a draw.
struct StageUse {
  const DrawPass* pass = nullptr;
  const Draw* draw = nullptr;
  bool is_fragment = false;
  std::size_t source_bytes = 0;
};

/// Of the first draw in each pass with each of the GLSL shaders among `wanted`.
std::vector<StageUse> stage_uses(const Frame& frame, const std::set<const Shaders*>& wanted) {
  std::vector<StageUse> uses;
  for (const Pass& pass : frame.passes) {
    const auto* work = std::get_if<DrawPass>(&pass.work);
    if (work == nullptr) continue;
    std::set<const Shaders*> seen;
    for (const Draw& draw : work->draws) {
      const Shaders* shaders = draw.shaders.get();
      if (!shaders->glsl || draw.mesh->indices.empty() || !wanted.contains(shaders)) continue;
      if (!seen.insert(shaders).second) continue;
      uses.push_back({work, &draw, true, shaders->glsl->fragment.text.size()});
      uses.push_back({work, &draw, false, shaders->glsl->vertex.text.size()});
    }
  }
  return uses;
}

class Executor final : public Backend {
 public:
  explicit Executor(ExecutorParts parts)
      : parts_(std::move(parts)),
        arena_(parts_.threads > 0 ? parts_.threads : tbb::task_arena::automatic) {
    // TBB would otherwise give no more threads than there are cores.
    if (parts_.threads > tbb::info::default_concurrency()) {
      oversubscription_.emplace(tbb::global_control::max_allowed_parallelism, parts_.threads);
    }
  }

  std::vector<PassReport> run(const Frame& frame, const PassObserver& after_pass) override {
    validate(frame);
    begin_targets(frame);
    on_threads([&] { make_programs(frame); });

    std::vector<PassReport> reports;
    for (const Pass& pass : frame.passes) {
      const auto start = std::chrono::steady_clock::now();
      const DrawCounters counters = on_threads([&] {
        const FloatEnvironment environment;
        return blaming(pass, [&] {
          return std::visit([&](const auto& work) { return run_pass(work); }, pass.work);
        });
      });
      const std::chrono::duration<double, std::milli> time =
          std::chrono::steady_clock::now() - start;
      reports.push_back({pass.name, time.count(), counters});
      if (after_pass) after_pass(pass);
    }
    return reports;
  }

  Texture read(std::string_view target) override {
    const auto found = targets_.find(target);
    if (found == targets_.end()) throw InputError({}, "no target is named '{}'", target);
    return found->second;
  }

  void reset_targets() override { targets_.clear(); }

  [[nodiscard]] std::string description() const override { return parts_.description; }

 private:
  using Targets = std::map<std::string, Texture, std::less<>>;

  /// If the caller's arena has as many threads, its own are used, so that back ends which run side
  /// by side share them. Isolation keeps a thread that waits here from starting the caller's tasks.
  template <class Action>
  std::invoke_result_t<Action> on_threads(const Action& action) {
    if (tbb::this_task_arena::max_concurrency() != arena_.max_concurrency()) {
      return arena_.execute(action);
    }
    return tbb::this_task_arena::isolate(action);
  }

  void begin_targets(const Frame& frame) {
    Targets previous = std::exchange(targets_, {});
    textures_.clear();
    for (const Target& target : frame.targets) {
      Targets::node_type kept = previous.extract(target.name);
      const bool fits = kept && kept.mapped().format() == target.format &&
                        kept.mapped().width() == target.width &&
                        kept.mapped().height() == target.height;
      Texture& texture =
          fits ? targets_.insert(std::move(kept)).position->second
               : targets_.try_emplace(target.name, target.format, target.width, target.height)
                     .first->second;
      if (!fits || !target.persistent) texture.clear(target.clear_value);
      textures_.push_back(&texture);
    }
  }

  void make_programs(const Frame& frame) {
    std::erase_if(programs_, [](const auto& entry) { return entry.first.use_count() == 1; });
    std::vector<std::pair<const Pass*, std::shared_ptr<const Shaders>>> missing;
    std::set<const Shaders*> listed;
    for (const Pass& pass : frame.passes) {
      const auto* work = std::get_if<DrawPass>(&pass.work);
      if (work == nullptr) continue;
      for (const Draw& draw : work->draws) {
        if (!programs_.contains(draw.shaders) && listed.insert(draw.shaders.get()).second) {
          missing.emplace_back(&pass, draw.shaders);
        }
      }
    }
    std::vector<std::shared_ptr<const Program>> made(missing.size());
    parallel_for_each_index(missing.size(), [&](std::size_t i) {
      made[i] = blaming(*missing[i].first, [&] { return parts_.make_program(*missing[i].second); });
    });
    for (std::size_t i = 0; i < made.size(); ++i) programs_.emplace(missing[i].second, made[i]);
    if (parts_.binds_ahead && !listed.empty()) bind_ahead(frame, listed);
  }

  /// Left to their passes, stages would compile one after another.
  void bind_ahead(const Frame& frame, const std::set<const Shaders*>& fresh) {
    std::vector<StageUse> uses = stage_uses(frame, fresh);
    // The longest first, so that no core is left alone with it at the end.
    std::ranges::stable_sort(uses, std::greater{}, &StageUse::source_bytes);
    parallel_for_each_index(uses.size(), [&](std::size_t i) {
      try {
        bind(uses[i]);
      } catch (...) {  // NOLINT(bugprone-empty-catch): its pass meets it, in order.
      }
    });
  }

  void bind(const StageUse& use) {
    const DrawCall call = call_of(*use.draw);
    if (use.is_fragment) {
      bind_fragment_ahead(framebuffer_of(*use.pass), call, use.pass->draws.size());
    } else {
      static_cast<void>(call.program->bind_vertex(call.resources));
    }
  }

  Texture& texture(TargetId id) { return *textures_[static_cast<std::size_t>(id)]; }

  const Texture& texture(const ImageSource& image) {
    if (const auto* id = std::get_if<TargetId>(&image)) return texture(*id);
    return *std::get<std::shared_ptr<const Texture>>(image);
  }

  DrawCounters run_pass(const ClearPass& pass) {
    texture(pass.target).clear(pass.value);
    return {};
  }

  DrawCounters run_pass(const CopyPass& pass) {
    texture(pass.target) = texture(pass.source);
    return {};
  }

  DrawCounters run_pass(const DrawPass& pass) {
    std::vector<DrawCall> room = std::move(spare_calls_);
    if (room.size() < pass.draws.size()) room.resize(pass.draws.size());
    const std::span calls = std::span(room).first(pass.draws.size());
    // Copying and freeing the uniforms of thousands of draws would keep the other threads waiting.
    parallel_for_each_index(calls.size(),
                            [&](std::size_t i) { calls[i] = call_of(pass.draws[i]); });
    const DrawCounters counters = parts_.rasterize(framebuffer_of(pass), calls);
    parallel_for_each_index(calls.size(), [&](std::size_t i) { calls[i] = {}; });
    spare_calls_ = std::move(room);
    return counters;
  }

  Framebuffer framebuffer_of(const DrawPass& pass) {
    Framebuffer framebuffer;
    for (const TargetId color : pass.colors) framebuffer.colors.push_back(&texture(color));
    if (pass.depth) framebuffer.depth = &texture(*pass.depth);
    return framebuffer;
  }

  DrawCall call_of(const Draw& draw) {
    DrawCall call{programs_.at(draw.shaders).get(),
                  draw.mesh.get(),
                  {.uniforms = draw.uniforms},
                  draw.state,
                  draw.ranges};
    for (const Input& input : draw.inputs) {
      call.resources.samplers.emplace(input.sampler, Sampler2D{texture(input.image), input.state});
    }
    return call;
  }

  ExecutorParts parts_;
  std::optional<tbb::global_control> oversubscription_;
  tbb::task_arena arena_;
  Targets targets_;
  /// By `TargetId` of the frame that is running.
  std::vector<Texture*> textures_;
  std::map<std::shared_ptr<const Shaders>, std::shared_ptr<const Program>> programs_;
  /// Empty ones, kept because fresh pages are slow to fault in.
  std::vector<DrawCall> spare_calls_;
};

}  // namespace

std::unique_ptr<Backend> make_executor(ExecutorParts parts) {
  return std::make_unique<Executor>(std::move(parts));
}

}  // namespace ingot
