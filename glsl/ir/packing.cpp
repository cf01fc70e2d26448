#include "glsl/ir/packing.hpp"

#include <algorithm>

#include "raster/texture/sampler.hpp"

namespace ingot::glsl::ir {
namespace {

constexpr int max_merges_followed = 3;
constexpr std::size_t max_exits_followed = 8;
constexpr std::size_t max_inputs_of_a_copy = 8;

/// 0 for a channel that is of no concern.
using Channels = std::array<Value, 4>;

/// Where the mask holds, the channels are those of the word.
struct Origin {
  Value word = 0;
  Mask<Trace> holds = true;
};

/// The word of which `value` is the unpacked `byte`, or 0.
Value unpacked_word(const Function& function, Value value, int byte) {
  Value word = value;
  for (const Op step : {Op::MulFloat, Op::IntToFloat, Op::TripleByte}) {
    if (!function[word].is(step)) return 0;
    word = function[word].operands[0];
  }
  return unorm8_to_float(UInt<Trace>::from_rep(word), byte).rep() == value ? word : 0;
}

/// Looks through a factor for each draw, such as ColorModulate, which is mostly 1.
std::optional<Origin> direct_origin(const Function& function, const Channels& channels) {
  Origin origin;
  for (int i = 0; i < 4; ++i) {
    if (channels[i] == 0) continue;
    Value word = unpacked_word(function, channels[i], i);
    const Instruction product = function[channels[i]];
    if (word == 0 && product.is(Op::MulFloat) && function[product.operands[1]].rate == Rate::Draw) {
      word = unpacked_word(function, product.operands[0], i);
      origin.holds &= Float<Trace>::from_rep(product.operands[1]) == 1.0F;
    }
    if (word == 0 || (origin.word != 0 && origin.word != word)) return std::nullopt;
    origin.word = word;
  }
  return origin.word == 0 ? std::nullopt : std::optional(origin);
}

/// The latest scope of which a channel is a phi, or 0.
Value merging_scope(const Function& function, const Channels& channels) {
  const Instruction& latest = function[std::ranges::max(channels)];
  return latest.kind == Kind::Phi && function[latest.operands[0]].kind == Kind::Scope
             ? latest.operands[0]
             : 0;
}

std::optional<Origin> origin_of(Builder& builder, const Channels& channels, int depth = 0) {
  const Function& function = builder.function();
  const Value scope = merging_scope(function, channels);
  if (scope == 0 || depth == max_merges_followed) return direct_origin(function, channels);
  const auto exits = static_cast<std::size_t>(
      std::ranges::count_if(function.instructions, [&](const Instruction& instruction) {
        return instruction.kind == Kind::Exit && instruction.operands[0] == scope;
      }));
  if (exits > max_exits_followed) return std::nullopt;

  std::vector<Value> words;
  std::vector<Value> holds;
  for (std::size_t exit = 0; exit < exits; ++exit) {
    Channels there = channels;
    for (Value& value : there) {
      const Instruction& phi = function[value];
      if (phi.kind == Kind::Phi && phi.operands[0] == scope) {
        value = function.incoming[phi.immediate + exit];
      }
    }
    const Origin origin =
        origin_of(builder, there, depth + 1).value_or(Origin{Trace::constant(0), false});
    words.push_back(origin.word);
    holds.push_back(origin.holds.rep());
  }
  const Value anywhere = builder.merge({.scope = scope}, holds);
  if (builder.constant_bits(anywhere) == 0U) return std::nullopt;
  return Origin{builder.merge({.scope = scope}, words), Mask<Trace>::from_rep(anywhere)};
}

/// Tries each pair of inputs for the coordinates that give this very read.
std::optional<Copy> as_copy(const Function& function, const LinkedStage& stage,
                            const Variant& variant, Value word) {
  const bool is_fetch = function[word].is(Op::Select);
  if (is_fetch) word = function[word].operands[1];
  // The second path of `read_words`.
  if (function[word].kind == Kind::Phi) word = function.incoming[function[word].immediate + 1];
  const Instruction read = function[word];
  if (read.kind != Kind::Gather || read.immediate < memory::first_texture) return std::nullopt;
  const std::uint32_t slot = read.immediate - memory::first_texture;
  if (slot >= variant.samplers.size()) return std::nullopt;
  const Sampler<Trace> sampler = trace_sampler(stage, variant, slot);

  std::vector<Value> inputs;
  for (Value v = 1; v < function.size() && inputs.size() < max_inputs_of_a_copy; ++v) {
    const bool is_input = function[v].kind == Kind::Input || function[v].kind == Kind::RowInput;
    if (is_input && function[v].type == Type::Float) inputs.push_back(v);
  }
  const auto index_at = [&](const Vec2<Float<Trace>>& uv) {
    if (!is_fetch) return nearest_index(sampler, sampling::base_level(sampler), {.uv = uv});
    const sampling::Image<Trace> image = sampling::mip_level(sampler, Int<Trace>(0));
    return index_of(sampler, image, sampling::confine(image.size, to_int(uv)));
  };
  for (const Value u : inputs) {
    for (const Value v : inputs) {
      if (index_at({Float<Trace>::from_rep(u), Float<Trace>::from_rep(v)}).rep() ==
          read.operands[0]) {
        return Copy{
            slot,
            {static_cast<int>(function[u].immediate), static_cast<int>(function[v].immediate)},
            is_fetch};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

PackedColor pack_color(Builder& builder, const LinkedStage& stage, const Variant& variant,
                       const Vec4<Float<Trace>>& color) {
  const Function& function = builder.function();
  const bool has_own_alpha = function[color.w.rep()].rate <= Rate::Draw;
  const std::optional<Origin> origin = origin_of(
      builder, {color.x.rep(), color.y.rep(), color.z.rep(), has_own_alpha ? 0 : color.w.rep()});
  if (!origin) return {pack_rgba8(color).rep()};

  const auto as_read = [&] {
    const auto word = UInt<Trace>::from_rep(origin->word);
    return Vec2<UInt<Trace>>{has_own_alpha ? (word & ~rgba8_alpha) | float_to_unorm8(color.w) << 24
                                           : word};
  };
  const auto in_full = [&] { return Vec2<UInt<Trace>>{pack_rgba8(color)}; };
  PackedColor packed{if_all(origin->holds, as_read, in_full).x.rep()};

  const Value condition = origin->holds.rep();
  if (has_own_alpha || function[condition].rate > Rate::Draw) return packed;
  packed.copy = as_copy(function, stage, variant, origin->word);
  if (packed.copy && builder.constant_bits(condition) != 1U) packed.copy->condition = condition;
  return packed;
}

}  // namespace ingot::glsl::ir
