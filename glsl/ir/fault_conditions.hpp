// When an operation has no defined result: the faults of docs/sanitize.md, as IR.
#pragma once

#include <string>
#include <vector>

#include "glsl/ir/fault_site.hpp"
#include "glsl/ir/operation_facts.hpp"

namespace ingot::glsl::ir {

struct FaultCondition {
  Fault fault = Fault::Domain;
  std::string operation;
  Mask<Trace> holds;
  std::vector<Value> details;
  /// The operand that the finding is named after.
  std::size_t blamed = 0;
};

constexpr bool is_image_operation(spv::Op op) {
  return op >= spv::Op::OpImageSampleImplicitLod && op <= spv::Op::OpImageQueryLevels &&
         op != spv::Op::OpImage;
}

/// The operands that are values, without literals.
std::vector<Id> value_operands(const Results& in);

/// For scalar `i` of the result. An image operation's hold for all of its scalars.
std::vector<FaultCondition> fault_conditions(const Results& in, std::size_t i,
                                             const FaultPlan& plan);

/// Where every GPU gets scalar `i` of a transcendental or a derivative right to the last bit.
Mask<Trace> is_exact_everywhere(const Results& in, std::size_t i);

}  // namespace ingot::glsl::ir
