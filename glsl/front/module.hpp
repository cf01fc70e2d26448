// One stage's SPIR-V, parsed and checked, for executors. Every value is a flat list of 32-bit
// scalars: vectors by component, matrices by column, arrays and structs in order.
//
// An executor handles OpLoad, OpStore, OpAccessChain, OpFunctionCall, OpPhi and the terminators
// (OpBranch, OpBranchConditional, OpSwitch, OpReturn, OpReturnValue, OpKill, OpUnreachable).
// Every other instruction goes to `execute` (operations.hpp), and none of those takes a pointer.
// No value that is computed inside a loop is used outside that iteration, except through a
// variable, and no function is recursive.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <spirv/unified1/spirv.hpp11>
#include <string>
#include <vector>

#include "glsl/front/stage.hpp"

namespace ingot::glsl {

/// 0 is none.
using Id = std::uint32_t;

/// A `Sampler` scalar is an integer handle: its slot in `LinkedStage::samplers` plus one.
enum class ScalarKind : std::uint8_t { Float, Int, UInt, Bool, Sampler };

enum class SamplerShape : std::uint8_t { Plane, Cube, Buffer };

struct SamplerType {
  SamplerShape shape = SamplerShape::Plane;
  bool is_shadow = false;
  bool is_integer = false;

  bool operator==(const SamplerType&) const = default;
};

/// What the source says of a variable or a member.
struct Decorations {
  std::optional<spv::BuiltIn> built_in;
  std::optional<std::uint32_t> location;
  bool flat = false;
  bool no_perspective = false;
  bool row_major = false;
  bool is_block = false;
  std::uint32_t offset_bytes = 0;
  /// Between an array type's elements, or a matrix member's columns (rows if `row_major`).
  std::uint32_t stride_bytes = 0;
};

struct Member {
  std::string name;
  Id type = 0;
  std::uint32_t first_scalar = 0;
  Decorations decorations;
};

enum class TypeClass : std::uint8_t { Void, Scalar, Vector, Matrix, Array, Struct, Pointer };

struct Type {
  TypeClass type_class = TypeClass::Void;
  /// Flattened scalars. Zero for void and pointers.
  std::uint32_t size = 0;
  /// Of every scalar, unless the type holds a struct: see `Module::kind_at`.
  ScalarKind kind = ScalarKind::Float;
  /// A vector's component, a matrix's column, an array's element, or what a pointer points to.
  Id element = 0;
  /// How many elements.
  std::uint32_t length = 0;
  std::vector<Member> members;
  SamplerType sampler;
  /// A struct's or block's.
  std::string name;
  Decorations decorations;
};

enum class Storage : std::uint8_t {
  Local,
  Private,
  Input,
  Output,
  Uniform,  ///< A block, a loose uniform or a sampler.
  Table,    ///< A constant that is indexed dynamically. Never written, so it needs no copy.
};

/// Its `id` is a pointer to its first scalar.
struct Variable {
  Id id = 0;
  /// Of the value, not of the pointer.
  Id type = 0;
  Storage storage = Storage::Local;
  std::string name;
  /// A constant. Only tables and loose uniforms have one; other variables start as zero.
  Id initializer = 0;
  Decorations decorations;
  /// Whether any instruction refers to it. Executors can ignore the others.
  bool used = false;
  Line first_use;
};

struct Instruction {
  spv::Op op = spv::Op::OpNop;
  Id type = 0;
  Id result = 0;
  /// The words after the result id, as SPIR-V gives them.
  std::vector<std::uint32_t> operands;
  Line line;
};

struct Block {
  Id label = 0;
  /// The last is the terminator. Merge instructions are folded into the fields below.
  std::vector<Instruction> instructions;
  /// Where the lanes meet again, if this block heads an `if`, a `switch` or a loop.
  Id merge = 0;
  /// Set if it heads a loop.
  Id continue_target = 0;
  Line loop_line;
  /// How many iterations one repeat of its loop counts as. See loop_weights.hpp.
  std::uint32_t loop_weight = 1;
};

struct Function {
  Id id = 0;
  std::string name;
  Id return_type = 0;
  /// Pointers, or values for `const` parameters.
  std::vector<Id> parameters;
  std::vector<std::string> parameter_names;
  std::vector<Variable> locals;
  /// In structured order: the entry first, only back edges lead to an earlier block, and a merge
  /// or continue block follows all the blocks that it closes. Those two may be unreachable.
  std::vector<Block> blocks;
};

/// An OpAccessChain, in scalars from its base pointer.
struct AccessChain {
  /// Adds `index * stride`. If `index`, taken as unsigned, is not below `length`, the pointer reads
  /// zero and drops writes.
  struct Step {
    Id index = 0;
    std::uint32_t length = 0;
    std::uint32_t stride = 0;
  };

