// The regular expressions of filters, in pack.mcmeta and in atlases.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "passes/pack/json.hpp"

namespace ingot {

/// A Java regular expression. PCRE2 has nearly the same syntax, and can count its work.
class Pattern {
 public:
  /// Throws InputError unless `source` is a string that compiles.
  explicit Pattern(const Json& source);

  /// Adds its work to `steps`, which all the patterns of a file share. Throws InputError once that
  /// is past `pattern-steps`.
  [[nodiscard]] bool is_found_in(const std::string& text, std::uint64_t& steps) const;

 private:
  struct Compiled;

  Json source_;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace ingot
