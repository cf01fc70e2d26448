// GLSL's vectors, over plain numbers or lanes, and the rule that lifts a function of lanes to them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "raster/lanes/lanes.hpp"
#include "raster/lanes/scalar.hpp"

namespace ingot {

template <class T, int N>
struct Vec;

template <class T>
struct Vec<T, 2> {
  T x{};
  T y{};

  static constexpr int size() { return 2; }
  T& operator[](int i) { return i == 0 ? x : y; }
  const T& operator[](int i) const { return i == 0 ? x : y; }
};

template <class T>
struct Vec<T, 3> {
  T x{};
  T y{};
  T z{};

  static constexpr int size() { return 3; }
  T& operator[](int i) { return this->*members[i]; }
  const T& operator[](int i) const { return this->*members[i]; }
  [[nodiscard]] Vec<T, 2> xy() const { return {x, y}; }

 private:
  static constexpr T Vec::* members[] = {&Vec::x, &Vec::y, &Vec::z};  // NOLINT(*-c-arrays)
};

template <class T>
struct Vec<T, 4> {
  T x{};
  T y{};
  T z{};
  T w{};

  static constexpr int size() { return 4; }
  T& operator[](int i) { return this->*members[i]; }
  const T& operator[](int i) const { return this->*members[i]; }
  [[nodiscard]] Vec<T, 2> xy() const { return {x, y}; }
  [[nodiscard]] Vec<T, 3> xyz() const { return {x, y, z}; }

 private:
  static constexpr T Vec::* members[] = {&Vec::x, &Vec::y, &Vec::z, &Vec::w};  // NOLINT(*-c-arrays)
};

template <class T>
using Vec2 = Vec<T, 2>;
template <class T>
using Vec3 = Vec<T, 3>;
template <class T>
using Vec4 = Vec<T, 4>;

/// The vector whose component i is `make(i)`, made in order.
template <int N, class Make>
[[gnu::always_inline]] inline auto make_vec(const Make& make) {
  using T = std::remove_cvref_t<decltype(make(0))>;
  if constexpr (N == 2) return Vec2<T>{make(0), make(1)};
  if constexpr (N == 3) return Vec3<T>{make(0), make(1), make(2)};
  if constexpr (N == 4) return Vec4<T>{make(0), make(1), make(2), make(3)};
}

/// GLSL's `vec4(xyz, w)`.
template <class T>
Vec4<T> vec4(const Vec3<T>& xyz, const std::type_identity_t<T>& w) {
  return {xyz.x, xyz.y, xyz.z, w};
}

namespace detail {

template <class T>
inline constexpr int vec_size = 0;
template <class T, int N>
inline constexpr int vec_size<Vec<T, N>> = N;

template <class T>
concept Plain = std::same_as<T, float> || std::same_as<T, bool> || Integer32<T>;

template <class... Args>
concept AnyVec = ((vec_size<Args> > 0) || ...);

template <class... Args>
concept NeedsLifting = AnyVec<Args...> || (Plain<Args> || ...);

/// The lane type of the first argument that has one.
template <class... Args>
struct LanesOf : std::type_identity<Scalar> {};
template <class First, class... Rest>
struct LanesOf<First, Rest...> : LanesOf<Rest...> {};
template <class T, class L, class... Rest>
struct LanesOf<Lane<T, L>, Rest...> : std::type_identity<L> {};

template <class L, class T>
using Promoted = std::conditional_t<Plain<T>, Lane<T, L>, const T&>;

template <class T>
const auto& component(const T& value, [[maybe_unused]] int i) {
  if constexpr (vec_size<T> > 0) {
    return value[i];
  } else {
    return value;
  }
}

}  // namespace detail

/// Calls a function of lanes on each component. As in GLSL, a single number stands for every
/// component, and a plain one for every lane. Plain arguments alone give a plain result.
template <class Function, class... Args>
[[gnu::always_inline]] inline auto componentwise(const Function& function, const Args&... args) {
  if constexpr (detail::AnyVec<Args...>) {
    constexpr int size = std::max({detail::vec_size<Args>...});
    static_assert(((detail::vec_size<Args> % size == 0) && ...), "vector sizes differ");
    return make_vec<size>(
        [&](int i) { return componentwise(function, detail::component(args, i)...); });
  } else if constexpr ((detail::Plain<Args> && ...)) {
    return value_of(function(Lane<Args, Scalar>(args)...));
  } else {
    using L = typename detail::LanesOf<Args...>::type;
    return function(static_cast<detail::Promoted<L, Args>>(args)...);
  }
}

/// Follows a function of lanes, and lets it take vectors and plain numbers too.
#define INGOT_COMPONENTWISE(name)                                                       \
  template <class... Args>                                                              \
    requires ::ingot::detail::NeedsLifting<Args...>                                     \
  auto name(const Args&... args) {                                                      \
    return componentwise([](const auto&... lanes) { return name(lanes...); }, args...); \
  }

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is an operator.
#define INGOT_VEC_OPERATOR(op)                                                       \
  template <class A, class B>                                                        \
    requires detail::AnyVec<A, B>                                                    \
  auto operator op(const A& a, const B& b) {                                         \
    return componentwise([](const auto& x, const auto& y) { return x op y; }, a, b); \
  }
// NOLINTEND(bugprone-macro-parentheses)
INGOT_VEC_OPERATOR(+)
INGOT_VEC_OPERATOR(-)
INGOT_VEC_OPERATOR(*)
INGOT_VEC_OPERATOR(/)
INGOT_VEC_OPERATOR(%)
#undef INGOT_VEC_OPERATOR

template <class T, int N>
Vec<T, N> operator-(const Vec<T, N>& v) {
  return make_vec<N>([&](int i) { return -v[i]; });
}

/// A plain vector, the same in every lane.
template <Lanes L, detail::Plain T, int N>
Vec<Lane<T, L>, N> broadcast(const Vec<T, N>& v) {
  return make_vec<N>([&](int i) { return Lane<T, L>(v[i]); });
}

}  // namespace ingot
