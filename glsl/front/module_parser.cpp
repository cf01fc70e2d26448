#include "glsl/front/module_parser.hpp"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "glsl/front/block_order.hpp"
#include "glsl/front/loop_weights.hpp"
#include "glsl/front/module_checks.hpp"
#include "glsl/front/shim.hpp"
#include "glsl/front/spirv_words.hpp"
#include "raster/support/limits.hpp"

namespace ingot::glsl {
namespace {

using enum spv::Op;
using Words = SpirvWords;

void decorate(Decorations& target, Words words) {
  using enum spv::Decoration;
  // clang-format off
  switch (static_cast<spv::Decoration>(words[0])) {
    case BuiltIn: target.built_in = static_cast<spv::BuiltIn>(words[1]); break;
    case Location: target.location = words[1]; break;
    case Flat: target.flat = true; break;
    case NoPerspective: target.no_perspective = true; break;
    case RowMajor: target.row_major = true; break;
    case Block: target.is_block = true; break;
    case Offset: target.offset_bytes = words[1]; break;
    case ArrayStride:
    case MatrixStride: target.stride_bytes = words[1]; break;
    default: break;
  }
  // clang-format on
}

/// SPIR-V gives these before the things that they describe.
struct Annotation {
  std::string name;
  Decorations decorations;
  std::vector<Member> members;
  /// Why the id cannot be used, if so. Declaring it is harmless.
  std::string_view refusal;
  int nesting = 0;
  bool is_table_copy = false;
  bool is_undefined = false;
};

constexpr std::string_view wide_types =
    "doubles, and other types that are not 32 bits wide, are not supported";
constexpr std::string_view other_samplers =
    "this sampler or image type is not supported: only 2D, 2D shadow, cube and buffer samplers are";
constexpr std::string_view huge_types =
    "this value is past the limit 'variable-bytes', which --limit raises";
constexpr std::string_view deep_types =
    "this type is past the limit 'shader-nesting', which --limit raises";
constexpr std::string_view other_storage =
    "storage buffers, atomic counters and shared variables are not supported";
constexpr std::string_view other_built_ins = "this built-in variable is not supported";

}  // namespace

class ModuleParser {
 public:
  explicit ModuleParser(Module& module) : module_(module) {}

  void parse(Words words) {
    if (words.size() < spirv_header_words || words[0] != spv::MagicNumber) {
      throw std::invalid_argument("the words are not SPIR-V");
    }
    module_.ids_.resize(words[3]);
    annotations_.resize(words[3]);
    for_each_instruction(words, [&](spv::Op op, Words operands) { read(op, operands); });
    note_uses(module_.globals_);
    check_limits(module_);
    weigh_loops(module_, module_.functions_);
  }

 private:
  void read(spv::Op op, Words words) {
    bool has_result = false;
    bool has_type = false;
    spv::HasResultAndType(op, &has_result, &has_type);
    Instruction instruction{.op = op, .line = line_};
    auto next = words.begin();
    if (has_type) instruction.type = *next++;
    if (has_result) instruction.result = *next++;
    instruction.operands.assign(next, words.end());
    if (has_type) {
      module_.ids_[instruction.result].type = instruction.type;
      inherit(instruction.result, instruction.type);
    }
    if (read_annotation(instruction) || read_constant(instruction) || read_structure(instruction)) {
      return;
    }
    if (function_.id != 0) {
      read_code(std::move(instruction));
    } else if (has_result && op != OpExtInstImport) {
      read_type(instruction);
    }
  }

  void inherit(Id id, Id from) {
    Annotation& annotation = annotations_[id];
    if (annotation.refusal.empty()) annotation.refusal = annotations_[from].refusal;
    annotation.nesting = std::max(annotation.nesting, annotations_[from].nesting + 1);
  }

  Member& member(Words words) {
    std::vector<Member>& members = annotations_[words[0]].members;
    members.resize(std::max<std::size_t>(members.size(), words[1] + 1));
    return members[words[1]];
  }

  bool read_annotation(const Instruction& instruction) {
    const Words words = instruction.operands;
    switch (instruction.op) {
      case OpEntryPoint:
        module_.stage_ = words[0] == static_cast<std::uint32_t>(spv::ExecutionModel::Vertex)
                             ? Stage::Vertex
                             : Stage::Fragment;
        module_.entry_ = words[1];
        break;
      case OpString:
        annotations_[instruction.result].name = read_string(words);
        break;
      case OpLine:
        line_ = {.file = std::atoi(annotations_[words[0]].name.c_str()),  // NOLINT(*-err34-c)
                 .line = static_cast<int>(words[1])};
        break;
      case OpName:
        annotations_[words[0]].name = with_authors_names(read_string(words.subspan(1)));
        annotations_[words[0]].is_table_copy = read_string(words.subspan(1)) == table_copy_name;
        break;
      case OpMemberName:
        member(words).name = with_authors_names(read_string(words.subspan(2)));
        break;
      case OpDecorate:
        decorate(annotations_[words[0]].decorations, words.subspan(1));
        break;
      case OpMemberDecorate:
        decorate(member(words).decorations, words.subspan(2));
        break;
      default:
        return instruction.op == OpNoLine;
    }
    return true;
  }

