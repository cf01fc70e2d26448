#include "reference/judge/replay.hpp"

#include <algorithm>
#include <set>

#include "glsl/jit/jit.hpp"
#include "passes/executor.hpp"
#include "raster/program/varied_native.hpp"
#include "raster/support/parallel.hpp"
#include "reference/judge/sieve.hpp"
#include "reference/judge/varied_draw.hpp"

namespace ingot::judge {
namespace {

/// The targets whose texels before the pass can show after it.
std::set<TargetId> targets_read_by(const Pass& pass) {
  std::set<TargetId> read;
  const auto add = [&](const ImageSource& image) {
    if (const auto* id = std::get_if<TargetId>(&image)) read.insert(*id);
  };
  if (const auto* copy = std::get_if<CopyPass>(&pass.work)) add(copy->source);
  if (const auto* work = std::get_if<DrawPass>(&pass.work)) {
    for (const TargetId output : outputs_of(pass)) read.insert(output);
    for (const Draw& each : work->draws) {
      for (const Input& input : each.inputs) add(input.image);
    }
  }
  return read;
}

/// Leaving triangles out would renumber the rest.
bool may_number_triangles(const Draw& draw) {
  const std::optional<ProgramSource>& glsl = draw.shaders->glsl;
  return !glsl || glsl->fragment.text.find("gl_PrimitiveID") != std::string::npos;
}

std::vector<Texture> run_last_pass(Backend& backend, const Frame& frame) {
  backend.run(frame);
  return read_outputs(backend, frame, frame.passes.back());
}

}  // namespace

TargetState::TargetState(const Frame& frame, const SavedTargets& kept) : frame_(&frame) {
  for (const Target& target : frame.targets) {
    const auto old = kept.find(target.name);
    const bool lasts = target.persistent && old != kept.end() &&
                       old->second.format() == target.format &&
                       old->second.width() == target.width && old->second.height() == target.height;
    textures_.push_back(lasts ? std::optional(old->second) : std::nullopt);
  }
}

Texture TargetState::texture(TargetId id) const {
  if (!is_fresh(id)) return *textures_[index_of(id)];
  const Target& target = frame_->target(id);
  Texture cleared(target.format, target.width, target.height);
  cleared.clear(target.clear_value);
  return cleared;
}

void TargetState::take(const Pass& pass, std::span<const Texture> outputs) {
  const std::vector<TargetId> ids = outputs_of(pass);
  for (std::size_t i = 0; i < ids.size(); ++i) set(ids[i], outputs[i]);
}

SavedTargets TargetState::kept() const {
  SavedTargets saved;
  for (std::size_t i = 0; i < textures_.size(); ++i) {
    const Target& target = frame_->targets[i];
    if (target.persistent && textures_[i]) saved.emplace(target.name, *textures_[i]);
  }
  return saved;
}

Frame TargetState::isolate(const Pass& pass) const {
  // With every target, so that the pass's ids hold and a back end keeps its memory.
  Frame alone{.targets = frame_->targets};
  for (Target& target : alone.targets) target.persistent = false;
  for (const TargetId id : targets_read_by(pass)) {
    if (is_fresh(id)) continue;
    alone.passes.push_back({.name = "load " + frame_->target(id).name,
                            .work = CopyPass{std::make_shared<const Texture>(texture(id)), id}});
  }
  alone.passes.push_back(pass);
  return alone;
}

std::vector<std::size_t> passes_feeding(const Frame& frame, std::span<const TargetId> targets,
                                        std::size_t pass_count, const KnownOutputs& known) {
  std::set<TargetId> needed(targets.begin(), targets.end());
  std::vector<std::size_t> indices;
  for (std::size_t index = pass_count; index-- > 0;) {
    bool must_run = false;
    for (const TargetId output : outputs_of(frame.passes[index])) {
      must_run |= needed.erase(output) != 0 && !known.contains({index, output});
    }
    if (!must_run) continue;
    needed.merge(targets_read_by(frame.passes[index]));
    indices.push_back(index);
  }
  std::ranges::reverse(indices);
  return indices;
}

std::vector<std::size_t> passes_feeding_persistent_targets(const Frame& frame) {
  std::vector<TargetId> persistent;
  for (const Target& target : frame.targets) {
    if (target.persistent) persistent.push_back(*frame.find_target(target.name));
  }
  return passes_feeding(frame, persistent, frame.passes.size());
}

std::vector<Texture> read_outputs(Backend& backend, const Frame& frame, const Pass& pass) {
  std::vector<Texture> outputs;
  for (const TargetId id : outputs_of(pass)) outputs.push_back(backend.read(frame.target(id).name));
  return outputs;
}

std::vector<Texture> run_isolated(Backend& backend, const TargetState& before, const Pass& pass) {
  return run_last_pass(backend, before.isolate(pass));
}

int last_frame_of(const FrameSequence& sequence) {
  if (!sequence.frame || sequence.judged.empty() || *sequence.judged.begin() < sequence.first) {
    throw InputError({}, "a sequence needs frames to judge, none before its first");
  }
  return *sequence.judged.rbegin();
}

void require_variable(const Frame& frame) {
  validate(frame);
  for (const Pass& pass : frame.passes) {
    const auto* work = std::get_if<DrawPass>(&pass.work);
    if (work == nullptr) continue;
    for (const Draw& each : work->draws) {
      const Shaders& shaders = *each.shaders;
      if (shaders.glsl || dynamic_cast<const VariedNativeProgram*>(shaders.native->simd.get())) {
        continue;
      }
      throw InputError(pass.location, "pass '{}': the judge cannot vary its native stages",
                       pass.name)
          .with_hint("build them with make_varied_native_program, or give them a GLSL twin");
    }
  }
}

Replayer::Replayer(const JudgeOptions& options)
    : exact_(make_executor({.rasterize = draw,
                            .make_program =
                                [](const Shaders& shaders) {
                                  return shaders.native ? shaders.native->simd
                                                        : compile_glsl(*shaders.glsl);
                                },
                            .threads = options.threads})),
      varied_(make_executor({.rasterize =
                                 [this](const Framebuffer& into, std::span<const DrawCall> calls) {
                                   return rasterize_varied(into, calls);
                                 },
                             .make_program =
                                 [](const Shaders& shaders) {
                                   return shaders.glsl ? compile_glsl(*shaders.glsl)
                                                       : shaders.native->simd;
                                 },
                             .threads = options.threads})) {
  if (options.threads > 0) {
    thread_limit_.emplace(tbb::global_control::max_allowed_parallelism, options.threads);
  }
}

std::vector<Texture> Replayer::run(const TargetState& before, const Pass& pass) {
  return run_isolated(*exact_, before, pass);
}

std::vector<Texture> Replayer::run(const TargetState& before, const Pass& pass,
                                   const Variation& variation, Focus* focus) {
  Frame alone = before.isolate(pass);
  for (Target& target : alone.targets) {
    target.clear_value = vary_clear(target.clear_value, target.format, variation);
  }
  if (auto* clear = std::get_if<ClearPass>(&alone.passes.back().work)) {
    clear->value = vary_clear(clear->value, alone.target(clear->target).format, variation);
  }
  pass_ = &pass;
  variation_ = variation;
  focus_ = focus;
  return run_last_pass(*varied_, alone);
}

DrawCounters Replayer::rasterize_varied(const Framebuffer& framebuffer,
                                        std::span<const DrawCall> calls) {
  if (focus_ == nullptr)
    return draw_varied(framebuffer, {calls.begin(), calls.end()}, variation_, nullptr);
  Focus::Triangles& near = focus_->triangles_of(*pass_);
  for (const DrawCall& call : calls.subspan(near.ranges.size())) {
    near.ranges.push_back(ranges_drawn(*call.mesh, call.ranges));
  }
  if (!near.are_current) {
    parallel_for_each_index(calls.size(), [&](std::size_t i) {
      if (may_number_triangles(std::get<DrawPass>(pass_->work).draws[i])) return;
      near.ranges[i] = sieve_triangles(calls[i], near.ranges[i], *focus_);
    });
    near.are_current = true;
  }
  std::vector<DrawCall> sieved;
  for (std::size_t i = 0; i < calls.size(); ++i) {
    if (!near.ranges[i].empty()) sieved.emplace_back(calls[i]).ranges = near.ranges[i];
  }
  return draw_varied(framebuffer, std::move(sieved), variation_, focus_);
}

SavedTargets Replayer::advance(const Frame& frame, const SavedTargets& kept,
                               const Variation* variation) {
  TargetState state(frame, kept);
  for (const std::size_t index : passes_feeding_persistent_targets(frame)) {
    const Pass& pass = frame.passes[index];
    state.take(pass, variation ? run(state, pass, *variation, nullptr) : run(state, pass));
  }
  return state.kept();
}

}  // namespace ingot::judge
