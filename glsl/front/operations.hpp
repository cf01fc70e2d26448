// The meaning of every side-effect-free SPIR-V instruction, written once for every lane type, so
// that the interpreter and the JIT cannot disagree on it. Nothing here branches on a lane's value.
#pragma once

#include <algorithm>
#include <functional>
#include <stdexcept>

#include "glsl/front/builtin_operations.hpp"
#include "glsl/front/operands.hpp"
#include "glsl/front/texture_operations.hpp"
#include "raster/math/math.hpp"

namespace ingot::glsl {
namespace detail {

template <class Context>
bool execute_arithmetic(const Operands<Context>& in) {
  using enum spv::Op;
  using std::int32_t;
  using std::uint32_t;
  // clang-format off
  switch (in.instruction().op) {
    case OpFNegate: in.template map<float>(std::negate{}); break;
    case OpFAdd: in.template map<float, float>(std::plus{}); break;
    case OpFSub: in.template map<float, float>(std::minus{}); break;
    case OpVectorTimesScalar:
    case OpMatrixTimesScalar:
    case OpFMul: in.template map<float, float>(std::multiplies{}); break;
    case OpFDiv: in.template map<float, float>(std::divides{}); break;
    case OpFMod: in.template map<float, float>(INGOT_CALL(mod)); break;

    case OpSNegate: in.template map<int32_t>(std::negate{}); break;
    case OpIAdd: in.template map<int32_t, int32_t>(std::plus{}); break;
    case OpISub: in.template map<int32_t, int32_t>(std::minus{}); break;
    case OpIMul: in.template map<int32_t, int32_t>(std::multiplies{}); break;
    case OpSDiv: in.template map<int32_t, int32_t>(std::divides{}); break;
    case OpUDiv: in.template map<uint32_t, uint32_t>(std::divides{}); break;
    case OpSMod:
    case OpUMod: in.template map<uint32_t, uint32_t>(std::modulus{}); break;

    case OpConvertFToS: in.template map<float>(INGOT_CALL(to_int)); break;
    case OpConvertFToU: in.template map<float>(INGOT_CALL(to_uint)); break;
    case OpConvertSToF: in.template map<int32_t>(INGOT_CALL(to_float)); break;
    case OpConvertUToF: in.template map<uint32_t>(INGOT_CALL(to_float)); break;
    default: return false;
  }
  // clang-format on
  return true;
}

template <class Context>
bool execute_comparison(const Operands<Context>& in) {
  using enum spv::Op;
  using std::int32_t;
  using std::uint32_t;
  const auto reduce = [&](const auto& combine) {
    auto all = in.template get<bool>(0);
    for (std::size_t i = 1; i < in.cells(0).size(); ++i) {
      all = combine(all, in.template get<bool>(0, i));
    }
    in.set(all);
  };
  // clang-format off
  switch (in.instruction().op) {
    case OpFOrdEqual: in.template map<float, float>(std::equal_to{}); break;
    case OpFUnordNotEqual: in.template map<float, float>(std::not_equal_to{}); break;
    case OpFOrdLessThan: in.template map<float, float>(std::less{}); break;
    case OpFOrdLessThanEqual: in.template map<float, float>(std::less_equal{}); break;
    case OpFOrdGreaterThan: in.template map<float, float>(std::greater{}); break;
    case OpFOrdGreaterThanEqual: in.template map<float, float>(std::greater_equal{}); break;
    case OpIsNan: in.template map<float>(INGOT_CALL(isnan)); break;
    case OpIsInf: in.template map<float>(INGOT_CALL(isinf)); break;

    case OpIEqual: in.template map<int32_t, int32_t>(std::equal_to{}); break;
    case OpINotEqual: in.template map<int32_t, int32_t>(std::not_equal_to{}); break;
    case OpSLessThan: in.template map<int32_t, int32_t>(std::less{}); break;
    case OpSLessThanEqual: in.template map<int32_t, int32_t>(std::less_equal{}); break;
    case OpSGreaterThan: in.template map<int32_t, int32_t>(std::greater{}); break;
    case OpSGreaterThanEqual: in.template map<int32_t, int32_t>(std::greater_equal{}); break;
    case OpULessThan: in.template map<uint32_t, uint32_t>(std::less{}); break;
    case OpULessThanEqual: in.template map<uint32_t, uint32_t>(std::less_equal{}); break;
    case OpUGreaterThan: in.template map<uint32_t, uint32_t>(std::greater{}); break;
    case OpUGreaterThanEqual: in.template map<uint32_t, uint32_t>(std::greater_equal{}); break;

    case OpLogicalNot: in.template map<bool>(std::logical_not{}); break;
    case OpLogicalAnd: in.template map<bool, bool>(std::bit_and{}); break;
    case OpLogicalOr: in.template map<bool, bool>(std::bit_or{}); break;
    case OpLogicalNotEqual: in.template map<bool, bool>(std::bit_xor{}); break;
    case OpLogicalEqual: in.template map<bool, bool>([](const auto& a, const auto& b) { return !(a ^ b); }); break;
    case OpAny: reduce(std::bit_or{}); break;
    case OpAll: reduce(std::bit_and{}); break;
    default: return false;
  }
  // clang-format on
  return true;
}

template <class Context>
void execute_bitcast(const Operands<Context>& in) {
  if (in.type(0).kind == ScalarKind::Float) {
    in.template map<float>(INGOT_CALL(float_bits_to_uint));
  } else if (in.result_type().kind == ScalarKind::Float) {
    in.template map<std::uint32_t>(INGOT_CALL(from_bits));
  } else {
    std::ranges::copy(in.cells(0), in.result().begin());
  }
}

template <class Context>
bool execute_bitwise(const Operands<Context>& in) {
  using enum spv::Op;
  using std::int32_t;
  using std::uint32_t;
  const auto shift_right = [](const auto& a, const auto& b) { return a >> b; };
  // The result is a struct of two vectors.
  const auto extended = [&]<class T>(T /*element*/, const auto& function) {
    const std::size_t size = in.cells(0).size();
    for (std::size_t i = 0; i < size; ++i) {
      const auto [low, high] = function(in.template get<T>(0, i), in.template get<T>(1, i));
      in.set(low, i);
      in.set(high, size + i);
    }
  };
  // clang-format off
  switch (in.instruction().op) {
    case OpBitcast: execute_bitcast(in); break;
    case OpNot: in.template map<uint32_t>(std::bit_not{}); break;
    case OpBitwiseAnd: in.template map<uint32_t, uint32_t>(std::bit_and{}); break;
    case OpBitwiseOr: in.template map<uint32_t, uint32_t>(std::bit_or{}); break;
    case OpBitwiseXor: in.template map<uint32_t, uint32_t>(std::bit_xor{}); break;
    case OpShiftLeftLogical: in.template map<uint32_t, uint32_t>([](const auto& a, const auto& b) { return a << b; }); break;
    case OpShiftRightLogical: in.template map<uint32_t, uint32_t>(shift_right); break;
    case OpShiftRightArithmetic: in.template map<int32_t, int32_t>(shift_right); break;
    case OpBitCount: in.template map<uint32_t>(INGOT_CALL(bit_count)); break;
    case OpBitReverse: in.template map<uint32_t>(INGOT_CALL(bitfield_reverse)); break;
    case OpBitFieldSExtract: in.template map<int32_t, int32_t, int32_t>(INGOT_CALL(bitfield_extract)); break;
    case OpBitFieldUExtract: in.template map<uint32_t, int32_t, int32_t>(INGOT_CALL(bitfield_extract)); break;
    case OpBitFieldInsert: in.template map<uint32_t, uint32_t, int32_t, int32_t>(INGOT_CALL(bitfield_insert)); break;
    case OpIAddCarry: extended(uint32_t{}, INGOT_CALL(add_carry)); break;
    case OpISubBorrow: extended(uint32_t{}, INGOT_CALL(sub_borrow)); break;
    case OpUMulExtended: extended(uint32_t{}, INGOT_CALL(mul_extended)); break;
    case OpSMulExtended: extended(int32_t{}, INGOT_CALL(mul_extended)); break;
    default: return false;
  }
  // clang-format on
  return true;
}

template <class Context>
bool execute_composite(const Operands<Context>& in) {
  using enum spv::Op;
  using L = typename Context::LaneType;
  const std::span<Cell<L>> result = in.result();
  const ScalarKind kind = in.result_type().kind;
  const auto part = [&](std::size_t operand) {
    const Id type = in.module().type_id_of(in.words()[operand]);
    return in.module().first_scalar(type, in.words().subspan(operand + 1));
  };
  const auto index_is = [&](std::size_t operand, std::size_t i) {
    return in.template get<std::uint32_t>(operand) == static_cast<std::uint32_t>(i);
  };
  switch (in.instruction().op) {
    case OpCopyObject:
    case OpImage:
      std::ranges::copy(in.cells(0), result.begin());
      break;
    case OpCompositeConstruct: {
      auto next = result.begin();
      for (std::size_t i = 0; i < in.words().size(); ++i) {
        next = std::ranges::copy(in.cells(i), next).out;
      }
      break;
    }
    case OpCompositeExtract:
      std::ranges::copy(in.cells(0).subspan(part(0), result.size()), result.begin());
      break;
    case OpCompositeInsert:
      std::ranges::copy(in.cells(1), result.begin());
      std::ranges::copy(in.cells(0), result.subspan(part(1)).begin());
      break;
    case OpVectorShuffle:
      for (std::size_t i = 0; i < result.size(); ++i) {
        const std::size_t from = in.words()[2 + i];
        const std::size_t split = in.cells(0).size();
        result[i] = from < split ? in.cells(0)[from] : in.cells(1)[from - split];
      }
      break;
    case OpVectorExtractDynamic:
      result[0] = constant_cell<L>(kind, 0);
      for (std::size_t i = 0; i < in.cells(0).size(); ++i) {
        result[0] = select_cell<L>(kind, index_is(1, i), in.cells(0)[i], result[0]);
      }
      break;
    case OpVectorInsertDynamic:
      for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] = select_cell<L>(kind, index_is(2, i), in.cells(1)[0], in.cells(0)[i]);
      }
      break;
    case OpSelect:
      for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] =
            select_cell<L>(kind, in.template get<bool>(0, i), in.cells(1)[i], in.cells(2)[i]);
      }
      break;
    default:
      return false;
  }
  return true;
}

