#include "reference/vulkan/translate.hpp"

#include <spirv/unified1/GLSL.std.450.h>

#include <map>
#include <set>

#include "glsl/front/compile.hpp"
#include "glsl/front/spirv_words.hpp"
#include "reference/vulkan/shader_uniforms.hpp"

namespace ingot::vulkan {
namespace {

using enum spv::Op;

/// The results that `precise` keeps from being fused. `Module` drops the mark, as Ingot fuses none.
std::set<Id> precise_results(const Words& code) {
  std::set<Id> results;
  glsl::for_each_instruction(code, [&](spv::Op op, glsl::SpirvWords operands) {
    if (op == OpDecorate && operands[1] == operand(spv::Decoration::NoContraction)) {
      results.insert(operands[0]);
    }
  });
  return results;
}

/// Writes a module's constants, variables and functions.
class ModuleWriter {
 public:
  ModuleWriter(SpirvWriter& out, ShaderUniforms& uniforms, std::set<Id> precise)
      : out_(out), module_(out.module()), uniforms_(uniforms), precise_(std::move(precise)) {}

  void write() {
    for (Id id = 1; id < module_.bound(); ++id) {
      if (module_.is_constant(id)) out_.copy_constant(id);
    }
    for (const glsl::Variable& variable : module_.globals()) {
      if (!variable.used || variable.storage == glsl::Storage::Uniform) continue;
      out_.declare(OpVariable, declaration(variable, spv::StorageClass::Private));
    }
    for (const glsl::Function& function : module_.functions()) write_function(function);
    uniforms_.write_functions();
  }

 private:
  /// Notes where the pointer points, and returns its type.
  Id add_pointer(Id pointer, spv::StorageClass storage) {
    storage_[pointer] = storage;
    return out_.pointer_type(storage, out_.type(module_.type_of(pointer).element));
  }

  /// OpVariable's operands. Packs read variables that they never set, and an optimiser that sees
  /// this may drop all that depends on them.
  Words declaration(const glsl::Variable& variable, spv::StorageClass storage) {
    const Id initial = variable.initializer != 0
                           ? variable.initializer
                           : out_.constant(out_.type(variable.type), OpConstantNull);
    return {add_pointer(variable.id, storage), variable.id, operand(storage), initial};
  }

  Id parameter_type(Id parameter) {
    if (uniforms_.take_parameter(parameter)) return out_.word_type();
    const bool is_pointer = module_.type_of(parameter).type_class == glsl::TypeClass::Pointer;
    return is_pointer ? add_pointer(parameter, spv::StorageClass::Function)
                      : out_.type(module_.type_id_of(parameter));
  }

  void write_function(const glsl::Function& function) {
    Words types;
    for (const Id parameter : function.parameters) types.push_back(parameter_type(parameter));
    out_.begin_function(function.id, out_.type(function.return_type), types, function.parameters);
    for (const glsl::Block& block : function.blocks) {
      out_.write(OpLabel, {block.label});
      if (&block == &function.blocks.front()) declare_locals(function);
      for (const glsl::Instruction& instruction : block.instructions) {
        if (&instruction == &block.instructions.back()) write_merge(block);
        if (!uniforms_.translate(instruction)) write_instruction(instruction);
      }
    }
    out_.write(OpFunctionEnd);
  }

  void declare_locals(const glsl::Function& function) {
    for (const glsl::Variable& local : function.locals) {
      out_.write(OpVariable, declaration(local, spv::StorageClass::Function));
    }
  }

  void write_merge(const glsl::Block& block) {
    if (block.continue_target != 0) {
      out_.write(OpLoopMerge, {block.merge, block.continue_target, 0});
    } else if (block.merge != 0) {
      out_.write(OpSelectionMerge, {block.merge, 0});
    }
  }

  void write_instruction(const glsl::Instruction& instruction) {
    const spv::Op op = instruction.op;
    Words operands = instruction.operands;
    if (instruction.result == 0) {
      out_.write(op, operands);
      return;
    }
    const Id type = op == OpAccessChain ? add_pointer(instruction.result, storage_.at(operands[0]))
                                        : out_.type(instruction.type);
    if (op >= OpDPdxFine && op <= OpFwidthCoarse) out_.need(spv::Capability::DerivativeControl);
    if (precise_.contains(instruction.result)) {
      out_.decorate(instruction.result, spv::Decoration::NoContraction);
    }
    if (op == OpExtInst) operands[0] = out_.library();
    if (op == OpExtInst && operands[1] == GLSLstd450Modf) {
      // `Module` has already stored the whole part.
      operands[1] = GLSLstd450ModfStruct;
      const Id parts = out_.compute(op, out_.shared_type(OpTypeStruct, {type, type}), operands);
      out_.write(OpCompositeExtract, {type, instruction.result, parts, 0});
      return;
    }
    operands.insert(operands.begin(), {type, instruction.result});
    out_.write(op, operands);
  }

  SpirvWriter& out_;
  const glsl::Module& module_;
  ShaderUniforms& uniforms_;
  std::set<Id> precise_;
  std::map<Id, spv::StorageClass> storage_;
};

Translation::Stage translate_stage(const Translation& program, const glsl::LinkedStage& stage,
                                   const Words& code, std::uint32_t first_binding) {
  SpirvWriter out(stage.module);
  ShaderUniforms uniforms(out, stage, first_binding);
  ModuleWriter(out, uniforms, precise_results(code)).write();
  const Id entry = write_entry_point(out, program.linked, program.interface);
  const bool writes_depth =
      stage.module.stage() == glsl::Stage::Fragment && program.linked.interface.writes_depth;
  return {out.finish(entry, writes_depth), out.needs(spv::Capability::ImageGatherExtended)};
}

}  // namespace

Translation translate(const ProgramSource& source) {
  const Words vertex = glsl::compile_to_spirv(source.vertex, glsl::Stage::Vertex);
  const Words fragment = glsl::compile_to_spirv(source.fragment, glsl::Stage::Fragment);
  glsl::LinkedProgram stages = glsl::link(source, vertex, fragment);
  ShaderInterface interface(stages);
  Translation result{std::move(stages), std::move(interface)};
  const glsl::LinkedProgram& linked = result.linked;
  result.vertex = translate_stage(result, linked.vertex, vertex, 0);
  result.fragment = translate_stage(result, linked.fragment, fragment,
                                    operand(linked.vertex.samplers.size() + 1));
  return result;
}

}  // namespace ingot::vulkan