  static Type sampler_type(Words words, bool is_integer, std::string_view& refusal) {
    const auto dimension = static_cast<spv::Dim>(words[1]);
    SamplerType sampler{.is_shadow = words[2] == 1, .is_integer = is_integer};
    if (dimension == spv::Dim::Cube) sampler.shape = SamplerShape::Cube;
    if (dimension == spv::Dim::Buffer) sampler.shape = SamplerShape::Buffer;
    const bool has_shape = dimension == spv::Dim::Dim2D ||
                           (sampler.shape != SamplerShape::Plane && !sampler.is_shadow);
    const bool is_arrayed_or_multisampled = words[3] != 0 || words[4] != 0;
    if (!has_shape || is_arrayed_or_multisampled || words[5] != 1) refusal = other_samplers;
    return {.type_class = TypeClass::Scalar,
            .size = 1,
            .kind = ScalarKind::Sampler,
            .sampler = sampler};
  }

  void read_type(const Instruction& instruction) {
    const Words words = instruction.operands;
    Annotation& annotation = annotations_[instruction.result];
    Type type;
    std::uint64_t size = 0;
    const auto scalar = [&](ScalarKind kind, std::uint32_t bits) {
      type = {.type_class = TypeClass::Scalar, .kind = kind};
      size = 1;
      if (bits != 32) annotation.refusal = wide_types;
    };
    const auto repeated = [&](TypeClass type_class, std::uint32_t length) {
      const Type& element = module_.type(words[0]);
      type = {
          .type_class = type_class, .kind = element.kind, .element = words[0], .length = length};
      size = std::uint64_t{length} * element.size;
      inherit(instruction.result, words[0]);
    };
    switch (instruction.op) {
      case OpTypeVoid:
      case OpTypeFunction:
        break;
      case OpTypeBool:
        scalar(ScalarKind::Bool, 32);
        break;
      case OpTypeInt:
        scalar(words[1] != 0 ? ScalarKind::Int : ScalarKind::UInt, words[0]);
        break;
      case OpTypeFloat:
        scalar(ScalarKind::Float, words[0]);
        break;
      case OpTypeVector:
        repeated(TypeClass::Vector, words[1]);
        break;
      case OpTypeMatrix:
        repeated(TypeClass::Matrix, words[1]);
        break;
      case OpTypeArray:
        repeated(TypeClass::Array,
                 module_.is_constant(words[1]) ? module_.constant(words[1])[0] : 1);
        inherit(instruction.result, words[1]);
        break;
      case OpTypeImage:
        type = sampler_type(words, module_.type(words[0]).kind != ScalarKind::Float,
                            annotation.refusal);
        size = 1;
        break;
      case OpTypeSampledImage:
        type = module_.type(words[0]);
        size = 1;
        inherit(instruction.result, words[0]);
        break;
      case OpTypePointer:
        type = {.type_class = TypeClass::Pointer, .element = words[1]};
        inherit(instruction.result, words[1]);
        break;
      case OpTypeStruct:
        type = {.type_class = TypeClass::Struct, .members = annotation.members};
        type.members.resize(words.size());
        for (std::size_t i = 0; i < words.size(); ++i) {
          type.members[i].type = words[i];
          type.members[i].first_scalar = static_cast<std::uint32_t>(size);
          size += module_.type(words[i]).size;
          inherit(instruction.result, words[i]);
        }
        break;
      default:
        annotation.refusal = other_storage;
    }
    if (size > limit_value(Limit::VariableBytes) / 4) annotation.refusal = huge_types;
    if (is_past_limit(Limit::ShaderNesting, annotation.nesting)) annotation.refusal = deep_types;
    type.size = annotation.refusal.empty() ? static_cast<std::uint32_t>(size) : 1;
    type.name = annotation.name;
    type.decorations = annotation.decorations;
    module_.ids_[instruction.result].index = static_cast<std::uint32_t>(module_.types_.size());
    module_.types_.push_back(std::move(type));
  }

