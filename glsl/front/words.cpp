#include "glsl/front/words.hpp"

#include <map>

namespace ingot::glsl {

int reserved_since(std::string_view word) {
  // clang-format off
  static const std::map<std::string_view, int> versions{
      {"cast", 110}, {"class", 110}, {"external", 110}, {"fixed", 110}, {"half", 110},
      {"input", 110}, {"interface", 110}, {"long", 110}, {"output", 110}, {"public", 110},
      {"short", 110}, {"template", 110}, {"this", 110}, {"union", 110}, {"using", 110},
      {"volatile", 110},
      {"centroid", 120}, {"highp", 120}, {"invariant", 120}, {"lowp", 120}, {"mediump", 120},
      {"precision", 120},
      {"active", 130}, {"common", 130}, {"filter", 130}, {"flat", 130}, {"noperspective", 130},
      {"partition", 130}, {"smooth", 130}, {"superp", 130},
      {"patch", 400}, {"precise", 400}, {"sample", 400}, {"subroutine", 400},
      {"coherent", 420}, {"readonly", 420}, {"resource", 420}, {"restrict", 420},
      {"writeonly", 420},
      {"buffer", 430}, {"shared", 430}};
  // clang-format on
  const auto found = versions.find(word);
  return found == versions.end() ? 0 : found->second;
}

bool is_reserved_name(const Token& word, const Token& next) {
  return word.is_identifier() && !next.is_identifier() && reserved_since(word.text) > 0;
}

int first_version_of_type(std::string_view word) {
  if (word.size() == 6 && word.starts_with("mat") && word[4] == 'x') return 120;
  return word == "uint" || word == "uvec2" || word == "uvec3" || word == "uvec4" ? 130 : 0;
}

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
      {"textureSize2D", "textureSize"}, {"textureQueryLOD", "textureQueryLod"},
      {"texture2DLodOffset", "textureLodOffset"}, {"texelFetch2DOffset", "texelFetchOffset"},
      {"texture1D", "texture"}, {"texture3D", "texture"}, {"texture2DRect", "texture"}};
  // clang-format on
  const auto found = modern.find(function);
  return found == modern.end() ? function : found->second;
}

}  // namespace ingot::glsl
