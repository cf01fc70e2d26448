#include "glsl/front/shim.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "raster/numerics.hpp"

namespace ingot::glsl {
namespace {

/// Moves an author's name out of glslang's way.
constexpr std::string_view prefix = "ingot_";

constexpr std::string_view preamble = R"(
#extension GL_GOOGLE_cpp_style_line_directive : enable
#extension GL_ARB_derivative_control : enable
#extension GL_ARB_enhanced_layouts : enable
#extension GL_ARB_explicit_uniform_location : enable
#extension GL_ARB_separate_shader_objects : enable
#extension GL_ARB_shading_language_420pack : enable
#extension GL_ARB_shading_language_packing : enable
#extension GL_ARB_texture_gather : enable
)";

/// These return a vec4, where `texture` returns a float.
constexpr std::string_view legacy_shadow_functions = R"(
vec4 shadow2D(sampler2DShadow s, vec3 p) { return vec4(vec3(texture(s, p)), 1); }
vec4 shadow2DProj(sampler2DShadow s, vec4 p) { return vec4(vec3(textureProj(s, p)), 1); }
vec4 shadow2DLod(sampler2DShadow s, vec3 p, float l) { return vec4(vec3(textureLod(s, p, l)), 1); }
)";

/// Qualifiers and reserved words that some version or driver lets authors use as names.
bool may_be_name(std::string_view word) {
  static const std::set<std::string_view> words{
      "active",        "buffer", "cast",      "centroid", "coherent", "common",     "external",
      "filter",        "fixed",  "flat",      "half",     "input",    "invariant",  "long",
      "noperspective", "output", "partition", "patch",    "precise",  "readonly",   "resource",
      "restrict",      "sample", "shared",    "short",    "smooth",   "subroutine", "superp",
      "this",          "union",  "volatile",  "writeonly"};
  return words.contains(word);
}

/// The version that brought each built-in function that 110 lacks; 0 for other words.
int first_version_of(std::string_view function) {
  // clang-format off
  static const std::map<std::string_view, int> versions{
      {"outerProduct", 120}, {"transpose", 120},
      {"acosh", 130}, {"asinh", 130}, {"atanh", 130}, {"cosh", 130}, {"sinh", 130}, {"tanh", 130},
      {"isinf", 130}, {"isnan", 130}, {"modf", 130}, {"round", 130}, {"roundEven", 130},
      {"trunc", 130}, {"texelFetch", 130}, {"texture", 130}, {"textureGrad", 130},
      {"textureLod", 130}, {"textureOffset", 130}, {"textureProj", 130}, {"textureProjGrad", 130},
      {"textureProjLod", 130}, {"textureSize", 130},
      {"inverse", 140}, {"determinant", 150},
      {"floatBitsToInt", 330}, {"floatBitsToUint", 330}, {"intBitsToFloat", 330},
      {"uintBitsToFloat", 330},
      {"bitCount", 400}, {"bitfieldExtract", 400}, {"bitfieldInsert", 400}, {"bitfieldReverse", 400},
      {"findLSB", 400}, {"findMSB", 400}, {"fma", 400}, {"frexp", 400}, {"ldexp", 400},
      {"imulExtended", 400}, {"umulExtended", 400}, {"uaddCarry", 400}, {"usubBorrow", 400},
      {"packSnorm4x8", 400}, {"packUnorm2x16", 400}, {"packUnorm4x8", 400}, {"unpackSnorm4x8", 400},
      {"unpackUnorm2x16", 400}, {"unpackUnorm4x8", 400}, {"textureGather", 400},
      {"textureGatherOffset", 400}, {"textureQueryLod", 400},
      {"packHalf2x16", 420}, {"packSnorm2x16", 420}, {"unpackHalf2x16", 420},
      {"unpackSnorm2x16", 420}, {"textureQueryLevels", 430},
      {"dFdxCoarse", 450}, {"dFdxFine", 450}, {"dFdyCoarse", 450}, {"dFdyFine", 450},
      {"fwidthCoarse", 450}, {"fwidthFine", 450},
      // Vendor extensions', which glslang knows whether or not they are enabled.
      {"max3", 999}, {"mid3", 999}, {"min3", 999}, {"pack8", 999}, {"pack16", 999}, {"pack32", 999},
      {"unpack8", 999}, {"unpack16", 999}, {"unpack32", 999}, {"average", 999}};
  // clang-format on
  const auto found = versions.find(function);
  return found == versions.end() ? 0 : found->second;
}

std::string_view modern_function(std::string_view function) {
  // clang-format off
  static const std::map<std::string_view, std::string_view> modern{
      {"texture2D", "texture"}, {"textureCube", "texture"},
      {"texture2DLod", "textureLod"}, {"textureCubeLod", "textureLod"},
      {"texture2DProj", "textureProj"}, {"texture2DProjLod", "textureProjLod"},
      {"texture2DGrad", "textureGrad"}, {"texture2DGradARB", "textureGrad"},
      {"textureCubeGradARB", "textureGrad"}, {"texture2DProjGradARB", "textureProjGrad"},
      {"texture2DOffset", "textureOffset"}, {"texelFetch2D", "texelFetch"},
      {"textureSize2D", "textureSize"}, {"textureQueryLOD", "textureQueryLod"}};
  // clang-format on
  const auto found = modern.find(function);
  return found == modern.end() ? function : found->second;
}

