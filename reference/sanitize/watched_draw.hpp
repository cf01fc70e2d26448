// Listens to the stages of one draw, and carries its vertices' faults to their triangles' pixels.
#pragma once

#include <span>
#include <vector>

#include "reference/sanitize/pass_log.hpp"
#include "reference/sanitize/sanitized_program.hpp"

namespace ingot::sanitizing {

/// What a draw's vertex stage reported, by vertex and probe.
struct VertexReports {
  /// Null if it has no probes.
  const glsl::ir::FaultLayout* layout = nullptr;
  std::uint32_t first_vertex = 0;
  std::uint32_t vertex_count = 0;
  /// Empty if no probe is of faults.
  std::vector<std::uint32_t> words;

  [[nodiscard]] std::size_t place(std::uint32_t vertex, std::size_t probe) const {
    return (vertex - first_vertex) * layout->probes.size() + probe;
  }
};

class WatchedDraw final : public Program {
 public:
  /// `number` orders the pass's draws. If the program has faulty varyings, the call may have one
  /// range at most, so that gl_PrimitiveID names a triangle.
  WatchedDraw(SanitizedProgram& owner, const Program& program, const DrawCall& call,
              std::uint32_t number, PassLog& log);

  [[nodiscard]] const ProgramInterface& interface() const override { return program_.interface(); }
  [[nodiscard]] std::unique_ptr<Kernel> bind_vertex(const Resources& resources) const override;
  [[nodiscard]] std::unique_ptr<Kernel> bind_fragment(
      const Resources& resources, const FragmentBinding& binding) const override;

  /// After the draw: logs the faults of positions, and notes the varyings that faults reached.
  void finish();

 private:
  class RunListener;
  class VertexListener;
  class FragmentListener;
  template <class Listener>
  class ListeningKernel;

  SanitizedProgram& owner_;
  const Program& program_;
  const Mesh& mesh_;
  std::vector<IndexRange> ranges_;
  std::uint32_t number_;
  PassLog& log_;
  /// These are filled in as the draw runs.
  mutable std::vector<MeshPart> parts_;
  mutable VertexReports vertices_;
};

}  // namespace ingot::sanitizing
