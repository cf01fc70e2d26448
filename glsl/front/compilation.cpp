#include "glsl/front/compilation.hpp"

#include <algorithm>
#include <array>

#include "glsl/front/global_order.hpp"
#include "glsl/front/glslang_driver.hpp"
#include "glsl/front/repairs.hpp"
#include "glsl/front/token_checks.hpp"

namespace ingot::glsl {
namespace {

constexpr std::string_view lenient_extensions = R"(#extension GL_ARB_derivative_control : enable
#extension GL_ARB_enhanced_layouts : enable
#extension GL_ARB_explicit_uniform_location : enable
#extension GL_ARB_separate_shader_objects : enable
#extension GL_ARB_shading_language_420pack : enable
#extension GL_ARB_shading_language_packing : enable
#extension GL_ARB_texture_gather : enable
)";

/// glslang knows little or nothing of these, so each stands for the version that took it in.
constexpr auto promoted_extensions =
    std::to_array<std::pair<std::string_view, int>>({{"GL_EXT_gpu_shader4", 130},
                                                     {"GL_ARB_shader_texture_lod", 130},
                                                     {"GL_ARB_explicit_attrib_location", 330},
                                                     {"GL_ARB_shader_bit_encoding", 330},
                                                     {"GL_ARB_texture_query_lod", 400},
                                                     {"GL_ARB_conservative_depth", 420},
                                                     {"GL_ARB_arrays_of_arrays", 430},
                                                     {"GL_ARB_texture_query_levels", 430}});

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
  survey_ = survey_code(tokens, files);

  // A shader that is valid as declared then needs no second pass for its warnings.
  const int declared = effective_version();
  if ((declared == 330 || declared == 400) && preprocessed.profile() != Profile::Embedded) {
    declared_faults_ = try_version(declared, extension_lines());
  }
  // glslang spends three times as long setting up the built-ins of 450 as those of 400, so the
  // first version that accepts the shader compiles it. That also lets it use later features.
  std::vector<Diagnostic> faults;
  for (const int version : {330, 400, 460}) {
    if (!words.empty() || (version == 330 && preprocessed.version() > 330)) continue;
    faults = try_version(version, lenient_extensions);
  }
  if (!words.empty()) {
    words = with_globals_in_order(words, survey_.globals);
    return;
  }
  std::erase_if(faults, [](const Diagnostic& fault) { return fault.is_warning; });
  errors = to_errors(std::move(faults), files);
  // The faults may be that extension's features.
  if (const auto& refusal = preprocessed.unsupported_extension()) errors = {*refusal};
  if (const std::string_view ignored = preprocessed.ignored_extension(); !ignored.empty()) {
    errors[0] = errors[0].with_hint("{}; or it needs the extension {}, which is not supported",
                                    errors[0].hint(), ignored);
  }
}

int Compilation::effective_version() const {
  int version = preprocessed.version();
  for (const auto& [extension, promoted] : promoted_extensions) {
    if (std::ranges::count(preprocessed.enabled_extensions(), extension) == 0) continue;
    version = std::max(version, promoted);
  }
  return version;
}

std::string Compilation::extension_lines() const {
  std::string lines;
  for (const std::string_view extension : preprocessed.enabled_extensions()) {
    lines += fmt::format("#extension {} : enable\n", extension);
  }
  return lines;
}

std::vector<Diagnostic> Compilation::try_version(int version, std::string_view extensions) {
  Attempt attempt;
  do {
    const std::string text = fmt::format("#version {}\n{}{}", version, extensions,
                                         shim(tokens, options, survey_.insertions));
    attempt = run_glslang(text, options.stage, tokens);
  } while (note_unfolded_constants(attempt.faults, options.variables));
  words = std::move(attempt.words);
  compiled_version_ = version;
  return std::move(attempt.faults);
}

std::vector<Diagnostic> Compilation::faults_as_declared() const {
  if (declared_faults_) return *declared_faults_;
  const int version = effective_version();
  // From 420 on there is little to find, and glslang is slow to set up another version.
  if (preprocessed.profile() == Profile::Embedded || version >= std::max(420, compiled_version_)) {
    return {};
  }
  ShimOptions as_declared = options;
  as_declared.target_version = version;
  const std::string text = fmt::format("#version {}\n{}{}", version, extension_lines(),
                                       shim(tokens, as_declared, survey_.insertions));
  return parse_faults(text, options.stage, tokens);
}

}  // namespace ingot::glsl
