#include "glsl/front/glslang_driver.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>

#include "glsl/front/spirv_words.hpp"
#include "raster/numerics.hpp"
#include "raster/support/float_environment.hpp"

namespace ingot::glsl {
namespace {

constexpr EShMessages plain_messages = EShMsgCascadingErrors;
constexpr auto spirv_messages = static_cast<EShMessages>(plain_messages | EShMsgSpvRules);

/// Starts glslang, the first time.
const TBuiltInResource& glslang_limits() {
  static const TBuiltInResource limits = [] {
    glslang::InitializeProcess();
    TBuiltInResource result = *GetDefaultResources();
    result.maxDrawBuffers = max_color_targets;
    result.minProgramTexelOffset = -32;
    result.maxProgramTexelOffset = 31;
    return result;
  }();
  return limits;
}

bool is_unsupported(std::uint32_t execution_mode) {
  using enum spv::ExecutionMode;
  const auto mode = static_cast<spv::ExecutionMode>(execution_mode);
  return mode == OriginUpperLeft || mode == PixelCenterInteger || mode == EarlyFragmentTests;
}

Attempt generate(const glslang::TIntermediate& tree) {
  glslang::SpvOptions options;
  options.generateDebugInfo = true;
  options.disableOptimizer = true;
  spv::SpvBuildLogger logger;
  Attempt attempt;
  glslang::GlslangToSpv(tree, attempt.words, &logger, &options);
  for_each_instruction(attempt.words, [&](spv::Op op, SpirvWords operands) {
    if (op != spv::Op::OpExecutionMode || !is_unsupported(operands[1])) return;
    attempt.faults = {{.message = "the layouts origin_upper_left, pixel_center_integer and "
                                  "early_fragment_tests are not supported",
                       .kind = ErrorKind::Unsupported}};
  });
  if (!attempt.faults.empty()) attempt.words.clear();
  return attempt;
}

EShLanguage language_of(Stage stage) {
  return stage == Stage::Vertex ? EShLangVertex : EShLangFragment;
}

bool parse_text(glslang::TShader& shader, const std::string& text, bool for_spirv) {
  const char* const characters = text.c_str();
  shader.setStrings(&characters, 1);
  if (for_spirv) {
    shader.setEnvInput(glslang::EShSourceGlsl, shader.getStage(), glslang::EShClientOpenGL, 100);
    shader.setEnvClient(glslang::EShClientOpenGL, glslang::EShTargetOpenGL_450);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
    shader.setAutoMapLocations(true);
    shader.setAutoMapBindings(true);
  }
  return shader.parse(&glslang_limits(), 330, false, for_spirv ? spirv_messages : plain_messages);
}

}  // namespace

Attempt run_glslang(const std::string& text, Stage stage, const Tokens& tokens) {
  const FloatEnvironment environment;
  glslang_limits();
  glslang::TShader shader(language_of(stage));
  if (!parse_text(shader, text, true)) return {.faults = read_log(shader.getInfoLog(), tokens)};

  glslang::TProgram program;
  program.addShader(&shader);
  program.link(spirv_messages);
  std::vector<Diagnostic> errors = read_log(program.getInfoLog(), tokens);
  // `Module` reports recursion, since it knows the line of the call.
  std::erase_if(errors, [](const Diagnostic& error) {
    return error.message.find("Recursion detected") != std::string::npos;
  });
  if (!errors.empty()) return {.faults = std::move(errors)};
  Attempt attempt = generate(*program.getIntermediate(shader.getStage()));
  if (!attempt.words.empty()) attempt.faults = read_log(shader.getInfoLog(), tokens);
  return attempt;
}

std::vector<Diagnostic> parse_faults(const std::string& text, Stage stage, const Tokens& tokens) {
  const FloatEnvironment environment;
  glslang_limits();
  glslang::TShader shader(language_of(stage));
  parse_text(shader, text, false);
  return read_log(shader.getInfoLog(), tokens);
}

std::string glslang_version() {
  const glslang::Version version = glslang::GetVersion();
  return fmt::format("{}.{}.{}{}", version.major, version.minor, version.patch, version.flavor);
}

}  // namespace ingot::glsl