  bool read_constant(const Instruction& instruction) {
    std::vector<std::uint32_t> words;
    const Id id = instruction.result;
    switch (instruction.op) {
      case OpUndef:
        annotations_[id].is_undefined = true;
        break;
      case OpConstantNull:
      case OpConstantFalse:
      case OpSpecConstantFalse:
        break;
      case OpConstantTrue:
      case OpSpecConstantTrue:
        words = {1};
        break;
      case OpConstant:
      case OpSpecConstant:
        words = instruction.operands;
        break;
      case OpConstantComposite:
      case OpSpecConstantComposite:
        for (const Id part : instruction.operands) inherit(id, part);
        if (!annotations_[id].refusal.empty()) break;
        for (const Id part : instruction.operands) {
          std::ranges::copy(module_.constant(part), std::back_inserter(words));
        }
        break;
      case OpSpecConstantOp:
        annotations_[id].refusal = "expressions of specialisation constants are not supported";
        break;
      default:
        return false;
    }
    words.resize(module_.type(instruction.type).size);
    constant_scalars_ += words.size();
    if (is_past_limit(Limit::InlinedValues, constant_scalars_)) {
      throw limit_error(Limit::InlinedValues, constant_scalars_, module_.location(),
                        "for its constants, the shader");
    }
    module_.ids_[id].is_constant = true;
    module_.ids_[id].index = static_cast<std::uint32_t>(module_.constants_.size());
    module_.constants_.push_back(std::move(words));
    return true;
  }

  void read_variable(const Instruction& instruction) {
    Annotation& annotation = annotations_[instruction.result];
    Variable variable{.id = instruction.result,
                      .type = module_.type(instruction.type).element,
                      .name = annotation.name,
                      .initializer = instruction.operands.size() > 1 ? instruction.operands[1] : 0,
                      .decorations = annotation.decorations};
    using Class = spv::StorageClass;
    // clang-format off
    switch (static_cast<Class>(instruction.operands[0])) {
      case Class::Function: variable.storage = Storage::Local; break;
      case Class::Private: variable.storage = Storage::Private; break;
      case Class::Input: variable.storage = Storage::Input; break;
      case Class::Output: variable.storage = Storage::Output; break;
      case Class::Uniform:
      case Class::UniformConstant: variable.storage = Storage::Uniform; break;
      default: annotation.refusal = other_storage;
    }
    // clang-format on
    // A storage buffer has this class too, but is no `Block`.
    if (instruction.operands[0] == static_cast<std::uint32_t>(Class::Uniform) &&
        !module_.without_arrays(variable.type).decorations.is_block) {
      annotation.refusal = other_storage;
    }
    const auto built_in = variable.decorations.built_in;
    // OpenGL ignores the mask that is written for a single-sampled target, so no channel takes it.
    const bool is_ignored =
        built_in == spv::BuiltIn::SampleMask && variable.storage == Storage::Output;
    if (built_in && !is_supported(*built_in) && !is_ignored) annotation.refusal = other_built_ins;
    if (!annotation.refusal.empty()) return;
    (function_.id != 0 ? function_.locals : module_.globals_).push_back(std::move(variable));
  }

  bool read_structure(const Instruction& instruction) {
    switch (instruction.op) {
      case OpVariable:
        read_variable(instruction);
        break;
      case OpFunction: {
        const std::string& signature = annotations_[instruction.result].name;
        function_ = {.id = instruction.result,
                     .name = signature.substr(0, signature.find('(')),
                     .return_type = instruction.type};
        break;
      }
      case OpFunctionParameter:
        function_.parameters.push_back(instruction.result);
        function_.parameter_names.push_back(annotations_[instruction.result].name);
        break;
      case OpLabel:
        function_.blocks.push_back({.label = instruction.result});
        break;
      case OpLoopMerge:
        function_.blocks.back().continue_target = instruction.operands[1];
        function_.blocks.back().loop_line = line_;
        [[fallthrough]];
      case OpSelectionMerge:
        function_.blocks.back().merge = instruction.operands[0];
        break;
      case OpFunctionEnd:
        finish_function();
        break;
      default:
        return false;
    }
    return true;
  }

  /// The operands that can be variables or refused values. Literals never come this early.
  static Words leading_ids(const Instruction& instruction) {
    const Words words = instruction.operands;
    if (instruction.op == OpFunctionCall) return words.subspan(1);
    if (instruction.op == OpExtInst) return words.subspan(2);
    return words.first(std::min<std::size_t>(words.size(), instruction.op == OpStore ? 2 : 1));
  }

