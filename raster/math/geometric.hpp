// GLSL's geometric functions, for vectors and single floats, plain or in lanes.
#pragma once

#include "raster/lanes/vec.hpp"
#include "raster/math/basic.hpp"
#include "raster/math/exponential.hpp"

namespace ingot {

/// The first product, to which each later one is added with one rounding.
template <class A, class B>
auto dot(const A& a, const B& b) {
  static_assert(detail::vec_size<A> == detail::vec_size<B>, "vector sizes differ");
  auto sum = detail::component(a, 0) * detail::component(b, 0);
  if constexpr (detail::vec_size<A> >= 2) sum = fma(a.y, b.y, sum);
  if constexpr (detail::vec_size<A> >= 3) sum = fma(a.z, b.z, sum);
  if constexpr (detail::vec_size<A> >= 4) sum = fma(a.w, b.w, sum);
  return sum;
}

template <class V>
auto length(const V& v) {
  if constexpr (detail::AnyVec<V>) {
    return sqrt(dot(v, v));
  } else {
    return abs(v);
  }
}

template <class A, class B>
auto distance(const A& a, const B& b) {
  return length(a - b);
}

/// The zero vector gives NaN.
template <class V>
V normalize(const V& v) {
  if constexpr (detail::AnyVec<V>) {
    return v * inversesqrt(dot(v, v));
  } else {
    return v / abs(v);
  }
}

/// Not fused, so that a vector crossed with itself is exactly zero.
template <class A, class B>
auto cross(const Vec3<A>& a, const Vec3<B>& b) {
  return Vec3<decltype(a.x * b.x)>{a.y * b.z - b.y * a.z, a.z * b.x - b.z * a.x,
                                   a.x * b.y - b.x * a.y};
}

template <class N, class I, class R>
auto faceforward(const N& normal, const I& incident, const R& reference) {
  return select(dot(reference, incident) < 0.0F, normal, -normal);
}

template <class I, class N>
auto reflect(const I& incident, const N& normal) {
  return fma(-2.0F * dot(normal, incident), normal, incident);
}

/// Zero on total internal reflection.
template <class I, class N, class Eta>
auto refract(const I& incident, const N& normal, const Eta& eta) {
  const auto cosine = dot(normal, incident);
  const auto k = fma(eta * eta, fma(cosine, cosine, -1.0F), 1.0F);
  return select(k < 0.0F, 0.0F, fma(-fma(eta, cosine, sqrt(k)), normal, eta * incident));
}

}  // namespace ingot
