// Whether the effects and shaders of some packs could run in one version of the game.
#pragma once

#include <cstddef>

#include "passes/pack/pack_stack.hpp"

namespace ingot {

/// It reads files that nothing may use, so it gives up after far more than any real pack has.
class GameFit {
 public:
  /// `packs` must outlive it.
  explicit GameFit(const PackStack& packs) : packs_(&packs) {}

  /// For the version that the packs now have. If they declare its format, they are taken at their
  /// word where the game would merely pass over some of their files.
  bool suits(bool is_declared);

  /// If so, the last answer means nothing.
  [[nodiscard]] bool has_given_up() const;

 private:
  /// Counts one more.
  bool may_read_file();

  const PackStack* packs_;
  std::size_t files_read_ = 0;
};

}  // namespace ingot
