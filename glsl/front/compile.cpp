#include "glsl/front/compile.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <set>

#include "glsl/front/diagnostics.hpp"
#include "glsl/front/preprocessor.hpp"
#include "glsl/front/shim.hpp"
#include "glsl/front/token_checks.hpp"
#include "raster/numerics.hpp"
#include "raster/support/float_environment.hpp"

namespace ingot::glsl {
namespace {

/// Rises with every change here, in the preprocessor or in the shim that can change the words.
constexpr int recipe_revision = 1;

constexpr auto messages =
    static_cast<EShMessages>(EShMsgSpvRules | EShMsgCascadingErrors | EShMsgSuppressWarnings);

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

/// Finds a variable so large that glslang would take too long to copy or compare it.
class HugeVariableFinder : public glslang::TIntermTraverser {
 public:
  std::vector<Diagnostic> found;

  bool visitAggregate(glslang::TVisit /*visit*/, glslang::TIntermAggregate* node) override {
    return node->getOp() != glslang::EOpLinkerObjects;
  }

  void visitSymbol(glslang::TIntermSymbol* symbol) override {
    if (!found.empty() || scalars(symbol->getType()) <= max_private_scalars) return;
    const glslang::TSourceLoc& at = symbol->getLoc();
    found.push_back({.line = {std::atoi(at.getFilenameStr()), at.line},  // NOLINT(*-err34-c)
                     .message = fmt::format("'{}' is larger than the limit of 1 MiB",
                                            with_authors_names(symbol->getName()))});
  }

 private:
  /// In floating point, since the product of array lengths can pass any integer.
  static double scalars(const glslang::TType& type) {
    double count =
        type.isMatrix() ? type.getMatrixCols() * type.getMatrixRows() : type.getVectorSize();
    if (type.isStruct()) {
      count = 0;
      for (const glslang::TTypeLoc& member : *type.getStruct()) count += scalars(*member.type);
    }
    for (int i = 0; type.isArray() && i < type.getArraySizes()->getNumDims(); ++i) {
      count *= std::max(type.getArraySizes()->getDimSize(i), 1);
    }
    return count;
  }
};

struct Attempt {
  std::vector<std::uint32_t> words;
  std::vector<Diagnostic> errors;
};

Attempt generate(glslang::TIntermediate& tree) {
  HugeVariableFinder huge;
  tree.getTreeRoot()->traverse(&huge);
  if (!huge.found.empty()) return {.errors = huge.found};
  if (tree.getOriginUpperLeft() || tree.getPixelCenterInteger() || tree.getEarlyFragmentTests()) {
    return {.errors = {{.message = "the layouts origin_upper_left, pixel_center_integer and "
                                   "early_fragment_tests are not supported"}}};
  }
  // The list of globals comes last. Moved first, it makes the SPIR-V declare them in order.
  glslang::TIntermSequence& top_level = tree.getTreeRoot()->getAsAggregate()->getSequence();
  std::ranges::rotate(top_level, top_level.end() - 1);

  glslang::SpvOptions options;
  options.generateDebugInfo = true;
  options.disableOptimizer = true;
  spv::SpvBuildLogger logger;
  Attempt attempt;
  glslang::GlslangToSpv(tree, attempt.words, &logger, &options);
  return attempt;
}

Attempt run_glslang(const std::string& text, Stage stage, const Tokens& tokens) {
  const TBuiltInResource& limits = glslang_limits();
  const EShLanguage language = stage == Stage::Vertex ? EShLangVertex : EShLangFragment;
  glslang::TShader shader(language);
  const char* const characters = text.c_str();
  shader.setStrings(&characters, 1);
  shader.setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientOpenGL, 100);
  shader.setEnvClient(glslang::EShClientOpenGL, glslang::EShTargetOpenGL_450);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  shader.setAutoMapLocations(true);
  shader.setAutoMapBindings(true);
  if (!shader.parse(&limits, 330, false, messages)) {
    return {.errors = read_log(shader.getInfoLog(), tokens)};
  }

  glslang::TProgram program;
  program.addShader(&shader);
  program.link(messages);
  std::vector<Diagnostic> errors = read_log(program.getInfoLog(), tokens);
  // `Module` reports recursion, since it knows the line of the call.
  std::erase_if(errors, [](const Diagnostic& error) {
    return error.message.find("Recursion detected") != std::string::npos;
  });
  if (!errors.empty()) return {.errors = std::move(errors)};
  return generate(*program.getIntermediate(language));
}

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

std::vector<std::uint32_t> compile_to_spirv(const ShaderSource& source, Stage stage) {
  const FloatEnvironment environment;
  const Preprocessed preprocessed(source);
  check_tokens(preprocessed.tokens(), source.files);

  // glslang spends three times as long setting up the built-ins of 450 as those of 400, so the
  // first version that accepts the shader compiles it. That also lets it use later features.
  Attempt attempt;
  std::set<int> variables;
  for (const int version : {330, 400, 460}) {
    if (version == 330 && preprocessed.version() > 330) continue;
    do {
      const std::string text =
          fmt::format("#version {}{}", version, shim(preprocessed, stage, variables));
      attempt = run_glslang(text, stage, preprocessed.tokens());
    } while (note_unfolded_constants(attempt.errors, variables));
    if (!attempt.words.empty()) return std::move(attempt.words);
  }
  throw to_error(attempt.errors, source.files);
}

std::string compiler_version() {
  const glslang::Version version = glslang::GetVersion();
  return fmt::format("glslang {}.{}.{}{}, recipe {}", version.major, version.minor, version.patch,
                     version.flavor, recipe_revision);
}

}  // namespace ingot::glsl