  Id base = 0;
  /// From the constant indices.
  std::uint32_t offset = 0;
  std::vector<Step> steps;
};

class Module {
 public:
  /// From the words of `compile_to_spirv`. Throws InputError, with file and line, for a feature
  /// that Ingot lacks and for a shader past a limit.
  Module(std::span<const std::uint32_t> words, std::vector<std::string> files);

  [[nodiscard]] Stage stage() const { return stage_; }
  /// Every id is below this.
  [[nodiscard]] Id bound() const { return static_cast<Id>(ids_.size()); }
  [[nodiscard]] SourceLocation location(Line line = {}) const { return locate(files_, line); }

  [[nodiscard]] const Type& type(Id type_id) const { return types_[ids_[type_id].index]; }
  /// The type of a constant, variable (a pointer), parameter or result. 0 for other ids.
  [[nodiscard]] Id type_id_of(Id value) const { return ids_[value].type; }
  [[nodiscard]] const Type& type_of(Id value) const { return type(type_id_of(value)); }
  [[nodiscard]] ScalarKind kind_at(Id type_id, std::uint32_t scalar) const;
  [[nodiscard]] std::vector<ScalarKind> scalar_kinds(Id type_id) const;

  /// OpUndef is a constant of zeros.
  [[nodiscard]] bool is_constant(Id value) const { return ids_[value].is_constant; }
  /// Bools are 0 or 1.
  [[nodiscard]] std::span<const std::uint32_t> constant(Id value) const {
    return constants_[ids_[value].index];
  }

  /// In the order of their declaration.
  [[nodiscard]] const std::vector<Variable>& globals() const { return globals_; }
  [[nodiscard]] const std::vector<Function>& functions() const { return functions_; }
  [[nodiscard]] const Function& function(Id id) const { return functions_[ids_[id].index]; }
  /// `main`, which starts by running the initialisers of the globals.
  [[nodiscard]] const Function& entry() const { return function(entry_); }
  /// A block's place in its function's `blocks`.
  [[nodiscard]] std::uint32_t block_index(Id label) const { return ids_[label].index; }
  [[nodiscard]] const Block& block(const Function& function, Id label) const {
    return function.blocks[block_index(label)];
  }

  /// The element of an array, at any depth. Other types stay.
  [[nodiscard]] const Type& without_arrays(Id type_id) const;
  [[nodiscard]] AccessChain access_chain(const Instruction& instruction) const;
  /// The first scalar of the part that literal indices pick, as in OpCompositeExtract.
  [[nodiscard]] std::uint32_t first_scalar(Id type_id,
                                           std::span<const std::uint32_t> indices) const;

  [[nodiscard]] bool discards() const { return discards_; }
  /// Explicitly, or for a level of detail. If not, helper invocations need not run.
  [[nodiscard]] bool takes_derivatives() const { return takes_derivatives_; }

 private:
  friend class ModuleParser;

  struct Entry {
    Id type = 0;
    /// Into the types, the constants, the functions or a function's blocks.
    std::uint32_t index = 0;
    bool is_constant = false;
  };

  std::vector<std::string> files_;
  Stage stage_ = Stage::Vertex;
  Id entry_ = 0;
  std::vector<Entry> ids_;
  /// The first is void, which is thus the type of id 0.
  std::vector<Type> types_{Type{}};
  std::vector<std::vector<std::uint32_t>> constants_;
  std::vector<Variable> globals_;
  std::vector<Function> functions_;
  bool discards_ = false;
  bool takes_derivatives_ = false;
};

/// The labels that a terminator can jump to.
std::vector<Id> successors(const Instruction& terminator);

}  // namespace ingot::glsl
