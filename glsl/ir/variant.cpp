#include "glsl/ir/variant.hpp"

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
  std::vector<std::pair<int, int>> sizes;
  for (const SamplerSlot& slot : stage.samplers) {
    const auto& [texture, state] = resources.sampler(slot.name);
    sizes.emplace_back(texture.width(), texture.height());
    const auto first_alike = std::ranges::find(sizes, sizes.back()) - sizes.begin();
    const bool repeats = state.wrap_s == Wrap::Repeat || state.wrap_t == Wrap::Repeat;
    variants.push_back({texture.format(), state, static_cast<std::uint32_t>(first_alike),
                        repeats && is_power_of_two(texture.width(), texture.height())});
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