  void check_usable(Id id) const {
    const Annotation& annotation = annotations_[id];
    if (annotation.refusal.empty()) return;
    const std::string name = annotation.name.empty() ? "" : fmt::format("'{}': ", annotation.name);
    throw InputError(module_.location(line_), "{}{}", name, annotation.refusal)
        .with_hint("docs/glsl.md lists what is supported, and the limits")
        .with_kind(ErrorKind::Unsupported);
  }

  void read_code(Instruction instruction) {
    const std::vector<std::uint32_t>& operands = instruction.operands;
    for (const Id id : leading_ids(instruction)) {
      check_usable(id);
      first_uses_.try_emplace(id, line_);
    }
    if (instruction.op == OpAccessChain && module_.is_constant(operands[1])) {
      const Type& block = module_.type(module_.type_of(operands[0]).element);
      const Member* part =
          block.members.empty() ? nullptr : &block.members[module_.constant(operands[1])[0]];
      if (part != nullptr && part->decorations.built_in &&
          !is_supported(*part->decorations.built_in)) {
        annotations_[instruction.result] = {.name = part->name, .refusal = other_built_ins};
      }
    }
    check_usable(instruction.result);
    check_supported(module_, instruction);
    module_.discards_ |= instruction.op == OpKill;
    module_.takes_derivatives_ |= takes_derivative(instruction.op);

    if (instruction.op == OpStore && make_table(operands[0], operands[1])) return;
    if (instruction.op == OpReturnValue && annotations_[operands[0]].is_undefined) {
      // The function ran off its end, which leaves its result unset.
      instruction.op = OpReturn;
      instruction.operands.clear();
    }
    std::vector<Instruction>& code = function_.blocks.back().instructions;
    if (instruction.op == OpExtInst && operands[1] == GLSLstd450Modf) {
      const Id whole = add_built_in(instruction, GLSLstd450Trunc, instruction.type);
      code.push_back({OpStore, 0, 0, {operands[3], whole}, line_});
      instruction.operands.pop_back();
    }
    if (instruction.op == OpExtInst && operands[1] == GLSLstd450ModfStruct) {
      // From later versions of glslang.
      const Id part = module_.type_id_of(operands[2]);
      instruction.op = OpCompositeConstruct;
      instruction.operands = {add_built_in(instruction, GLSLstd450Modf, part),
                              add_built_in(instruction, GLSLstd450Trunc, part)};
    }
    if (instruction.op == OpAccessChain && tables_by_copy_.contains(operands[0])) {
      instruction.operands[0] = tables_by_copy_.at(operands[0]);
    }
    code.push_back(std::move(instruction));
  }

  /// Applies another function to the first argument of an OpExtInst.
  Id add_built_in(const Instruction& call, GLSLstd450 function, Id type) {
    const Id result = module_.bound();
    module_.ids_.push_back({.type = type});
    function_.blocks.back().instructions.push_back(
        {OpExtInst, type, result, {call.operands[0], function, call.operands[2]}, line_});
    return result;
  }

  /// To index a constant dynamically, glslang first stores it in a local.
  bool make_table(Id pointer, Id value) {
    if (!module_.is_constant(value) || !annotations_[pointer].is_table_copy) return false;
    const auto [table, is_new] = tables_by_constant_.try_emplace(value, pointer);
    if (is_new) {
      module_.globals_.push_back({.id = pointer,
                                  .type = module_.type_id_of(value),
                                  .storage = Storage::Table,
                                  .initializer = value});
    }
    tables_by_copy_[pointer] = table->second;
    return true;
  }

  void note_uses(std::vector<Variable>& variables) const {
    for (Variable& variable : variables) {
      const auto use = first_uses_.find(variable.id);
      variable.used = use != first_uses_.end();
      if (variable.used) variable.first_use = use->second;
    }
  }

  void finish_function() {
    note_uses(function_.locals);
    std::erase_if(function_.locals, [&](const Variable& local) {
      return !local.used || tables_by_copy_.contains(local.id);
    });
    function_.blocks = in_structured_order(std::move(function_.blocks));
    for (std::uint32_t i = 0; i < function_.blocks.size(); ++i) {
      module_.ids_[function_.blocks[i].label].index = i;
    }
    module_.ids_[function_.id].index = static_cast<std::uint32_t>(module_.functions_.size());
    module_.functions_.push_back(std::exchange(function_, {}));
  }

  Module& module_;
  std::vector<Annotation> annotations_;
  Function function_;
  Line line_;
  std::uint64_t constant_scalars_ = 0;
  std::map<Id, Line> first_uses_;
  std::map<Id, Id> tables_by_constant_;
  std::map<Id, Id> tables_by_copy_;
};

void parse_module(Words words, Module& module) { ModuleParser(module).parse(words); }

}  // namespace ingot::glsl
