#include "passes/pack/chain_values.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "passes/pack/std140_writer.hpp"

namespace ingot {
namespace {

struct UniformType {
  const char* name;
  std::size_t components;
  bool is_integer;
};

constexpr auto uniform_types = std::to_array<UniformType>({
    {"int", 1, true},
    {"ivec3", 3, true},
    {"float", 1, false},
    {"vec2", 2, false},
    {"vec3", 3, false},
    {"vec4", 4, false},
    {"matrix4x4", 16, false},
});

/// The game drops a fraction, and wraps numbers such as 0xff000000 that only an unsigned int holds.
std::uint32_t integer_bits(const Json& number, const WarningSink& warn) {
  const double value = number.as_double();
  if (value < std::numeric_limits<std::int32_t>::min() ||
      value > std::numeric_limits<std::uint32_t>::max()) {
    throw number.error("{} does not fit in 32 bits", value);
  }
  const auto whole = static_cast<std::int64_t>(value);
  if (static_cast<double>(whole) != value) {
    warn({number.location(), "chain-fraction",
          fmt::format("{} is read as the integer {}", value, whole)});
  }
  return static_cast<std::uint32_t>(whole);
}

UniformType parse_type(const Json& type) {
  std::vector<std::string> names(uniform_types.size());
  std::ranges::transform(uniform_types, names.begin(), &UniformType::name);
  return uniform_types.at(type.as_choice(names));
}

std::vector<std::uint32_t> parse_member(const Json& member, const WarningSink& warn) {
  const UniformType type = parse_type(member.at("type"));
  const Json value = member.at("value");
  const std::vector<Json> numbers =
      type.components == 1 ? std::vector{value} : value.items(type.components);
  std::vector<std::uint32_t> words(numbers.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    // A matrix is written by row and stored by column.
    const std::size_t stored = type.components == 16 ? i % 4 * 4 + i / 4 : i;
    words[stored] = type.is_integer ? integer_bits(numbers[i], warn)
                                    : std::bit_cast<std::uint32_t>(numbers[i].as_float());
  }
  return words;
}

/// The game packs the channels unmasked, so one past 0..1 spills into its neighbours.
std::uint32_t pack_argb(const Json& color, const WarningSink& warn) {
  constexpr std::array shifts{16, 8, 0, 24};
  const std::vector<Json> channels = color.items(4);
  std::uint32_t argb = 0;
  for (std::size_t i = 0; i < channels.size(); ++i) {
    const float value = channels[i].as_float();
    if (value < 0 || value > 1) {
      warn(
          {channels[i].location(), "chain-clear-color",
           fmt::format("{} is outside 0 to 1, and spills into other channels in the game", value)});
    }
    const double level = std::clamp<double>(std::floor(value * 255), -0x1p31, 0x1p31 - 1);
    argb |= static_cast<std::uint32_t>(static_cast<std::int32_t>(level)) << shifts[i];
  }
  return argb;
}

}  // namespace

Uniforms parse_uniform_blocks(const Json& blocks, const GameRules& game, const WarningSink& warn) {
  Uniforms uniforms;
  for (const JsonMember& block : blocks.members()) {
    const std::vector<Json> members = block.value.items();
    Std140Writer writer(game.packs_vec3);
    for (const Json& member : members) writer.put_words(parse_member(member, warn));
    if (!members.empty()) uniforms[block.key] = std::move(writer).finish();
  }
  return uniforms;
}

ProgramUniform parse_loose_uniform(const Json& uniform) {
  return loose_uniform(uniform.at("name").as_string(), parse_type(uniform.at("type")).name,
                       uniform.location());
}

ProgramUniform loose_uniform(const std::string& name, std::string_view type,
                             const SourceLocation& location) {
  const std::size_t components =
      std::ranges::find(uniform_types, type, &UniformType::name)->components;
  return {name, std::string(components == 16 ? "mat4" : type),
          std::vector<std::uint32_t>(components), location};
}

Vec4<float> parse_clear_color(const Json& color, const WarningSink& warn) {
  if (!color.is(JsonKind::Array) && !color.is(JsonKind::Number)) {
    throw color.error("expected a colour")
        .with_hint("give [r, g, b, a] from 0 to 1, or an ARGB integer");
  }
  const std::uint32_t argb =
      color.is(JsonKind::Array) ? pack_argb(color, warn) : integer_bits(color, warn);
  const auto channel = [&](int shift) { return static_cast<float>(argb >> shift & 0xff) / 255; };
  return {channel(16), channel(8), channel(0), channel(24)};
}

}  // namespace ingot
