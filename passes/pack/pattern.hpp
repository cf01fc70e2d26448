// The regular expressions of a pack's filters.
#pragma once

#include <memory>
#include <string>

#include "passes/pack/json.hpp"

namespace ingot {

/// A Java regular expression. PCRE2 has nearly the same syntax, and can bound its backtracking.
class Pattern {
 public:
  /// Throws InputError unless `source` is a string that compiles.
  explicit Pattern(const Json& source);

  /// Throws InputError if the search would take too long.
  [[nodiscard]] bool is_found_in(const std::string& text) const;

 private:
  struct Compiled;

  Json source_;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace ingot
