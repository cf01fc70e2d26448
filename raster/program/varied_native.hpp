// Native stages that the judge can vary. Use `make_varied_native_program` in place of
// `make_native_program` for a pair that has no GLSL twin. It compiles them for one more lane type.
#pragma once

#include <memory>
#include <utility>

#include "raster/program/native.hpp"
#include "raster/program/varier.hpp"

namespace ingot {

/// `Simd`, with the errors of this thread's variation.
struct Varied : Simd {
  /// Set while a kernel runs.
  static constinit inline thread_local const Varier<Simd>* varier = nullptr;

  template <Op op, class... Reps>
  static auto apply(const Reps&... operands) {
    if constexpr (is_rounded(op)) {
      if (varier->is_fine()) return rounded(op, {Float<Simd>::from_rep(operands)...});
    } else if constexpr (op == Op::DifferenceX || op == Op::DifferenceY) {
      return difference(op, operands...);
    } else if constexpr (op == Op::DivSigned || op == Op::DivUnsigned) {
      const Int<Simd> divisor = (Int<Simd>::from_rep(operands), ...);
      return varier->undefined_if(divisor == 0, Int<Simd>::from_rep(Simd::apply<op>(operands...)))
          .rep();
    }
    return Simd::apply<op>(operands...);
  }

 private:
  static Rep<float> rounded(Op op, const Vec3<Float<Simd>>& operands);
  static Rep<float> difference(Op op, const Rep<float>& value);
};

// These vary as wholes: their own arithmetic counts on exact rounding.
// clang-format off
template <> Float<Varied> sin<Varied>(const Float<Varied>& angle);
template <> Float<Varied> cos<Varied>(const Float<Varied>& angle);
template <> Float<Varied> tan<Varied>(const Float<Varied>& angle);
template <> Float<Varied> asin<Varied>(const Float<Varied>& x);
template <> Float<Varied> acos<Varied>(const Float<Varied>& x);
template <> Float<Varied> atan2<Varied>(const Float<Varied>& y, const Float<Varied>& x);
template <> Float<Varied> exp2<Varied>(const Float<Varied>& x);
template <> Float<Varied> log2<Varied>(const Float<Varied>& x);
template <> Float<Varied> pow<Varied>(const Float<Varied>& x, const Float<Varied>& y);
template <> Vec4<Float<Varied>> texture_lod<Varied>(const BoundSampler& sampler, const Lookup<Varied>& lookup, const Float<Varied>& lod);
template <> Vec4<Float<Varied>> texture_fetch<Varied>(const BoundSampler& sampler, const Vec2<Int<Varied>>& texel, int level);
// clang-format on
Vec4<Float<Varied>> texture(const BoundSampler& sampler, const Vec2<Float<Varied>>& uv);

/// Runs the stages on `Varied` lanes for a draw that has a variation, and on `Simd` otherwise.
class VariedNativeProgram final : public Program {
 public:
  VariedNativeProgram(std::shared_ptr<const Program> exact, std::shared_ptr<const Program> varied)
      : exact_(std::move(exact)), varied_(std::move(varied)) {}

  [[nodiscard]] const ProgramInterface& interface() const override { return exact_->interface(); }
  [[nodiscard]] std::unique_ptr<Kernel> bind_vertex(const Resources& resources) const override;
  [[nodiscard]] std::unique_ptr<Kernel> bind_fragment(
      const Resources& resources, const FragmentBinding& binding) const override;

 private:
  std::shared_ptr<const Program> exact_;
  std::shared_ptr<const Program> varied_;
};

template <class VertexStage, class FragmentStage, class Options = detail::NoOptions>
NativeProgram make_varied_native_program(const Options& options = {}) {
  NativeProgram program = make_native_program<VertexStage, FragmentStage>(options);
  program.simd = std::make_shared<VariedNativeProgram>(
      program.simd,
      std::make_shared<detail::NativeStages<VertexStage, FragmentStage, Varied, Options>>(options));
  return program;
}

}  // namespace ingot
