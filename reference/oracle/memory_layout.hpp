// Where the interpreter keeps each value and variable of a stage. GLSL has no recursion, so every
// one has a fixed address.
#pragma once

#include <cstdint>
#include <vector>

#include "glsl/front/link.hpp"
#include "raster/lanes/scalar.hpp"

namespace ingot::oracle {

/// Consecutive cells. A cell is one scalar in each of a quad's four lanes.
struct Extent {
  std::uint32_t first = 0;
  std::uint32_t size = 0;
};

/// The cells that no invocation writes come first: uniforms, constants and variables' addresses.
/// A pointer is one cell, which holds an address for each lane.
class MemoryLayout {
 public:
  explicit MemoryLayout(const glsl::LinkedStage& stage);

  /// Of a constant, a parameter, a result, or a variable's pointer.
  [[nodiscard]] Extent value(glsl::Id id) const { return values_[id]; }
  [[nodiscard]] std::uint32_t address_of(glsl::Id variable) const {
    return fixed_[values_[variable].first][0];
  }
  [[nodiscard]] Extent globals() const { return globals_; }
  [[nodiscard]] Extent locals(glsl::Id function) const { return values_[function]; }
  [[nodiscard]] const glsl::AccessChain& access_chain(glsl::Id result) const {
    return access_chains_[result];
  }
  [[nodiscard]] std::uint32_t size() const { return size_; }

  /// The cells that no invocation writes, given a draw's `uniform_words`.
  [[nodiscard]] std::vector<Quad::Words> fixed_cells(
      const std::vector<std::uint32_t>& uniforms) const;

 private:
  Extent allocate(std::uint32_t cells);
  void allocate_fixed(glsl::Id id, std::span<const std::uint32_t> words);
  void allocate_function(const glsl::Module& module, const glsl::Function& function);
  void place(glsl::Id variable, std::uint32_t address);

  std::vector<Extent> values_;
  std::vector<glsl::AccessChain> access_chains_;
  std::vector<Quad::Words> fixed_;
  Extent globals_;
  std::uint32_t size_ = 0;
};

}  // namespace ingot::oracle
