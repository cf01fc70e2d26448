#include "glsl/front/legacy.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <set>

#include "raster/numerics.hpp"

namespace ingot::glsl {
namespace {

struct LegacyName {
  /// Absent for both.
  std::optional<Stage> stage;
  std::string_view name;
  /// '@' stands for the prefix, '$' for the prefixed name, and '#' for the length of gl_FragData.
  std::string_view declaration;
  std::string_view source;
};

constexpr Stage vertex_only = Stage::Vertex;
constexpr Stage fragment_only = Stage::Fragment;
constexpr std::string_view identity_uniform = "uniform mat4 $ = mat4(1);";

// clang-format off
constexpr auto legacy_names = std::to_array<LegacyName>({
    {vertex_only, "gl_Vertex", "in vec4 $;", "Position"},
    {vertex_only, "gl_Normal", "in vec3 $;", "Normal"},
    {vertex_only, "gl_Color", "in vec4 $;", "Color"},
    {vertex_only, "gl_MultiTexCoord0", "in vec4 $;", "UV0"},
    {vertex_only, "gl_MultiTexCoord1", "in vec4 $;", "UV1"},
    {vertex_only, "gl_MultiTexCoord2", "in vec4 $;", "UV2"},
    {vertex_only, "gl_FrontColor", "out vec4 $;"},
    {vertex_only, "gl_FrontSecondaryColor", "out vec4 $;"},
    {vertex_only, "gl_TexCoord", "out vec4 $[8];"},
    {vertex_only, "gl_FogFragCoord", "out float $;"},
    // Two-sided colour and clip planes are off, so nothing reads these.
    {vertex_only, "gl_BackColor", "out vec4 $;"},
    {vertex_only, "gl_BackSecondaryColor", "out vec4 $;"},
    {vertex_only, "gl_ClipVertex", "out vec4 $;"},

    {fragment_only, "gl_Color", "in vec4 $;", "gl_FrontColor"},
    {fragment_only, "gl_SecondaryColor", "in vec4 $;", "gl_FrontSecondaryColor"},
    {fragment_only, "gl_TexCoord", "in vec4 $[8];"},
    {fragment_only, "gl_FogFragCoord", "in float $;"},
    {fragment_only, "gl_FragColor", "out vec4 $;"},
    {fragment_only, "gl_FragData", "out vec4 $[#];"},

    {{}, "gl_MaxTextureCoords", "const int $ = 8;"},
    {{}, "gl_ModelViewMatrix", identity_uniform},
    {{}, "gl_ModelViewMatrixInverse", identity_uniform},
    {{}, "gl_ProjectionMatrix", identity_uniform},
    {{}, "gl_ProjectionMatrixInverse", identity_uniform},
    {{}, "gl_ModelViewProjectionMatrix", identity_uniform},
    {{}, "gl_ModelViewProjectionMatrixInverse", identity_uniform},
    {{}, "gl_NormalMatrix", "uniform mat3 $ = mat3(1);"},
    {{}, "gl_TextureMatrix", "uniform mat4 $[8] = mat4[](mat4(1), mat4(1), mat4(1), mat4(1), mat4(1), mat4(1), mat4(1), mat4(1));"},

    {vertex_only, "ftransform", "vec4 $() { return @gl_ModelViewProjectionMatrix * @gl_Vertex; }"},
    // These return a vec4, where `texture` returns a float.
    {{}, "shadow2D", "vec4 $(sampler2DShadow s, vec3 p) { return vec4(vec3(texture(s, p)), 1); }"},
    {{}, "shadow2DProj", "vec4 $(sampler2DShadow s, vec4 p) { return vec4(vec3(textureProj(s, p)), 1); }"},
    {{}, "shadow2DLod", "vec4 $(sampler2DShadow s, vec3 p, float l) { return vec4(vec3(textureLod(s, p, l)), 1); }"}});
// clang-format on

const LegacyName* find_legacy(std::string_view word, Stage stage) {
  const auto* found = std::ranges::find_if(legacy_names, [&](const LegacyName& legacy) {
    return legacy.name == word && legacy.stage.value_or(stage) == stage;
  });
  return found == legacy_names.end() ? nullptr : found;
}

/// How many elements of gl_FragData the stage can write.
int fragment_data_length(const Tokens& tokens) {
  int length = 1;
  for (std::size_t i = 0; i + 3 < tokens.size(); ++i) {
    if (tokens[i] != "gl_FragData") continue;
    int index = max_color_targets;
    const std::string_view digits = tokens[i + 2].text;
    if (tokens[i + 3] == "]") std::from_chars(digits.data(), digits.data() + digits.size(), index);
    length = std::max(length, std::clamp(index, 0, max_color_targets - 1) + 1);
  }
  return length;
}

std::string declare(const LegacyName& legacy, const Tokens& tokens, std::string_view prefix) {
  std::string text;
  for (const char c : legacy.declaration) {
    if (c == '@' || c == '$') {
      text += fmt::format("{}{}", prefix, c == '$' ? legacy.name : "");
    } else if (c == '#') {
      text += std::to_string(fragment_data_length(tokens));
    } else {
      text += c;
    }
  }
  return text + '\n';
}

}  // namespace

bool is_legacy(std::string_view word, Stage stage) {
  return word.size() >= std::string_view("gl_Color").size() && find_legacy(word, stage) != nullptr;
}

bool is_missing_legacy(std::string_view word) {
  static constexpr auto starts = std::to_array<std::string_view>(
      {"gl_BackLight", "gl_BackMaterial", "gl_ClipPlane", "gl_DepthRange", "gl_EyePlane", "gl_Fog",
       "gl_FrontLight", "gl_FrontMaterial", "gl_Light", "gl_Max", "gl_ModelView",
       "gl_MultiTexCoord", "gl_NormalScale", "gl_ObjectPlane", "gl_Projection",
       "gl_TextureEnvColor", "gl_TextureMatrix"});
  return !is_legacy(word, Stage::Vertex) &&
         std::ranges::any_of(starts, [&](auto start) { return word.starts_with(start); });
}

std::string_view source_of_input(std::string_view name, Stage stage) {
  const LegacyName* legacy = find_legacy(name, stage);
  return legacy == nullptr || legacy->source.empty() ? name : legacy->source;
}

LegacyCode legacy_code(const Tokens& tokens, std::span<const Declaration> declarations, Stage stage,
                       std::string_view prefix) {
  std::set<std::string_view> used;
  for (const Token& token : tokens) {
    if (is_legacy(token.text, stage)) used.insert(token.text);
  }
  if (used.contains("ftransform")) used.insert({"gl_Vertex", "gl_ModelViewProjectionMatrix"});

  LegacyCode code;
  std::string clamps;
  for (const LegacyName& legacy : legacy_names) {
    if (!used.contains(legacy.name) || legacy.stage.value_or(stage) != stage) continue;
    if (find_declared(declarations, legacy.name) == nullptr) {
      code.before += declare(legacy, tokens, prefix);
    }
    // OpenGL clamps a vertex's colours before it interpolates them.
    if (legacy.name.starts_with("gl_Front")) {
      clamps += fmt::format("{0}{1} = clamp({0}{1}, 0.0, 1.0); ", prefix, legacy.name);
    }
  }
  if (!clamps.empty()) code.after = fmt::format("void main() {{ {}main(); {}}}\n", prefix, clamps);
  return code;
}

}  // namespace ingot::glsl
