#include "glsl/front/compilation.hpp"

#include "glsl/front/glslang_driver.hpp"
#include "glsl/front/repairs.hpp"
#include "glsl/front/token_checks.hpp"

namespace ingot::glsl {
namespace {

constexpr std::string_view lenient_extensions = R"(
#extension GL_ARB_derivative_control : enable
#extension GL_ARB_enhanced_layouts : enable
#extension GL_ARB_explicit_uniform_location : enable
#extension GL_ARB_separate_shader_objects : enable
#extension GL_ARB_shading_language_420pack : enable
#extension GL_ARB_shading_language_packing : enable
#extension GL_ARB_texture_gather : enable
)";

/// Drivers take any initialiser for a global `const`; glslang only those that it can fold. Notes
/// the declarations that must become variables, and returns whether there were new ones.
bool note_unfolded_constants(std::span<const Diagnostic> errors, std::set<int>& variables) {
  const std::size_t before = variables.size();
  for (const Diagnostic& error : errors) {
    if (error.message.find("global const initializers") != std::string::npos) {
      variables.insert(error.constant);
    }
  }
  return variables.size() > before;
}

}  // namespace

Compilation::Compilation(const ShaderSource& source, Stage stage)
    : files(source.files),
      preprocessed(source),
      warnings(preprocessed.warnings()),
      options{.stage = stage, .version = preprocessed.version()} {
  check_tokens(preprocessed.tokens(), files);
  tokens = repair(preprocessed.tokens(), stage, files, warnings);

  // glslang spends three times as long setting up the built-ins of 450 as those of 400, so the
  // first version that accepts the shader compiles it. That also lets it use later features.
  Attempt attempt;
  for (const int version : {330, 400, 460}) {
    if (version == 330 && preprocessed.version() > 330) continue;
    do {
      const std::string text =
          fmt::format("#version {}{}{}", version, lenient_extensions, shim(tokens, options));
      attempt = run_glslang(text, stage, tokens);
    } while (note_unfolded_constants(attempt.errors, options.variables));
    if (attempt.words.empty()) continue;
    words = std::move(attempt.words);
    glslang_version = version;
    return;
  }
  errors = to_errors(attempt.errors, files);
  // The faults may be that extension's features.
  if (const auto& refusal = preprocessed.unsupported_extension()) errors = {*refusal};
}

}  // namespace ingot::glsl
