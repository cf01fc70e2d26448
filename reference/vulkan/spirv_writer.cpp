#include "reference/vulkan/spirv_writer.hpp"

#include <algorithm>
#include <string_view>

namespace ingot::vulkan {
namespace {

using enum spv::Op;
using glsl::TypeClass;

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

void append(Words& section, spv::Op op, const Words& operands) {
  section.push_back(operand(operands.size() + 1) << spv::WordCountShift | operand(op));
  section.insert(section.end(), operands.begin(), operands.end());
}

Words string_operand(std::string_view text) {
  Words words(text.size() / 4 + 1);
  for (std::size_t i = 0; i < text.size(); ++i) words[i / 4] |= operand(text[i]) << (i % 4 * 8);
  return words;
}

bool is_word(ScalarKind kind) { return kind == ScalarKind::UInt || kind == ScalarKind::Sampler; }

}  // namespace

SpirvWriter::SpirvWriter(const glsl::Module& module)
    : module_(&module), bound_(module.bound() + 1), library_(module.bound()) {}

void SpirvWriter::decorate(Id id, spv::Decoration decoration, const Words& operands) {
  append(decorations_, OpDecorate, joined({id, operand(decoration)}, operands));
}

void SpirvWriter::decorate_member(Id type, spv::Decoration decoration, std::uint32_t value) {
  append(decorations_, OpMemberDecorate, {type, 0, operand(decoration), value});
}

void SpirvWriter::declare(spv::Op op, const Words& operands) {
  append(declarations_, op, operands);
}

Id SpirvWriter::shared_type(spv::Op op, const Words& operands) {
  const auto [entry, is_new] = shared_.try_emplace({op, operands}, bound_);
  if (is_new) declare(op, joined({new_id()}, operands));
  return entry->second;
}

Id SpirvWriter::vector_type(ScalarKind kind, std::uint32_t length) {
  if (length > 1) return shared_type(OpTypeVector, {vector_type(kind), length});
  if (kind == ScalarKind::Float) return shared_type(OpTypeFloat, {32});
  if (kind == ScalarKind::Bool) return shared_type(OpTypeBool);
  return shared_type(OpTypeInt, {32, operand(kind == ScalarKind::Int)});
}

Id SpirvWriter::pointer_type(spv::StorageClass storage, Id type) {
  return shared_type(OpTypePointer, {operand(storage), type});
}

Id SpirvWriter::type(Id module_type) {
  if (const auto known = types_.find(module_type); known != types_.end()) return known->second;
  const glsl::Type& from = module_->type(module_type);
  const auto declare_it = [&] {
    Words members;
    switch (from.type_class) {
      case TypeClass::Scalar:
      case TypeClass::Vector:
        return vector_type(from.kind, from.length);
      case TypeClass::Matrix:
        return shared_type(OpTypeMatrix, {type(from.element), from.length});
      case TypeClass::Array:
        return shared_type(OpTypeArray, {type(from.element), word(from.length)});
      case TypeClass::Struct:
        for (const glsl::Member& member : from.members) members.push_back(type(member.type));
        return shared_type(OpTypeStruct, members);
      default:
        return shared_type(OpTypeVoid);
    }
  };
  return types_[module_type] = declare_it();
}

Id SpirvWriter::word(std::uint32_t value) { return constant(word_type(), OpConstant, {value}); }

Id SpirvWriter::constant(Id type, spv::Op op, const Words& operands) {
  const auto [entry, is_new] = shared_.try_emplace({op, joined({type}, operands)}, bound_);
  if (is_new) declare(op, joined({type, new_id()}, operands));
  return entry->second;
}

void SpirvWriter::copy_constant(Id id) {
  constant_from(module_->type_id_of(id), module_->constant(id), id);
}

Id SpirvWriter::constant_from(Id module_type, std::span<const std::uint32_t> scalars, Id result) {
  const glsl::Type& from = module_->type(module_type);
  spv::Op op = OpConstantComposite;
  Words operands;
  if (std::ranges::all_of(scalars, [](std::uint32_t scalar) { return scalar == 0; }) &&
      from.type_class != TypeClass::Scalar) {
    op = OpConstantNull;
  } else if (from.type_class != TypeClass::Scalar) {
    for (const auto [part, first] : parts_of(module_type)) {
      operands.push_back(constant_from(part, scalars.subspan(first, module_->type(part).size), 0));
    }
  } else if (from.kind == ScalarKind::Bool) {
    op = scalars[0] != 0 ? OpConstantTrue : OpConstantFalse;
  } else {
    op = OpConstant;
    operands = {scalars[0]};
  }
  if (result == 0) return constant(type(module_type), op, operands);
  declare(op, joined({type(module_type), result}, operands));
  return result;
}

Id SpirvWriter::variable(spv::StorageClass storage, Id type) {
  const Id id = new_id();
  declare(OpVariable, {pointer_type(storage, type), id, operand(storage)});
  if (storage == spv::StorageClass::Input || storage == spv::StorageClass::Output) {
    interface_.push_back(id);
  }
  return id;
}

void SpirvWriter::begin_function(Id id, Id return_type, const Words& parameter_types,
                                 const Words& parameters) {
  const Id signature = shared_type(OpTypeFunction, joined({return_type}, parameter_types));
  write(OpFunction, {return_type, id, 0, signature});
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    write(OpFunctionParameter, {parameter_types[i], parameters[i]});
  }
}

