// Runs one stage for four invocations in lock step.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "glsl/front/link.hpp"
#include "raster/texture/texel_access.hpp"
#include "reference/oracle/memory_layout.hpp"

namespace ingot::oracle {

class QuadMachine;

/// Is shown each step of a machine, whose active lanes are those that take it.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Before the first instruction of the function that `call` calls.
  virtual void entering(QuadMachine& machine, const glsl::Instruction& call) = 0;
  /// After an instruction, a call included; but before a terminator.
  virtual void running(QuadMachine& machine, const glsl::Instruction& instruction) = 0;
};

/// A stage with one draw's resources, which must outlive it. Machines share it.
struct BoundStage {
  const glsl::LinkedStage* linked = nullptr;
  const MemoryLayout* layout = nullptr;
  std::vector<Quad::Words> fixed_cells;
  std::vector<Sampler<Quad>> samplers;
  std::uint32_t max_iterations = 0;
  Observer* observer = nullptr;
};

using LaneSet = std::bitset<4>;

/// How one invocation ended.
struct Invocation {
  std::uint64_t iterations = 0;
  bool discarded = false;
  /// The loop in which it passed the limit.
  std::optional<glsl::Line> endless_loop;
};

class QuadMachine {
 public:
  explicit QuadMachine(const BoundStage& stage);

  /// Zeroes the inputs, the outputs and the other globals.
  void reset();
  [[nodiscard]] Quad::Words& scalar(const glsl::ChannelBinding& binding);
  std::array<Invocation, 4> run(LaneSet real, LaneSet helpers);

  // What `glsl::execute` needs.
  using LaneType = Quad;
  [[nodiscard]] const glsl::LinkedStage& stage() const { return *stage_.linked; }
  [[nodiscard]] std::span<const Quad::Words> operand(glsl::Id id) const;
  [[nodiscard]] std::span<Quad::Words> result(glsl::Id id) { return writable(layout_.value(id)); }
  [[nodiscard]] Mask<Quad> active() const;
  [[nodiscard]] const Sampler<Quad>& sampler(int slot) const { return stage_.samplers[slot]; }
  [[nodiscard]] std::optional<std::uint32_t> known_handle(const Quad::Words& handle) const;

 private:
  /// One lane's place in the function that it is in.
  struct Position {
    /// An index into the function's blocks, or past them once the lane has left it.
    std::uint32_t block = 0;
    glsl::Id came_from = 0;
  };
  using Positions = std::array<Position, 4>;

  [[nodiscard]] std::span<const Quad::Words> readable(Extent extent) const;
  [[nodiscard]] std::span<Quad::Words> writable(Extent extent);

  void run_function(const glsl::Function& function, std::span<Quad::Words> returned);
  void run_instruction(const glsl::Instruction& instruction, const Positions& positions);
  void load(const glsl::Instruction& instruction, int lane);
  void store(const glsl::Instruction& instruction, int lane);
  void follow_access_chain(const glsl::Instruction& instruction, int lane);
  void call(const glsl::Instruction& instruction);
  /// The label that the lane goes to next, or 0 if it leaves the function.
  glsl::Id finish_block(const glsl::Instruction& terminator, int lane,
                        std::span<Quad::Words> returned);
  void count_iteration(const glsl::Block& header, int lane);

  const BoundStage& stage_;
  const MemoryLayout& layout_;
  /// The cells after the fixed ones.
  std::vector<Quad::Words> cells_;
  LaneSet active_;
  /// Discarded, or stopped in a loop.
  LaneSet ended_;
  std::array<Invocation, 4> invocations_;
};

}  // namespace ingot::oracle
