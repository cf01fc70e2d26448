#include "reference/vulkan/shader_uniforms.hpp"

#include <algorithm>

namespace ingot::vulkan {
namespace {

using enum spv::Op;

bool is_query(spv::Op op) { return op >= OpImageQuerySizeLod && op <= OpImageQueryLevels; }

bool is_lookup(spv::Op op) {
  return (op >= OpImageSampleImplicitLod && op <= OpImageDrefGather) || is_query(op);
}

/// The place of the one operand that is no id: the mask that names those after it.
std::size_t mask_place(const glsl::Module& module, const glsl::Instruction& lookup) {
  const bool has_third =
      module.type_of(lookup.operands[0]).sampler.is_shadow || lookup.op == OpImageGather;
  return has_third ? 3 : 2;
}

}  // namespace

std::uint32_t uniform_buffer_words(const glsl::LinkedStage& stage) {
  return std::max(operand(stage.default_uniform_words.size() + 3) / 4, 1U) * 4;
}

ShaderUniforms::ShaderUniforms(SpirvWriter& out, const glsl::LinkedStage& stage,
                               std::uint32_t first_binding)
    : out_(out), module_(stage.module) {
  declare_buffer(uniform_buffer_words(stage), first_binding);
  for (const auto [variable, first_word] : stage.uniforms) {
    addresses_[variable] = {first_word};
    out_.declare(OpConstant, {out_.word_type(), variable, first_word});
    std::uint32_t index = first_word;
    for (const ScalarKind kind : module_.scalar_kinds(module_.type_of(variable).element)) {
      if (kind == ScalarKind::Sampler) {
        const std::uint32_t handle = stage.default_uniform_words[index];
        descriptors_[index] =
            declare_sampler(stage.samplers[handle - 1].type, first_binding + handle);
      }
      ++index;
    }
  }
}

void ShaderUniforms::declare_buffer(std::uint32_t words, std::uint32_t binding) {
  // Types with a layout are not shared with the shader's own.
  const Id array = out_.new_id();
  const Id block = out_.new_id();
  out_.declare(OpTypeArray, {array, out_.vector_type(ScalarKind::UInt, 4), out_.word(words / 4)});
  out_.declare(OpTypeStruct, {block, array});
  out_.decorate(array, spv::Decoration::ArrayStride, {16});
  out_.decorate(block, spv::Decoration::Block);
  out_.decorate_member(block, spv::Decoration::Offset, 0);
  buffer_ = out_.variable(spv::StorageClass::Uniform, block);
  bind(buffer_, binding);
}

ShaderUniforms::Descriptor ShaderUniforms::declare_sampler(const glsl::SamplerType& type,
                                                           std::uint32_t binding) {
  const bool is_buffer = type.shape == glsl::SamplerShape::Buffer;
  spv::Dim dimension = type.shape == glsl::SamplerShape::Cube ? spv::Dim::Cube : spv::Dim::Dim2D;
  if (is_buffer) {
    dimension = spv::Dim::Buffer;
    out_.need(spv::Capability::SampledBuffer);
  }
  // Signed even for an unsigned sampler, since it has to match the one integer format.
  const Id channel = out_.vector_type(type.is_integer ? ScalarKind::Int : ScalarKind::Float);
  const Id image =
      out_.shared_type(OpTypeImage, {channel, operand(dimension), operand(type.is_shadow), 0, 0, 1,
                                     operand(spv::ImageFormat::Unknown)});
  const Id value = is_buffer ? image : out_.shared_type(OpTypeSampledImage, {image});
  const Id variable = out_.variable(spv::StorageClass::UniformConstant, value);
  bind(variable, binding);
  return {type, image, value, variable};
}

void ShaderUniforms::bind(Id variable, std::uint32_t binding) {
  out_.decorate(variable, spv::Decoration::DescriptorSet, {0});
  out_.decorate(variable, spv::Decoration::Binding, {binding});
}

bool ShaderUniforms::take_parameter(Id parameter) {
  const glsl::Type& type = module_.type_of(parameter);
  if (type.type_class != glsl::TypeClass::Pointer ||
      std::ranges::count(module_.scalar_kinds(type.element), ScalarKind::Sampler) == 0) {
    return false;
  }
  addresses_[parameter] = {.computed = parameter};
  return true;
}

bool ShaderUniforms::translate(const glsl::Instruction& instruction) {
  const spv::Op op = instruction.op;
  const Id first = instruction.operands.empty() ? 0 : instruction.operands[0];
  const auto known = addresses_.find(first);
  Id value = first;
  if (is_lookup(op)) {
    value = translate_lookup(instruction);
  } else if (op == OpImage) {
    if (known != addresses_.end()) addresses_[instruction.result] = known->second;
  } else if (known == addresses_.end() || (op != OpAccessChain && op != OpLoad && op != OpStore)) {
    return false;
  } else if (op == OpStore) {
    throw InputError(module_.location(instruction.line),
                     "a parameter that holds a sampler cannot be assigned to on Vulkan")
        .with_hint("copy the member into a variable first");
  } else {
    value = op == OpLoad ? translate_load(instruction) : translate_chain(instruction);
  }
  const Id type = op == OpAccessChain ? out_.word_type() : out_.type(instruction.type);
  out_.write(OpCopyObject, {type, instruction.result, value});
  return true;
}

Id ShaderUniforms::index_of(const Address& address) {
  const Id offset = out_.word(address.offset);
  if (address.computed == 0) return offset;
  return out_.compute(OpIAdd, out_.word_type(), {address.computed, offset});
}

Id ShaderUniforms::load_word(const Address& address) {
  const Id word = out_.word_type();
  const auto load = [&](Id type, Words chain) {
    chain.insert(chain.begin(), {buffer_, out_.word(0)});
    const Id pointer = out_.pointer_type(spv::StorageClass::Uniform, type);
    return out_.compute(OpLoad, type, {out_.compute(OpAccessChain, pointer, chain)});
  };
  if (address.computed == 0) {
    return load(word, {out_.word(address.offset / 4), out_.word(address.offset % 4)});
  }
  const Id index = index_of(address);
  return load(word, {out_.compute(OpShiftRightLogical, word, {index, out_.word(2)}),
                     out_.compute(OpBitwiseAnd, word, {index, out_.word(3)})});
}

Id ShaderUniforms::translate_chain(const glsl::Instruction& chain) {
  const glsl::AccessChain path = module_.access_chain(chain);
  Address address = addresses_.at(path.base);
  address.offset += path.offset;
  const Id word = out_.word_type();
  for (const glsl::AccessChain::Step& step : path.steps) {
    const Id term = out_.compute(OpIMul, word, {step.index, out_.word(step.stride)});
    address.computed =
        address.computed == 0 ? term : out_.compute(OpIAdd, word, {address.computed, term});
  }
  addresses_[chain.result] = address;
  return index_of(address);
}

Id ShaderUniforms::translate_load(const glsl::Instruction& load) {
  const Address start = addresses_.at(load.operands[0]);
  const glsl::Type& type = module_.type(load.type);
  if (type.type_class == glsl::TypeClass::Scalar && type.kind == ScalarKind::Sampler) {
    addresses_[load.result] = start;
  }
  return out_.assemble(load.type, [&](std::uint32_t scalar, ScalarKind kind) {
    const Address address{start.offset + scalar, start.computed};
    return kind == ScalarKind::Sampler ? index_of(address) : load_word(address);
  });
}

Id ShaderUniforms::translate_lookup(const glsl::Instruction& lookup) {
  const Words& operands = lookup.operands;
  const std::size_t mask = mask_place(module_, lookup);
  constexpr std::uint32_t extended =
      operand(spv::ImageOperandsMask::Offset) | operand(spv::ImageOperandsMask::ConstOffsets);
  if (mask < operands.size() && (operands[mask] & extended) != 0) {
    out_.need(spv::Capability::ImageGatherExtended);
  }
  if (is_query(lookup.op)) out_.need(spv::Capability::ImageQuery);

  const auto known = addresses_.find(operands[0]);
  if (known != addresses_.end() && known->second.computed == 0) {
    return look_up(lookup, descriptors_.at(known->second.offset));
  }
  Dispatch& dispatch = dispatches_.emplace_back(Dispatch{out_.new_id(), lookup});
  Words call{dispatch.function};
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (i == mask || module_.is_constant(operands[i])) continue;
    dispatch.arguments.push_back(i);
    call.push_back(operands[i]);
  }
  return out_.compute(OpFunctionCall, out_.type(lookup.type), call);
}

