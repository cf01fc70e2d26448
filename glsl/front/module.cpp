#include "glsl/front/module.hpp"

#include <algorithm>

#include "glsl/front/module_parser.hpp"

namespace ingot::glsl {

Module::Module(std::span<const std::uint32_t> words, std::vector<std::string> files)
    : files_(std::move(files)) {
  parse_module(words, *this);
}

ScalarKind Module::kind_at(Id type_id, std::uint32_t scalar) const {
  const Type& outer = type(type_id);
  if (outer.type_class == TypeClass::Array) {
    return kind_at(outer.element, scalar % type(outer.element).size);
  }
  if (outer.type_class != TypeClass::Struct) return outer.kind;
  const Member& member =
      *std::prev(std::ranges::upper_bound(outer.members, scalar, {}, &Member::first_scalar));
  return kind_at(member.type, scalar - member.first_scalar);
}

std::vector<ScalarKind> Module::scalar_kinds(Id type_id) const {
  std::vector<ScalarKind> kinds(type(type_id).size);
  for (std::uint32_t i = 0; i < kinds.size(); ++i) kinds[i] = kind_at(type_id, i);
  return kinds;
}

const Type& Module::without_arrays(Id type_id) const {
  const Type& outer = type(type_id);
  return outer.type_class == TypeClass::Array ? without_arrays(outer.element) : outer;
}

AccessChain Module::access_chain(const Instruction& instruction) const {
  AccessChain chain{.base = instruction.operands[0]};
  Id part = type_of(chain.base).element;
  for (const Id index : std::span(instruction.operands).subspan(1)) {
    const Type& outer = type(part);
    if (outer.type_class == TypeClass::Struct) {
      const Member& member = outer.members[constant(index)[0]];
      chain.offset += member.first_scalar;
      part = member.type;
      continue;
    }
    part = outer.element;
    if (is_constant(index) && constant(index)[0] < outer.length) {
      chain.offset += constant(index)[0] * type(part).size;
    } else {
      chain.steps.push_back({.index = index, .length = outer.length, .stride = type(part).size});
    }
  }
  return chain;
}

std::uint32_t Module::first_scalar(Id type_id, std::span<const std::uint32_t> indices) const {
  std::uint32_t first = 0;
  for (const std::uint32_t index : indices) {
    const Type& outer = type(type_id);
    const bool is_struct = outer.type_class == TypeClass::Struct;
    type_id = is_struct ? outer.members[index].type : outer.element;
    first += is_struct ? outer.members[index].first_scalar : index * type(type_id).size;
  }
  return first;
}

std::vector<Id> successors(const Instruction& terminator) {
  const std::vector<std::uint32_t>& operands = terminator.operands;
  if (terminator.op == spv::Op::OpBranch) return {operands[0]};
  if (terminator.op == spv::Op::OpBranchConditional) return {operands[1], operands[2]};
  std::vector<Id> labels;
  if (terminator.op == spv::Op::OpSwitch) {
    for (std::size_t i = 1; i < operands.size(); i += 2) labels.push_back(operands[i]);
  }
  return labels;
}

}  // namespace ingot::glsl
