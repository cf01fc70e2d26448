// One pair of GLSL stages, compiled again whenever it is found to need more watching.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "glsl/ir/fault_site.hpp"
#include "raster/pipeline/draw.hpp"

namespace ingot::sanitizing {

/// A kernel that reports. The other kernels of a sanitized program have nothing to say.
class ProbedKernel final : public Kernel {
 public:
  ProbedKernel(std::unique_ptr<Kernel> inner, const glsl::ir::FaultLayout& layout)
      : inner_(std::move(inner)), layout_(layout) {}

  [[nodiscard]] const glsl::ir::FaultLayout& layout() const { return layout_; }
  [[nodiscard]] RunResult shade(const Run& run) const override { return inner_->shade(run); }
  [[nodiscard]] bool reads_input(int channel) const override {
    return inner_->reads_input(channel);
  }

 private:
  std::unique_ptr<Kernel> inner_;
  const glsl::ir::FaultLayout& layout_;
};

/// What one run of a pass showed a program to be missing.
struct Lessons {
  std::set<glsl::ir::FaultSite> sites;
  std::set<int> varyings;
  bool has_unexplained_nan = false;
};

/// As a `Program` it is the stages with an empty plan.
class SanitizedProgram final : public Program {
 public:
  explicit SanitizedProgram(ProgramSource source);

  [[nodiscard]] const ProgramInterface& interface() const override { return first_->interface(); }
  [[nodiscard]] std::unique_ptr<Kernel> bind_vertex(const Resources& resources) const override {
    return first_->bind_vertex(resources);
  }
  [[nodiscard]] std::unique_ptr<Kernel> bind_fragment(
      const Resources& resources, const FragmentBinding& binding) const override {
    return first_->bind_fragment(resources, binding);
  }

  /// With all that it has learnt. `feedback` are the samplers that read what the draw writes.
  const Program& for_draw(const DrawCall& call, const Framebuffer& framebuffer,
                          std::set<std::string> feedback);
  [[nodiscard]] bool has_faulty_varyings() const { return !learnt_.faulty_varyings.empty(); }

  /// Thread-safe.
  void note(const Lessons& lessons);
  /// Takes up what was noted. True if there was news, so that the pass must be run again.
  bool learn();

 private:
  const Program& compiled(const glsl::ir::FaultPlan& plan);

  ProgramSource source_;
  /// The words that each uniform block takes.
  std::map<std::string, std::size_t> block_sizes_;
  std::map<glsl::ir::FaultPlan, std::shared_ptr<const Program>> programs_;
  std::shared_ptr<const Program> first_;
  /// Its fields that describe a draw are unused.
  glsl::ir::FaultPlan learnt_;
  std::mutex mutex_;
  Lessons noted_;
};

}  // namespace ingot::sanitizing