Id ShaderUniforms::look_up(const glsl::Instruction& lookup, const Descriptor& descriptor) {
  Words operands = lookup.operands;
  operands[0] = out_.compute(OpLoad, descriptor.value_type, {descriptor.variable});
  const bool takes_image =
      lookup.op == OpImageFetch || (is_query(lookup.op) && lookup.op != OpImageQueryLod);
  if (takes_image && descriptor.value_type != descriptor.image_type) {
    operands[0] = out_.compute(OpImage, descriptor.image_type, {operands[0]});
  }
  const Id type = out_.type(lookup.type);
  if (is_query(lookup.op) || module_.type(lookup.type).kind != ScalarKind::UInt) {
    return out_.compute(lookup.op, type, operands);
  }
  const Id texel = out_.compute(lookup.op, out_.vector_type(ScalarKind::Int, 4), operands);
  return out_.compute(OpBitcast, type, {texel});
}

void ShaderUniforms::write_functions() {
  for (const Dispatch& dispatch : dispatches_) write_function(dispatch);
}

// A switch over the samplers of the type, which drivers fold once they have inlined the callers.
void ShaderUniforms::write_function(const Dispatch& dispatch) {
  glsl::Instruction lookup = dispatch.lookup;
  const glsl::SamplerType type = module_.type_of(lookup.operands[0]).sampler;
  Words parameter_types;
  Words parameters;
  for (const std::size_t place : dispatch.arguments) {
    parameter_types.push_back(out_.type(module_.type_id_of(lookup.operands[place])));
    parameters.push_back(lookup.operands[place] = out_.new_id());
  }
  out_.begin_function(dispatch.function, out_.type(lookup.type), parameter_types, parameters);
  out_.write(OpLabel, {out_.new_id()});

  std::map<Id, const Descriptor*> cases;
  Words choice{lookup.operands[0]};
  for (const auto& [index, descriptor] : descriptors_) {
    if (descriptor.type != type) continue;
    // The first is the default, which has no value.
    if (!cases.empty()) choice.push_back(index);
    choice.push_back(out_.new_id());
    cases[choice.back()] = &descriptor;
  }
  const Id end = out_.new_id();
  out_.write(OpSelectionMerge, {end, 0});
  out_.write(OpSwitch, choice);
  Words results;
  for (const auto& [label, descriptor] : cases) {
    out_.write(OpLabel, {label});
    results.insert(results.end(), {look_up(lookup, *descriptor), label});
    out_.write(OpBranch, {end});
  }
  out_.write(OpLabel, {end});
  out_.write(OpReturnValue, {out_.compute(OpPhi, out_.type(lookup.type), results)});
  out_.write(OpFunctionEnd);
}

}  // namespace ingot::vulkan
