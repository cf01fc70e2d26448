// Changes to an input that mostly keep its syntax, which changes to its bytes rarely do.
#pragma once

#include <array>
#include <iterator>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "tests/fuzz/target.hpp"

namespace ingot::fuzz {

using Random = std::minstd_rand;

template <class Range>
auto& pick(Range& range, Random& random) {
  return *std::next(std::begin(range), random() % std::size(range));
}

/// Learns from some texts of one language, and then mixes their pieces into others.
class PartMutator {
 public:
  virtual ~PartMutator() = default;
  /// Both return false for a text that is not of its language.
  virtual bool learn(const std::string& text) = 0;
  virtual bool mutate(std::string& text, Random& random) const = 0;
};

std::unique_ptr<PartMutator> make_json_mutator();
/// Takes any text.
std::unique_ptr<PartMutator> make_glsl_mutator();

class Mutator {
 public:
  /// Learns from the target's seeds.
  explicit Mutator(const Target& target);

  [[nodiscard]] std::string mutate(std::string_view input, Random& random) const;

 private:
  Target target_;
  std::vector<Parts> seeds_;
  /// For each part, those to try in turn.
  std::vector<std::array<std::unique_ptr<PartMutator>, 2>> mutators_;
};

}  // namespace ingot::fuzz
