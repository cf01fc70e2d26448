// Runs the passes of a frame one at a time, from targets that the caller holds.
#pragma once

#include <tbb/global_control.h>

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "raster/program/variation.hpp"
#include "reference/judge/focus.hpp"
#include "reference/judge/judge.hpp"

namespace ingot::judge {

/// The targets of a frame between two passes.
class TargetState {
 public:
  /// As the frame begins. It must outlive this.
  TargetState(const Frame& frame, const SavedTargets& kept);

  /// Whether it still holds its clear value, which each back end rounds for itself.
  [[nodiscard]] bool is_fresh(TargetId id) const { return !textures_[index_of(id)]; }
  [[nodiscard]] Texture texture(TargetId id) const;
  /// `outputs` are in the order of `outputs_of`.
  void take(const Pass& pass, std::span<const Texture> outputs);
  void set(TargetId id, const Texture& texture) { textures_[index_of(id)] = texture; }
  /// The persistent targets, for the next frame.
  [[nodiscard]] SavedTargets kept() const;

  /// A frame that loads what the pass needs of these targets, and runs it.
  [[nodiscard]] Frame isolate(const Pass& pass) const;

 private:
  static std::size_t index_of(TargetId id) { return static_cast<std::size_t>(id); }

  const Frame* frame_;
  std::vector<std::optional<Texture>> textures_;
};

/// What a pass, by its index, is known to leave in a target.
using KnownOutputs = std::map<std::pair<std::size_t, TargetId>, Texture>;

/// Of the first `pass_count` passes, the indices of those that bear on the targets, in order.
std::vector<std::size_t> passes_feeding(const Frame& frame, std::span<const TargetId> targets,
                                        std::size_t pass_count, const KnownOutputs& known = {});
std::vector<std::size_t> passes_feeding_persistent_targets(const Frame& frame);

/// What the pass writes, in the order of `outputs_of`. The back end must have just run it.
std::vector<Texture> read_outputs(Backend& backend, const Frame& frame, const Pass& pass);
std::vector<Texture> run_isolated(Backend& backend, const TargetState& before, const Pass& pass);

/// Throws InputError unless the sequence has frames to judge.
int last_frame_of(const FrameSequence& sequence);

/// Throws InputError for a bad frame, or a native stage that cannot be varied.
void require_variable(const Frame& frame);

/// Ingot's own side of a judgement.
class Replayer {
 public:
  explicit Replayer(const JudgeOptions& options);

  [[nodiscard]] std::vector<Texture> run(const TargetState& before, const Pass& pass);
  /// If there is a focus, the results are unspecified outside it.
  [[nodiscard]] std::vector<Texture> run(const TargetState& before, const Pass& pass,
                                         const Variation& variation, Focus* focus);
  /// The persistent targets after the frame.
  [[nodiscard]] SavedTargets advance(const Frame& frame, const SavedTargets& kept,
                                     const Variation* variation = nullptr);

 private:
  DrawCounters rasterize_varied(const Framebuffer& framebuffer, std::span<const DrawCall> calls);

  /// The judge's own loops run outside the executors.
  std::optional<tbb::global_control> thread_limit_;
  std::unique_ptr<Backend> exact_;
  std::unique_ptr<Backend> varied_;
  /// Of the pass that `varied_` is running.
  const Pass* pass_ = nullptr;
  Variation variation_;
  Focus* focus_ = nullptr;
};

}  // namespace ingot::judge