/// Operand 0, which has `inner` columns, times operand 1, which has `inner` rows.
template <class Context>
void execute_matrix_product(const Operands<Context>& in, std::size_t inner) {
  const std::size_t rows = in.cells(0).size() / inner;
  with_vector_size(inner, [&]<int N>() {
    for (std::size_t i = 0; i < in.result().size(); ++i) {
      const auto row = make_vec<N>([&](int k) { return in.get(0, k * rows + i % rows); });
      in.set(dot(row, in.template vec<N>(1, i / rows * inner)), i);
    }
  });
}

template <class Context>
bool execute_matrix(const Operands<Context>& in) {
  using enum spv::Op;
  const auto result = in.result();
  switch (in.instruction().op) {
    case OpDot:
    case OpVectorTimesMatrix:
    case OpMatrixTimesVector:
    case OpMatrixTimesMatrix:
      execute_matrix_product(in, in.type(0).length);
      break;
    case OpOuterProduct:
      for (std::size_t i = 0, rows = in.type(0).length; i < result.size(); ++i) {
        in.set(in.get(0, i % rows) * in.get(1, i / rows), i);
      }
      break;
    case OpTranspose:
      for (std::size_t i = 0, rows = in.type(0).length; i < result.size(); ++i) {
        result[i] = in.cells(0)[i % rows * in.result_type().length + i / rows];
      }
      break;
    default:
      return false;
  }
  return true;
}

