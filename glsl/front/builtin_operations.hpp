// The GLSL.std.450 instructions, for operations.hpp.
#pragma once

#include <spirv/unified1/GLSL.std.450.h>

#include "glsl/front/operands.hpp"
#include "raster/math/math.hpp"

/// An overloaded function of lanes, as a value.
#define INGOT_CALL(name) [](const auto&... arguments) { return name(arguments...); }

namespace ingot::glsl::detail {

template <class Function>
void with_vector_size(std::size_t size, const Function& function) {
  if (size == 2) function.template operator()<2>();
  if (size == 3) function.template operator()<3>();
  if (size == 4) function.template operator()<4>();
}

template <class Context>
bool execute_float_builtin(GLSLstd450 builtin, const Operands<Context>& in) {
  const auto unary = [&](const auto& function) { in.template map<float>(function); };
  const auto binary = [&](const auto& function) { in.template map<float, float>(function); };
  const auto ternary = [&](const auto& function) {
    in.template map<float, float, float>(function);
  };
  // clang-format off
  switch (builtin) {
    case GLSLstd450Round: unary(INGOT_CALL(round)); break;
    case GLSLstd450RoundEven: unary(INGOT_CALL(round_even)); break;
    case GLSLstd450Trunc: unary(INGOT_CALL(trunc)); break;
    case GLSLstd450FAbs: unary(INGOT_CALL(abs)); break;
    case GLSLstd450FSign: unary(INGOT_CALL(sign)); break;
    case GLSLstd450Floor: unary(INGOT_CALL(floor)); break;
    case GLSLstd450Ceil: unary(INGOT_CALL(ceil)); break;
    case GLSLstd450Fract: unary(INGOT_CALL(fract)); break;
    case GLSLstd450Radians: unary(INGOT_CALL(radians)); break;
    case GLSLstd450Degrees: unary(INGOT_CALL(degrees)); break;
    case GLSLstd450Sin: unary(INGOT_CALL(sin)); break;
    case GLSLstd450Cos: unary(INGOT_CALL(cos)); break;
    case GLSLstd450Tan: unary(INGOT_CALL(tan)); break;
    case GLSLstd450Asin: unary(INGOT_CALL(asin)); break;
    case GLSLstd450Acos: unary(INGOT_CALL(acos)); break;
    case GLSLstd450Atan: unary(INGOT_CALL(atan)); break;
    case GLSLstd450Sinh: unary(INGOT_CALL(sinh)); break;
    case GLSLstd450Cosh: unary(INGOT_CALL(cosh)); break;
    case GLSLstd450Tanh: unary(INGOT_CALL(tanh)); break;
    case GLSLstd450Asinh: unary(INGOT_CALL(asinh)); break;
    case GLSLstd450Acosh: unary(INGOT_CALL(acosh)); break;
    case GLSLstd450Atanh: unary(INGOT_CALL(atanh)); break;
    case GLSLstd450Exp: unary(INGOT_CALL(exp)); break;
    case GLSLstd450Log: unary(INGOT_CALL(log)); break;
    case GLSLstd450Exp2: unary(INGOT_CALL(exp2)); break;
    case GLSLstd450Log2: unary(INGOT_CALL(log2)); break;
    case GLSLstd450Sqrt: unary(INGOT_CALL(sqrt)); break;
    case GLSLstd450InverseSqrt: unary(INGOT_CALL(inversesqrt)); break;
    // The parser moves the store of the whole part into instructions of its own.
    case GLSLstd450Modf: unary([](const auto& x) { return modf(x).fraction; }); break;
    case GLSLstd450Atan2: binary(INGOT_CALL(atan2)); break;
    case GLSLstd450Pow: binary(INGOT_CALL(pow)); break;
    case GLSLstd450FMin: binary(INGOT_CALL(min)); break;
    case GLSLstd450FMax: binary(INGOT_CALL(max)); break;
    case GLSLstd450Step: binary(INGOT_CALL(step)); break;
    case GLSLstd450FClamp: ternary(INGOT_CALL(clamp)); break;
    case GLSLstd450FMix: ternary(INGOT_CALL(mix)); break;
    case GLSLstd450SmoothStep: ternary(INGOT_CALL(smoothstep)); break;
    case GLSLstd450Fma: ternary(INGOT_CALL(fma)); break;
    case GLSLstd450Ldexp: in.template map<float, std::int32_t>(INGOT_CALL(ldexp)); break;
    // clang-format on
    case GLSLstd450FrexpStruct:
      for (std::size_t i = 0, size = in.cells(0).size(); i < size; ++i) {
        const auto [significand, exponent] = frexp(in.get(0, i));
        in.set(significand, i);
        in.set(exponent, size + i);
      }
      break;
    default:
      return false;
  }
  return true;
}

template <class Context>
bool execute_integer_builtin(GLSLstd450 builtin, const Operands<Context>& in) {
  using std::int32_t;
  using std::uint32_t;
  const auto word = [&] { return in.template get<uint32_t>(0); };
  // clang-format off
  switch (builtin) {
    case GLSLstd450SAbs: in.template map<int32_t>(INGOT_CALL(abs)); break;
    case GLSLstd450SSign: in.template map<int32_t>(INGOT_CALL(sign)); break;
    case GLSLstd450SMin: in.template map<int32_t, int32_t>(INGOT_CALL(min)); break;
    case GLSLstd450UMin: in.template map<uint32_t, uint32_t>(INGOT_CALL(min)); break;
    case GLSLstd450SMax: in.template map<int32_t, int32_t>(INGOT_CALL(max)); break;
    case GLSLstd450UMax: in.template map<uint32_t, uint32_t>(INGOT_CALL(max)); break;
    case GLSLstd450SClamp: in.template map<int32_t, int32_t, int32_t>(INGOT_CALL(clamp)); break;
    case GLSLstd450UClamp: in.template map<uint32_t, uint32_t, uint32_t>(INGOT_CALL(clamp)); break;
    case GLSLstd450FindILsb: in.template map<uint32_t>(INGOT_CALL(find_lsb)); break;
    case GLSLstd450FindSMsb: in.template map<int32_t>(INGOT_CALL(find_msb)); break;
    case GLSLstd450FindUMsb: in.template map<uint32_t>(INGOT_CALL(find_msb)); break;
    case GLSLstd450PackSnorm4x8: in.set(pack_snorm4x8(in.template vec<4>(0))); break;
    case GLSLstd450PackUnorm4x8: in.set(pack_unorm4x8(in.template vec<4>(0))); break;
    case GLSLstd450PackSnorm2x16: in.set(pack_snorm2x16(in.template vec<2>(0))); break;
    case GLSLstd450PackUnorm2x16: in.set(pack_unorm2x16(in.template vec<2>(0))); break;
    case GLSLstd450PackHalf2x16: in.set(pack_half2x16(in.template vec<2>(0))); break;
    case GLSLstd450UnpackSnorm4x8: in.set(unpack_snorm4x8(word())); break;
    case GLSLstd450UnpackUnorm4x8: in.set(unpack_unorm4x8(word())); break;
    case GLSLstd450UnpackSnorm2x16: in.set(unpack_snorm2x16(word())); break;
    case GLSLstd450UnpackUnorm2x16: in.set(unpack_unorm2x16(word())); break;
    case GLSLstd450UnpackHalf2x16: in.set(unpack_half2x16(word())); break;
    default: return false;
  }
  // clang-format on
  return true;
}

template <class Context>
bool execute_geometric_builtin(GLSLstd450 builtin, const Operands<Context>& in) {
  // Calls `function` with a reader of operands, which are single floats or vectors.
  const auto of_vectors = [&](const auto& function) {
    if (in.cells(0).size() == 1) in.set(function([&](int operand) { return in.get(operand); }));
    with_vector_size(in.cells(0).size(), [&]<int N>() {
      in.set(function([&](int operand) { return in.template vec<N>(operand); }));
    });
  };
  const auto square = [&]<int N>(std::integral_constant<int, N> /*size*/) {
    return make_mat<N>([&](int column) { return in.template vec<N>(0, column * N); });
  };
  // clang-format off
  switch (builtin) {
    case GLSLstd450Length: of_vectors([](const auto& v) { return length(v(0)); }); break;
    case GLSLstd450Distance: of_vectors([](const auto& v) { return distance(v(0), v(1)); }); break;
    case GLSLstd450Normalize: of_vectors([](const auto& v) { return normalize(v(0)); }); break;
    case GLSLstd450FaceForward: of_vectors([](const auto& v) { return faceforward(v(0), v(1), v(2)); }); break;
    case GLSLstd450Reflect: of_vectors([](const auto& v) { return reflect(v(0), v(1)); }); break;
    case GLSLstd450Refract: of_vectors([&](const auto& v) { return refract(v(0), v(1), in.get(2)); }); break;
    case GLSLstd450Cross: in.set(cross(in.template vec<3>(0), in.template vec<3>(1))); break;
    // clang-format on
    case GLSLstd450Determinant:
      with_vector_size(in.type(0).length, [&]<int N>() {
        in.set(determinant(square(std::integral_constant<int, N>{})));
      });
      break;
    case GLSLstd450MatrixInverse:
      with_vector_size(in.type(0).length, [&]<int N>() {
        const auto inverted = inverse(square(std::integral_constant<int, N>{}));
        for (int column = 0; column < N; ++column) in.set(inverted[column], column * N);
      });
      break;
    default:
      return false;
  }
  return true;
}

template <class Context>
bool execute_builtin(const Operands<Context>& in) {
  if (in.instruction().op != spv::Op::OpExtInst) return false;
  const auto builtin = static_cast<GLSLstd450>(in.instruction().operands[1]);
  return execute_float_builtin(builtin, in) || execute_geometric_builtin(builtin, in) ||
         execute_integer_builtin(builtin, in);
}

}  // namespace ingot::glsl::detail
