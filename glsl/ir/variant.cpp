#include "glsl/ir/variant.hpp"

#include <algorithm>

namespace ingot::glsl::ir {
namespace {

enum SamplerWord : std::uint8_t { Width, Height, Levels, RowStride, PlaneStride, SamplerWordCount };

Value parameter(const LinkedStage& stage, std::size_t after_uniforms) {
  const auto word = static_cast<std::uint32_t>(stage.default_uniform_words.size() + after_uniforms);
  return Trace::gather(memory::parameters, Trace::constant(word));
}

}  // namespace

std::vector<SamplerVariant> sampler_variants(const LinkedStage& stage, const Resources& resources) {
  std::vector<SamplerVariant> variants;
  variants.reserve(stage.samplers.size());
  for (const SamplerSlot& slot : stage.samplers) {
    const Sampler2D& sampler = resources.sampler(slot.name);
    const Texture& texture = sampler.texture;
    const auto first_alike = std::ranges::find_if(stage.samplers, [&](const SamplerSlot& other) {
      if (&other == &slot) return true;
      const Texture& its = resources.sampler(other.name).texture;
      return its.width() == texture.width() && its.height() == texture.height();
    });
    const SamplerState& state = sampler.state;
    const bool gains = state.wrap_s == Wrap::Repeat || state.wrap_t == Wrap::Repeat ||
                       state.mip_filter != MipFilter::None;
    variants.push_back({texture.format(), state,
                        static_cast<std::uint32_t>(first_alike - stage.samplers.begin()),
                        gains && is_power_of_two(texture.width(), texture.height())});
  }
  return variants;
}

std::vector<std::uint32_t> parameter_words(const LinkedStage& stage, const Resources& resources,
                                           std::span<const std::uint32_t> varyings) {
  std::vector<std::uint32_t> words = uniform_words(stage, resources);
  words.reserve(words.size() + SamplerWordCount * stage.samplers.size() + varyings.size());
  for (const SamplerSlot& slot : stage.samplers) {
    const auto& [texture, state] = resources.sampler(slot.name);
    const Sampler<Scalar> sampler = make_sampler<Scalar>(texture, state);
    words.insert(words.end(), {sampler.size.x.rep(), sampler.size.y.rep(), sampler.levels.rep(),
                               sampler.row_stride.rep(), sampler.plane_stride.rep()});
  }
  words.insert(words.end(), varyings.begin(), varyings.end());
  return words;
}

Sampler<Trace> trace_sampler(const LinkedStage& stage, const Variant& variant, std::uint32_t slot) {
  const SamplerVariant& sampler = variant.samplers[slot];
  const auto word = [&](std::size_t of_slot, SamplerWord which) {
    return Int<Trace>::from_rep(parameter(stage, of_slot * SamplerWordCount + which));
  };
  return {{sampler.format, sampler.state},
          memory::first_texture + slot,
          {word(sampler.size_slot, Width), word(sampler.size_slot, Height)},
          word(slot, Levels),
          word(slot, RowStride),
          word(slot, PlaneStride),
          sampler.is_power_of_two};
}

Value trace_constant_varying(const LinkedStage& stage, std::uint32_t varying) {
  return parameter(stage, stage.samplers.size() * SamplerWordCount + varying);
}

}  // namespace ingot::glsl::ir