template <class Context>
bool execute_derivative(const Operands<Context>& in) {
  using enum spv::Op;
  const auto among_active = [&](const auto& function) {
    const auto active = in.context().active();
    in.template map<float>([&](const auto& x) { return function(x, active); });
  };
  // clang-format off
  switch (in.instruction().op) {
    case OpDPdx: case OpDPdxFine: case OpDPdxCoarse: among_active(INGOT_CALL(dfdx)); break;
    case OpDPdy: case OpDPdyFine: case OpDPdyCoarse: among_active(INGOT_CALL(dfdy)); break;
    case OpFwidth: case OpFwidthFine: case OpFwidthCoarse: among_active(INGOT_CALL(fwidth)); break;
    default: return false;
  }
  // clang-format on
  return true;
}

}  // namespace detail

/// Fills the result of any instruction that module.hpp does not leave to the executor.
template <ExecutionContext Context>
void execute(const Instruction& instruction, Context& context) {
  const detail::Operands<Context> in(instruction, context);
  const bool known = execute_arithmetic(in) || execute_composite(in) || execute_comparison(in) ||
                     execute_builtin(in) || execute_matrix(in) || execute_bitwise(in) ||
                     execute_texture(in) || execute_derivative(in);
  if (!known) throw std::logic_error("the module holds an instruction that has no meaning");
}

}  // namespace ingot::glsl
