// GLSL's matrices, over plain floats or lanes. Every element of a product is a `dot`.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "raster/lanes/vec.hpp"
#include "raster/math/geometric.hpp"

namespace ingot {

/// As in GLSL, `m[column][row]`. A plain `Mat4<float>` has the layout of a std140 mat4.
template <class T, int Columns, int Rows>
struct Mat {
  std::array<Vec<T, Rows>, Columns> columns{};

  Vec<T, Rows>& operator[](int column) { return columns[static_cast<std::size_t>(column)]; }
  const Vec<T, Rows>& operator[](int column) const {
    return columns[static_cast<std::size_t>(column)];
  }
  [[nodiscard]] Vec<T, Columns> row(int index) const {
    return make_vec<Columns>([&](int column) { return (*this)[column][index]; });
  }
};

template <class T>
using Mat2 = Mat<T, 2, 2>;
template <class T>
using Mat3 = Mat<T, 3, 3>;
template <class T>
using Mat4 = Mat<T, 4, 4>;

/// The matrix whose column i is `make(i)`, made in order.
template <int Columns, class Make>
auto make_mat(const Make& make) {
  using Column = std::remove_cvref_t<decltype(make(0))>;
  Mat<decltype(Column::x), Columns, Column::size()> result;
  for (int i = 0; i < Columns; ++i) result[i] = make(i);
  return result;
}

template <class A, class B, int Columns, int Rows>
auto operator*(const Mat<A, Columns, Rows>& m, const Vec<B, Columns>& v) {
  return make_vec<Rows>([&](int row) { return dot(m.row(row), v); });
}

template <class A, class B, int Columns, int Rows>
auto operator*(const Vec<A, Rows>& v, const Mat<B, Columns, Rows>& m) {
  return make_vec<Columns>([&](int column) { return dot(v, m[column]); });
}

template <class A, class B, int Columns, int Inner, int Rows>
auto operator*(const Mat<A, Inner, Rows>& a, const Mat<B, Columns, Inner>& b) {
  return make_mat<Columns>([&](int column) { return a * b[column]; });
}

template <class T, int Columns, int Rows>
Mat<T, Columns, Rows> operator*(const Mat<T, Columns, Rows>& m,
                                const std::type_identity_t<T>& scale) {
  return make_mat<Columns>([&](int column) { return m[column] * scale; });
}

template <class A, class B, int Columns, int Rows>
auto matrix_comp_mult(const Mat<A, Columns, Rows>& a, const Mat<B, Columns, Rows>& b) {
  return make_mat<Columns>([&](int column) { return a[column] * b[column]; });
}

template <class T, int Columns, int Rows>
Mat<T, Rows, Columns> transpose(const Mat<T, Columns, Rows>& m) {
  return make_mat<Rows>([&](int row) { return m.row(row); });
}

template <class A, class B, int Columns, int Rows>
auto outer_product(const Vec<A, Rows>& column, const Vec<B, Columns>& row) {
  return make_mat<Columns>([&](int i) { return column * row[i]; });
}

template <class T, int N>
T determinant(const Mat<T, N, N>& m);

namespace detail {

/// The determinant that is left without one column and one row, with the sign of that place.
template <class T, int N>
T cofactor(const Mat<T, N, N>& m, int column, int row) {
  const auto kept = [&](int i, int j) { return m[i < column ? i : i + 1][j < row ? j : j + 1]; };
  T minor = kept(0, 0);
  if constexpr (N > 2) {
    minor = determinant(
        make_mat<N - 1>([&](int i) { return make_vec<N - 1>([&](int j) { return kept(i, j); }); }));
  }
  return (column + row) % 2 == 0 ? minor : -minor;
}

}  // namespace detail

/// Expanded along the first column. The 2x2 minors are not fused, so that equal products cancel.
template <class T, int N>
T determinant(const Mat<T, N, N>& m) {
  if constexpr (N == 2) {
    return m[0].x * m[1].y - m[1].x * m[0].y;
  } else {
    return dot(m[0], make_vec<N>([&](int row) { return detail::cofactor(m, 0, row); }));
  }
}

/// A determinant of zero gives infinities and NaNs.
template <class T, int N>
Mat<T, N, N> inverse(const Mat<T, N, N>& m) {
  const Mat<T, N, N> adjugate = make_mat<N>([&](int column) {
    // NOLINTNEXTLINE(readability-suspicious-call-argument): the adjugate is transposed.
    return make_vec<N>([&](int row) { return detail::cofactor(m, row, column); });
  });
  return adjugate * (1.0F / determinant(m));
}

}  // namespace ingot