class Shim {
 public:
  Shim(const Preprocessed& source, Stage stage) : tokens_(source.tokens()), stage_(stage) {
    int depth = 0;
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      const std::string_view word = tokens_[i].text;
      const bool is_declared_function = depth == 0 && at(i + 1) == "(" && at(i - 1).is_identifier();
      const bool clashes = first_version_of(word) > source.version() ||
                           modern_function(word) != word || word.starts_with("shadow2D");
      if ((is_declared_function && clashes) || (at(i - 1) == "struct" && needs_care(word))) {
        authors_.insert(word);
      }
      depth += depth_change(tokens_[i]);
    }
  }

  [[nodiscard]] std::string write(const std::set<int>& variables) const {
    std::string text = std::string(preamble) + legacy_declarations();
    int depth = 0;
    int constants = 0;
    bool in_constant = false;
    bool in_layout = false;
    Line line{.file = -1};
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      const Token& token = tokens_[i];
      // Some drivers ignore the `const` in `const float f() {...}`.
      if (depth == 0 && token == "const" && at(i + 3) == "(") continue;
      const bool starts_constant = depth == 0 && token == "const";
      if (starts_constant) {
        ++constants;
        in_constant = true;
      }
      if (token.line != line || starts_constant) {
        line = token.line;
        text += fmt::format("\n#line {} \"{}{}\"\n", line.line, line.file,
                            in_constant ? fmt::format(".{}", constants) : "");
      }
      if (depth == 0 && token == ";" && std::exchange(in_constant, false)) line.file = -1;
      depth += depth_change(token);
      in_layout = token == "layout" || (in_layout && token != ")");
      if (starts_constant && variables.contains(constants)) continue;
      // Every block has the std140 layout, which is one that these two allow.
      const bool is_free_layout = in_layout && (token == "shared" || token == "packed");
      text += is_free_layout ? "std140" : spelling(i);
      text += ' ';
    }
    return text + '\n';
  }

 private:
  static int depth_change(const Token& token) {
    if (token == "(" || token == "{") return 1;
    return token == ")" || token == "}" ? -1 : 0;
  }

  static bool needs_care(std::string_view word) {
    return may_be_name(word) || first_version_of(word) > 0;
  }

  /// An empty token outside the stage.
  [[nodiscard]] Token at(std::size_t i) const { return i < tokens_.size() ? tokens_[i] : Token{}; }

  [[nodiscard]] bool uses(std::string_view word) const {
    return std::ranges::count(tokens_, word, &Token::text) > 0;
  }

  /// How many elements of gl_FragData the stage can write.
  [[nodiscard]] int fragment_data_length() const {
    int length = 0;
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (tokens_[i] != "gl_FragData") continue;
      int index = max_color_targets;
      const std::string_view digits = at(i + 2).text;
      if (at(i + 3) == "]") std::from_chars(digits.data(), digits.data() + digits.size(), index);
      length = std::max(length, std::clamp(index, 0, max_color_targets - 1) + 1);
    }
    return length;
  }

  [[nodiscard]] std::string legacy_declarations() const {
    std::string text;
    if (uses("shadow2D") || uses("shadow2DProj") || uses("shadow2DLod")) {
      text += legacy_shadow_functions;
    }
    if (stage_ != Stage::Fragment) return text;
    if (uses("gl_FragColor")) text += fmt::format("out vec4 {}gl_FragColor;\n", prefix);
    if (const int length = fragment_data_length(); length > 0) {
      text += fmt::format("out vec4 {}gl_FragData[{}];\n", prefix, length);
    }
    return text;
  }

  [[nodiscard]] bool is_renamed(std::size_t i) const {
    const std::string_view word = tokens_[i].text;
    if (authors_.contains(word) || word == table_copy_name || word.starts_with(prefix)) return true;
    if (word == "gl_FragColor" || word == "gl_FragData") return true;
    // glslang would take these for macros of its own.
    if (word.starts_with("GL_") || word == "__VERSION__") return true;
    // A qualifier is followed by a type or another qualifier; a name never is.
    if (may_be_name(word)) return !at(i + 1).is_identifier();
    return first_version_of(word) > 0 && at(i + 1) != "(";
  }

  [[nodiscard]] std::string spelling(std::size_t i) const {
    const std::string_view word = tokens_[i].text;
    if (!tokens_[i].is_identifier()) return std::string(word);
    if (is_renamed(i)) return fmt::format("{}{}", prefix, word);
    if (word == "varying") return stage_ == Stage::Vertex ? "out" : "in";
    if (word == "attribute" && stage_ == Stage::Vertex) return "in";
    return std::string(at(i + 1) == "(" ? modern_function(word) : word);
  }

  const Tokens& tokens_;
  Stage stage_;
  /// The author's functions and structs that glslang would confuse with its own.
  std::set<std::string_view> authors_;
};

}  // namespace

std::string shim(const Preprocessed& source, Stage stage, const std::set<int>& variables) {
  return Shim(source, stage).write(variables);
}

std::string with_authors_names(std::string_view text) {
  std::string plain;
  bool starts_word = true;
  while (!text.empty()) {
    if (starts_word && text.starts_with(prefix) && text.size() > prefix.size()) {
      text.remove_prefix(prefix.size());
    }
    starts_word = std::string_view(" '\"(){},;.").find(text[0]) != std::string_view::npos;
    plain += text[0];
    text.remove_prefix(1);
  }
  return plain;
}

}  // namespace ingot::glsl
