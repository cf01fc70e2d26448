// One stage on its way from text to SPIR-V, with what each step made.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "glsl/front/diagnostics.hpp"
#include "glsl/front/finding.hpp"
#include "glsl/front/preprocessor.hpp"
#include "glsl/front/shim.hpp"

namespace ingot::glsl {

struct Compilation {
  /// Throws InputError for a fault that stops it before glslang. Refers to `source.files`.
  Compilation(const ShaderSource& source, Stage stage);

  /// What glslang refuses at the declared version, with only the author's extensions.
  [[nodiscard]] std::vector<Diagnostic> faults_as_declared() const;

  std::span<const std::string> files;
  Preprocessed preprocessed;
  /// Those of the preprocessor and of `repair`.
  Findings warnings;
  /// Repaired.
  Tokens tokens;
  ShimOptions options;
  std::vector<std::uint32_t> words;
  /// One for each line with a fault. Empty if there are words.
  std::vector<InputError> errors;

 private:
  /// The declared one, or a later one that stands for an extension.
  [[nodiscard]] int effective_version() const;
  [[nodiscard]] std::string extension_lines() const;
  /// Returns the faults, and sets the words if none is an error.
  std::vector<Diagnostic> try_version(int version, std::string_view extensions);

  Survey survey_;
  int compiled_version_ = 0;
  /// Set if the declared version has been tried.
  std::optional<std::vector<Diagnostic>> declared_faults_;
};

}  // namespace ingot::glsl
