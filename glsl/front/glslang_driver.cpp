#include "glsl/front/glslang_driver.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <memory>

#include "glsl/front/shim.hpp"
#include "raster/numerics.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/limits.hpp"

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

/// Finds a variable so large that glslang would take too long to copy or compare it.
class HugeVariableFinder : public glslang::TIntermTraverser {
 public:
  std::vector<Diagnostic> found;

  bool visitAggregate(glslang::TVisit /*visit*/, glslang::TIntermAggregate* node) override {
    return node->getOp() != glslang::EOpLinkerObjects;
  }

  void visitSymbol(glslang::TIntermSymbol* symbol) override {
    if (!found.empty() ||
        4 * scalars(symbol->getType()) <= static_cast<double>(limit_value(Limit::VariableBytes))) {
      return;
    }
    const glslang::TSourceLoc& at = symbol->getLoc();
    found.push_back({.line = {std::atoi(at.getFilenameStr()), at.line},  // NOLINT(*-err34-c)
                     .message = fmt::format("'{}' is larger than the limit: {}",
                                            with_authors_names(symbol->getName()),
                                            limit_hint(Limit::VariableBytes)),
                     .kind = ErrorKind::Unsupported});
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

/// glslang gives a bare variable no line, so `if (flag)` would be on that of the statement before.
/// A copy of the variable has one.
class ConditionLocator : public glslang::TIntermTraverser {
 public:
  bool visitSelection(glslang::TVisit /*visit*/, glslang::TIntermSelection* node) override {
    node->setCondition(located(node->getCondition()));
    return true;
  }

  bool visitSwitch(glslang::TVisit /*visit*/, glslang::TIntermSwitch* node) override {
    const glslang::TSourceLoc at = node->getLoc();
    // It has no setter, and its pool never runs destructors.
    std::construct_at(node, located(node->getCondition()->getAsTyped()), node->getBody());
    node->setLoc(at);
    return true;
  }

 private:
  static glslang::TIntermTyped* located(glslang::TIntermTyped* condition) {
    if (condition->getAsSymbolNode() == nullptr) return condition;
    // glslang's pool owns it.
    auto* copy = new glslang::TIntermUnary(glslang::EOpCopyObject);
    copy->setType(glslang::TType(condition->getBasicType()));
    copy->setOperand(condition);
    copy->setLoc(condition->getLoc());
    return copy;
  }
};

Attempt generate(glslang::TIntermediate& tree) {
  HugeVariableFinder huge;
  tree.getTreeRoot()->traverse(&huge);
  if (!huge.found.empty()) return {.faults = huge.found};
  if (tree.getOriginUpperLeft() || tree.getPixelCenterInteger() || tree.getEarlyFragmentTests()) {
    return {.faults = {{.message = "the layouts origin_upper_left, pixel_center_integer and "
                                   "early_fragment_tests are not supported",
                        .kind = ErrorKind::Unsupported}}};
  }
  ConditionLocator locator;
  tree.getTreeRoot()->traverse(&locator);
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
