// The image instructions, for operations.hpp.
#pragma once

#include <bit>
#include <optional>

#include "glsl/front/operands.hpp"
#include "raster/texture/sampler.hpp"

namespace ingot::glsl::detail {

/// One image instruction, for one sampler. Operand 0 is the handle and operand 1 the coordinate.
template <class Context>
class TextureCall {
  using L = typename Context::LaneType;
  using Option = spv::ImageOperandsMask;
  using Color = Vec4<Float<L>>;
  using enum spv::Op;

 public:
  TextureCall(const Operands<Context>& in, int slot)
      : in_(in),
        op_(in.instruction().op),
        type_(in.type(0).sampler),
        sampler_(in.context().sampler(slot)) {
    if (type_.is_integer) {
      SamplerState& state = sampler_.state;
      state.min_filter = state.mag_filter = Filter::Nearest;
      if (state.mip_filter == MipFilter::Linear) state.mip_filter = MipFilter::Nearest;
    }
  }

  /// The result's cells, of which as many count as it has.
  [[nodiscard]] Vec4<Cell<L>> cells() const {
    const auto cells_of = [](const auto& v) {
      return make_vec<4>([&](int i) { return v[i % v.size()].rep(); });
    };
    if (op_ == OpImageQuerySize || op_ == OpImageQuerySizeLod || op_ == OpImageQueryLevels) {
      return cells_of(size());
    }
    if (op_ == OpImageQueryLod) {
      const Float<L> lod = implicit_lod(in_.template vec<2>(1));
      return cells_of(Vec2<Float<L>>{level_accessed(sampler_, lod), lod});
    }
    const Color color = texels();
    if (!type_.is_integer) return cells_of(color);
    return cells_of(make_vec<4>([&](int i) {
      return sampler_.format == Format::R32i ? as_int(raw_bits(color[i])) : to_int(color[i]);
    }));
  }

 private:
  /// `exact`, unless the context has a `Varier` for `vary` to use.
  template <class T>
  [[nodiscard]] T varied(const T& exact, [[maybe_unused]] const auto& vary) const {
    if constexpr (requires { in_.context().varier(); }) {
      if (const auto* varier = in_.context().varier()) return vary(*varier);
    }
    return exact;
  }

  [[nodiscard]] Lookup<L> moved(Lookup<L> at, const Float<L>& level) const {
    at.uv = varied(at.uv, [&](const auto& varier) {
      return varier.coordinate(at.uv, sampler_, sampler_.size, level);
    });
    return at;
  }

  [[nodiscard]] bool is_projective() const {
    return op_ >= OpImageSampleProjImplicitLod && op_ <= OpImageSampleProjDrefExplicitLod;
  }
  [[nodiscard]] bool is_gather() const { return op_ == OpImageGather || op_ == OpImageDrefGather; }

  /// Where an optional operand is. They follow their mask, in the order of its bits.
  [[nodiscard]] std::optional<std::size_t> find(Option option) const {
    const std::size_t at = is_gather() || type_.is_shadow ? 3 : 2;
    const std::uint32_t mask = at < in_.words().size() ? in_.words()[at] : 0;
    const auto bit = static_cast<std::uint32_t>(option);
    if ((mask & bit) == 0) return std::nullopt;
    const std::uint32_t earlier = mask & (bit - 1);
    const bool after_gradients = (earlier & static_cast<std::uint32_t>(Option::Grad)) != 0;
    return at + 1 + std::popcount(earlier) + (after_gradients ? 1 : 0);
  }

  [[nodiscard]] Vec2<Int<L>> size() const {
    if (op_ == OpImageQueryLevels) return {sampler_.levels};
    if (op_ == OpImageQuerySize) return {sampler_.size.x * sampler_.size.y};
    const Vec2<Int<L>> extent = texture_size(sampler_, in_.template get<std::int32_t>(1));
    return {extent.x, type_.shape == SamplerShape::Cube ? extent.x : extent.y};
  }

  [[nodiscard]] std::optional<Vec2<Int<L>>> offset() const {
    const auto at = find(Option::ConstOffset) ? find(Option::ConstOffset) : find(Option::Offset);
    if (!at) return std::nullopt;
    return in_.template vec<2, std::int32_t>(*at);
  }

  [[nodiscard]] Lookup<L> lookup() const {
    Lookup<L> result{.uv = in_.template vec<2>(1), .offset = offset()};
    if (type_.is_shadow) result.reference = in_.get(2);
    if (is_projective()) {
      const Float<L> q = in_.get(1, 2);
      result.uv = result.uv / q;
      if (result.reference) result.reference = *result.reference / q;
    }
    return result;
  }