void SpirvWriter::write(spv::Op op, const Words& operands) { append(code_, op, operands); }

Id SpirvWriter::compute(spv::Op op, Id type, const Words& operands) {
  const Id id = new_id();
  write(op, joined({type, id}, operands));
  return id;
}

Id SpirvWriter::to_word(Id value, ScalarKind kind) {
  if (kind == ScalarKind::Bool) return compute(OpSelect, word_type(), {value, word(1), word(0)});
  return is_word(kind) ? value : compute(OpBitcast, word_type(), {value});
}

Id SpirvWriter::from_word(Id bits, ScalarKind kind) {
  if (kind == ScalarKind::Bool) return compute(OpINotEqual, vector_type(kind), {bits, word(0)});
  return is_word(kind) ? bits : compute(OpBitcast, vector_type(kind), {bits});
}

std::vector<SpirvWriter::Part> SpirvWriter::parts_of(Id module_type) const {
  const glsl::Type& whole = module_->type(module_type);
  std::vector<Part> parts;
  parts.reserve(whole.length + whole.members.size());
  for (std::uint32_t i = 0; i < whole.length; ++i) {
    parts.push_back({whole.element, i * module_->type(whole.element).size});
  }
  for (const glsl::Member& member : whole.members) {
    parts.push_back({member.type, member.first_scalar});
  }
  return parts;
}

Id SpirvWriter::assemble(Id module_type,
                         const std::function<Id(std::uint32_t, ScalarKind)>& word_of,
                         std::uint32_t first_scalar) {
  const glsl::Type& whole = module_->type(module_type);
  if (whole.type_class == TypeClass::Scalar) {
    return from_word(word_of(first_scalar, whole.kind), whole.kind);
  }
  Words values;
  for (const auto [part, first] : parts_of(module_type)) {
    values.push_back(assemble(part, word_of, first_scalar + first));
  }
  return compute(OpCompositeConstruct, type(module_type), values);
}

void SpirvWriter::take_apart(Id module_type, Id value, Words& words) {
  const glsl::Type& whole = module_->type(module_type);
  if (whole.type_class == TypeClass::Scalar) words.push_back(to_word(value, whole.kind));
  std::uint32_t index = 0;
  for (const Part& part : parts_of(module_type)) {
    take_apart(part.type, compute(OpCompositeExtract, type(part.type), {value, index++}), words);
  }
}

Words SpirvWriter::finish(Id entry, bool writes_depth) const {
  constexpr std::uint32_t version_1_0 = 0x10000;
  Words words{spv::MagicNumber, version_1_0, 0, bound_, 0};
  for (const spv::Capability capability : capabilities_) {
    append(words, OpCapability, {operand(capability)});
  }
  append(words, OpExtInstImport, joined({library_}, string_operand("GLSL.std.450")));
  append(words, OpMemoryModel,
         {operand(spv::AddressingModel::Logical), operand(spv::MemoryModel::GLSL450)});
  const bool is_vertex = module_->stage() == glsl::Stage::Vertex;
  const auto model = is_vertex ? spv::ExecutionModel::Vertex : spv::ExecutionModel::Fragment;
  append(words, OpEntryPoint,
         joined(joined({operand(model), entry}, string_operand("main")), interface_));
  const auto set_mode = [&](spv::ExecutionMode mode) {
    append(words, OpExecutionMode, {entry, operand(mode)});
  };
  if (!is_vertex) set_mode(spv::ExecutionMode::OriginUpperLeft);
  if (writes_depth) set_mode(spv::ExecutionMode::DepthReplacing);
  return joined(joined(joined(std::move(words), decorations_), declarations_), code_);
}

}  // namespace ingot::vulkan
