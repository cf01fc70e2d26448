// GLSL's preprocessor. glslang's own would show shaders its version and macros rather than the
// declared ones, loses count of lines in a dead branch, and has no bound on expansion.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "glsl/front/finding.hpp"
#include "glsl/front/lexer.hpp"
#include "glsl/front/macros.hpp"
#include "raster/program/source.hpp"

namespace ingot::glsl {

enum class Profile : std::uint8_t { Core, Compatibility, Embedded };

/// One stage after preprocessing. Its tokens point into it, and it refers to `source.files`.
class Preprocessed {
 public:
  /// Throws InputError, with the author's file, line and column.
  explicit Preprocessed(const ShaderSource& source);
  Preprocessed(const Preprocessed&) = delete;
  Preprocessed& operator=(const Preprocessed&) = delete;

  [[nodiscard]] const Tokens& tokens() const { return tokens_; }
  /// The declared one, or 400 if an extension brings in that version's rules.
  [[nodiscard]] int version() const { return version_; }
  [[nodiscard]] Profile profile() const { return profile_; }
  /// The supported ones that the shader asks for.
  [[nodiscard]] std::span<const std::string_view> enabled_extensions() const { return enabled_; }
  /// For a shader that requires a driver's extension which Ingot lacks, and then does not compile.
  [[nodiscard]] const std::optional<InputError>& unsupported_extension() const {
    return unsupported_extension_;
  }
  /// One that Ingot lacks, and that the shader enables but does not require. Empty if none.
  [[nodiscard]] std::string_view ignored_extension() const { return ignored_extension_; }
  [[nodiscard]] const Findings& warnings() const { return warnings_; }

 private:
  struct Conditional {
    SourceLocation start;
    bool is_in_dead_branch = false;
    bool is_active = false;
    /// No later branch may be.
    bool is_settled = false;
    bool has_else = false;
  };

  [[nodiscard]] bool is_active() const {
    return conditionals_.empty() || conditionals_.back().is_active;
  }
  [[nodiscard]] SourceLocation location(const Token& token) const;
  void flush();
  void warn(const Token& at, std::string code, std::string message, std::string hint);

  // `line` is the tokens after the '#'.
  void run_directive(std::span<const Token> line);
  bool run_conditional(std::span<const Token> line);
  [[nodiscard]] const Token& macro_name(std::span<const Token> line) const;
  void define(std::span<const Token> line);
  void set_line(std::span<const Token> line);
  void set_version(std::span<const Token> line);
  void use_extension(std::span<const Token> line);
  void require_foreign_extension(const Token& name);

  std::span<const std::string> files_;
  Lexer lexer_;
  Macros macros_;
  std::vector<Conditional> conditionals_;
  /// Expanded only when the macros change, so that a macro's arguments may span an #if.
  Tokens unexpanded_;
  Tokens tokens_;
  int version_ = 110;
  bool has_version_ = false;
  Profile profile_ = Profile::Core;
  std::vector<std::string_view> enabled_;
  std::optional<InputError> unsupported_extension_;
  std::string_view ignored_extension_;
  Findings warnings_;
};

}  // namespace ingot::glsl
