#include "raster/program/varied_native.hpp"

namespace ingot {
namespace {

/// The same lanes under another lane type.
template <Lanes To, class T, Lanes From>
Lane<T, To> relabel(const Lane<T, From>& lane) {
  return Lane<T, To>::from_rep(lane.rep());
}
template <Lanes To, class T, int N>
auto relabel(const Vec<T, N>& v) {
  return make_vec<N>([&](int i) { return relabel<To>(v[i]); });
}

Float<Varied> vary(Transcendental family, Float<Simd> (*function)(const Float<Simd>&),
                   const Float<Varied>& argument) {
  const Float<Simd> x = relabel<Simd>(argument);
  return relabel<Varied>(Varied::varier->transcendental(family, function(x), x));
}

/// Enough of a sampler to give its sizes.
Sampler<Simd> extent_of(const BoundSampler& sampler) {
  Sampler<Simd> extent;
  extent.size = {value_of(sampler.size.x), value_of(sampler.size.y)};
  extent.levels = value_of(sampler.levels);
  return extent;
}

Vec4<Float<Varied>> sample_varied(const BoundSampler& sampler, const Lookup<Varied>& lookup,
                                  const Float<Simd>& lod) {
  const Varier<Simd>& varier = *Varied::varier;
  Lookup<Simd> moved{
      .uv = varier.coordinate(relabel<Simd>(lookup.uv), sampler, extent_of(sampler).size, lod)};
  if (lookup.offset) moved.offset = relabel<Simd>(*lookup.offset);
  if (lookup.reference) moved.reference = relabel<Simd>(*lookup.reference);
  const Vec4<Float<Simd>> color = texture_lod(sampler, moved, lod);
  return relabel<Varied>(lookup.reference ? color : varier.sampled(color, sampler, lod));
}

class KernelWithVarier final : public Kernel {
 public:
  KernelWithVarier(std::unique_ptr<Kernel> kernel, const Resources& resources)
      : kernel_(std::move(kernel)), varier_(variation_words(resources), latitude_of(resources)) {}

  [[nodiscard]] RunResult shade(const Run& run) const override {
    Varied::varier = &varier_;
    return kernel_->shade(run);
  }
  [[nodiscard]] bool reads_input(int channel) const override {
    return kernel_->reads_input(channel);
  }

 private:
  std::unique_ptr<Kernel> kernel_;
  Varier<Simd> varier_;
};

}  // namespace

Varied::Rep<float> Varied::rounded(Op op, const Vec3<Float<Simd>>& operands) {
  const Float<Simd> result = varier->rounded(op, operands.x, operands.y, operands.z);
  return varier->undefined_if_nan(result).rep();
}

Varied::Rep<float> Varied::difference(Op op, const Rep<float>& value) {
  const auto x = Float<Simd>::from_rep(value);
  return varier->derivative(op == Op::DifferenceX ? dfdx(x) : dfdy(x), dfdy(dfdx(x))).rep();
}

// clang-format off
template <> Float<Varied> sin<Varied>(const Float<Varied>& angle) { return vary(Transcendental::Wave, sin<Simd>, angle); }
template <> Float<Varied> cos<Varied>(const Float<Varied>& angle) { return vary(Transcendental::Wave, cos<Simd>, angle); }
template <> Float<Varied> tan<Varied>(const Float<Varied>& angle) { return vary(Transcendental::Tangent, tan<Simd>, angle); }
template <> Float<Varied> asin<Varied>(const Float<Varied>& x) { return vary(Transcendental::Arc, asin<Simd>, x); }
template <> Float<Varied> acos<Varied>(const Float<Varied>& x) { return vary(Transcendental::Arc, acos<Simd>, x); }
template <> Float<Varied> exp2<Varied>(const Float<Varied>& x) { return vary(Transcendental::Exponential, exp2<Simd>, x); }
template <> Float<Varied> log2<Varied>(const Float<Varied>& x) { return vary(Transcendental::Logarithm, log2<Simd>, x); }
// clang-format on

template <>
Float<Varied> atan2<Varied>(const Float<Varied>& y, const Float<Varied>& x) {
  const Float<Simd> angle = atan2(relabel<Simd>(y), relabel<Simd>(x));
  const Float<Simd> moved = Varied::varier->transcendental(Transcendental::Arc, angle, angle);
  return relabel<Varied>(
      Varied::varier->undefined_if(relabel<Simd>((x == 0.0F) & (y == 0.0F)), moved));
}

template <>
Float<Varied> pow<Varied>(const Float<Varied>& x, const Float<Varied>& y) {
  const Float<Simd> base = relabel<Simd>(x);
  const Float<Simd> exponent = relabel<Simd>(y);
  return relabel<Varied>(Varied::varier->power(pow(base, exponent), base, exponent));
}

template <>
Vec4<Float<Varied>> texture_lod<Varied>(const BoundSampler& sampler, const Lookup<Varied>& lookup,
                                        const Float<Varied>& lod) {
  return sample_varied(sampler, lookup, Varied::varier->level(relabel<Simd>(lod), true));
}

Vec4<Float<Varied>> texture(const BoundSampler& sampler, const Vec2<Float<Varied>>& uv) {
  if (!sampler.state.needs_lod()) return sample_varied(sampler, {.uv = uv}, 0.0F);
  const Float<Simd> lod =
      level_of_detail(extent_of(sampler), relabel<Simd>(dfdx(uv)), relabel<Simd>(dfdy(uv)));
  return sample_varied(sampler, {.uv = uv}, Varied::varier->level(lod, false));
}

template <>
Vec4<Float<Varied>> texture_fetch<Varied>(const BoundSampler& sampler,
                                          const Vec2<Int<Varied>>& texel, int level) {
  const Vec2<Int<Simd>> at = relabel<Simd>(texel);
  return relabel<Varied>(
      Varied::varier->fetched(texture_fetch(sampler, at, level), sampler.format, at,
                              texture_size(extent_of(sampler), Int<Simd>(level))));
}

std::unique_ptr<Kernel> VariedNativeProgram::bind_vertex(const Resources& resources) const {
  if (variation_words(resources) == nullptr) return exact_->bind_vertex(resources);
  return std::make_unique<KernelWithVarier>(varied_->bind_vertex(resources), resources);
}

std::unique_ptr<Kernel> VariedNativeProgram::bind_fragment(const Resources& resources,
                                                           const FragmentBinding& binding) const {
  if (variation_words(resources) == nullptr) return exact_->bind_fragment(resources, binding);
  return std::make_unique<KernelWithVarier>(varied_->bind_fragment(resources, binding), resources);
}

}  // namespace ingot
