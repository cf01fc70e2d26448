// Follows a shader's #if lines far enough to say which code is certainly compiled, and which is
// certainly not. It knows which macros are defined, but not their values.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "passes/pack/shader_line.hpp"

namespace ingot {

/// Ordered, so that "and" is the lesser of two and "or" the greater.
enum class Certainty : std::uint8_t { No, Maybe, Yes };

class ShaderConditionals {
 public:
  /// Takes every directive, in order.
  void follow(const Directive& directive);
  void define(std::string_view macro);

  /// Whether the next line is compiled.
  [[nodiscard]] Certainty is_live() const {
    return branches_.empty() ? Certainty::Yes : branches_.back().is_live;
  }
  [[nodiscard]] Certainty is_defined(std::string_view macro) const;

 private:
  struct Branch {
    /// Whether the compiler reaches the next #elif or #else with no branch taken.
    Certainty is_open;
    Certainty is_live;
  };

  [[nodiscard]] Certainty holds(const Directive& condition) const;
  void set_defined(std::string_view macro, Certainty defined);

  std::vector<Branch> branches_;
  std::map<std::string, Certainty, std::less<>> macros_;
};

}  // namespace ingot