  [[nodiscard]] Float<L> implicit_lod(const Vec2<Float<L>>& uv) const {
    const Mask<L> active = in_.context().active();
    const auto gradient = [&](const Vec2<Float<L>>& own) {
      return varied(own, [&](const auto& varier) {
        const Vec2<Float<L>> twist = dfdy(dfdx(uv, active), active);
        return make_vec<2>([&](int i) { return varier.derivative(own[i], twist[i]); });
      });
    };
    return level_of_detail(sampler_, gradient(dfdx(uv, active)), gradient(dfdy(uv, active)));
  }

  /// glslang gives vertex stages an explicit level of 0.
  [[nodiscard]] Float<L> lod(const Vec2<Float<L>>& uv) const {
    if (!sampler_.state.needs_lod()) return 0.0F;
    if (const auto at = find(Option::Lod)) return in_.get(*at);
    if (const auto at = find(Option::Grad)) {
      return level_of_detail(sampler_, in_.template vec<2>(*at), in_.template vec<2>(*at + 1));
    }
    const auto bias = find(Option::Bias);
    return bias ? implicit_lod(uv) + in_.get(*bias) : implicit_lod(uv);
  }

  [[nodiscard]] Color fetch() const {
    if (type_.shape == SamplerShape::Buffer) {
      return buffer_fetch(sampler_, in_.template get<std::int32_t>(1));
    }
    Vec2<Int<L>> texel = in_.template vec<2, std::int32_t>(1);
    if (const auto step = offset()) texel = texel + *step;
    const auto at = find(Option::Lod);
    const Int<L> level = at ? in_.template get<std::int32_t>(*at) : Int<L>(0);
    const Color color = texel_fetch(sampler_, texel, level);
    return varied(color, [&](const auto& varier) {
      return varier.fetched(color, sampler_.format, texel, texture_size(sampler_, level));
    });
  }

  [[nodiscard]] Color gather() const {
    const auto component =
        type_.is_shadow ? 0 : static_cast<int>(in_.module().constant(in_.words()[2])[0]);
    Lookup<L> at = moved(lookup(), 0.0F);
    const auto offsets = find(Option::ConstOffsets);
    if (!offsets) return gather_texels(sampler_, at, component);
    return make_vec<4>([&](int i) {
      at.offset = in_.template vec<2, std::int32_t>(*offsets, 2 * i);
      return gather_texels(sampler_, at, component).w;
    });
  }

  [[nodiscard]] Color filtered(const Color& color, const Float<L>& level) const {
    if (type_.is_shadow || type_.is_integer) return color;
    return varied(color,
                  [&](const auto& varier) { return varier.sampled(color, sampler_, level); });
  }

  [[nodiscard]] Color texels() const {
    if (op_ == OpImageFetch) return fetch();
    if (is_gather()) return gather();
    if (type_.shape == SamplerShape::Cube) {
      return filtered(sample_cube(sampler_, in_.template vec<3>(1)), 0.0F);
    }
    const Lookup<L> at = lookup();
    const Float<L> exact_lod = lod(at.uv);
    const Float<L> level = varied(exact_lod, [&](const auto& varier) {
      return varier.level(exact_lod, find(Option::Lod).has_value());
    });
    return filtered(sample(sampler_, moved(at, level), level), level);
  }

  const Operands<Context>& in_;
  spv::Op op_;
  SamplerType type_;
  Sampler<L> sampler_;
};

template <class Context>
bool execute_texture(const Operands<Context>& in) {
  using L = typename Context::LaneType;
  const spv::Op op = in.instruction().op;
  if (op < spv::Op::OpImageSampleImplicitLod || op > spv::Op::OpImageQueryLevels) return false;

  const std::span<Cell<L>> result = in.result();
  const ScalarKind kind = in.result_type().kind;
  const auto handle = in.template get<std::uint32_t>(0);
  const std::optional<std::uint32_t> known = in.context().known_handle(handle.rep());
  // An index past an array of samplers gives handle 0, which no slot has.
  std::ranges::fill(result, constant_cell<L>(kind, 0));
  const std::vector<SamplerSlot>& slots = in.context().stage().samplers;
  for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
    if (known ? *known != slot + 1 : slots[slot].type != in.type(0).sampler) continue;
    const Vec4<Cell<L>> cells = TextureCall<Context>(in, static_cast<int>(slot)).cells();
    for (std::size_t i = 0; i < result.size(); ++i) {
      const Cell<L>& cell = cells[static_cast<int>(i)];
      result[i] = known ? cell : select_cell<L>(kind, handle == slot + 1, cell, result[i]);
    }
  }
  return true;
}

}  // namespace ingot::glsl::detail
