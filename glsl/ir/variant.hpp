// What a stage is compiled for, and how the rest of a draw reaches the compiled code.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "glsl/front/link.hpp"
#include "glsl/ir/trace.hpp"
#include "raster/program/variation.hpp"
#include "raster/texture/texel_access.hpp"

namespace ingot::glsl::ir {

struct SamplerVariant {
  Format format = Format::Rgba8;
  SamplerState state;
  /// The first slot whose texture is as large. Such slots share their coordinate arithmetic.
  std::uint32_t size_slot = 0;
  /// Set only with `Repeat` or mipmaps, so that nothing else is compiled again when resized.
  bool is_power_of_two = false;

  bool operator==(const SamplerVariant&) const = default;
};

struct Variant {
  /// By slot.
  std::vector<SamplerVariant> samplers;
  /// As in `FragmentBinding`.
  std::uint32_t packed_colors = 0;
  /// By varying: whether all vertices of a draw have one value, which is then a parameter.
  std::vector<bool> constant_varyings;
  Latitude latitude = Latitude::None;
  /// As in `FragmentBinding`.
  std::uint64_t row_inputs = 0;

  bool operator==(const Variant&) const = default;
};

std::vector<SamplerVariant> sampler_variants(const LinkedStage& stage, const Resources& resources);

/// The words of `memory::parameters`: uniforms, then the samplers' sizes, then the varyings.
std::vector<std::uint32_t> parameter_words(const LinkedStage& stage, const Resources& resources,
                                           std::span<const std::uint32_t> varyings);

/// Read from those words.
Sampler<Trace> trace_sampler(const LinkedStage& stage, const Variant& variant, std::uint32_t slot);
Value trace_constant_varying(const LinkedStage& stage, std::uint32_t varying);

}  // namespace ingot::glsl::ir
