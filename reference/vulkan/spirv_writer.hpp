// Writes one stage's SPIR-V for Vulkan. The values of the front end's module keep their ids; its
// types are declared afresh, without layouts, and with each sampler as an integer.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "glsl/front/module.hpp"

namespace ingot::vulkan {

using glsl::Id;
using glsl::ScalarKind;
using Words = std::vector<std::uint32_t>;

/// One of SPIR-V's enumerators, or an index, as an operand.
constexpr std::uint32_t operand(auto value) { return static_cast<std::uint32_t>(value); }

class SpirvWriter {
 public:
  explicit SpirvWriter(const glsl::Module& module);

  [[nodiscard]] const glsl::Module& module() const { return *module_; }
  Id new_id() { return bound_++; }
  /// GLSL.std.450.
  [[nodiscard]] Id library() const { return library_; }

  void need(spv::Capability capability) { capabilities_.insert(capability); }
  [[nodiscard]] bool needs(spv::Capability capability) const {
    return capabilities_.contains(capability);
  }
  void decorate(Id id, spv::Decoration decoration, const Words& operands = {});
  void decorate_member(Id type, spv::Decoration decoration, std::uint32_t value);
  void declare(spv::Op op, const Words& operands);

  /// The one type of that description.
  Id shared_type(spv::Op op, const Words& operands = {});
  Id vector_type(ScalarKind kind, std::uint32_t length = 1);
  Id word_type() { return vector_type(ScalarKind::UInt); }
  Id pointer_type(spv::StorageClass storage, Id type);
  /// The counterpart of one of the module's types, which is no pointer.
  Id type(Id module_type);

  /// An unsigned constant.
  Id word(std::uint32_t value);
  Id constant(Id type, spv::Op op, const Words& operands = {});
  /// Declares one of the module's constants.
  void copy_constant(Id id);
  /// Inputs and outputs join the entry point's interface.
  Id variable(spv::StorageClass storage, Id type);

  void begin_function(Id id, Id return_type, const Words& parameter_types, const Words& parameters);
  void write(spv::Op op, const Words& operands = {});
  /// Returns the result's id.
  Id compute(spv::Op op, Id type, const Words& operands);
  /// Between a scalar and its bits. A bool's are 1 or 0.
  Id to_word(Id value, ScalarKind kind);
  Id from_word(Id bits, ScalarKind kind);
  /// A value of one of the module's types, from the bits of each of its scalars.
  Id assemble(Id module_type, const std::function<Id(std::uint32_t, ScalarKind)>& word_of,
              std::uint32_t first_scalar = 0);
  /// Appends the bits of each scalar of the value.
  void take_apart(Id module_type, Id value, Words& words);

  [[nodiscard]] Words finish(Id entry, bool writes_depth) const;

 private:
  struct Part {
    Id type;
    std::uint32_t first_scalar;
  };

  [[nodiscard]] std::vector<Part> parts_of(Id module_type) const;
  /// Takes the id `result`, or else shares one.
  Id constant_from(Id module_type, std::span<const std::uint32_t> scalars, Id result);

  const glsl::Module* module_;
  Id bound_;
  Id library_;
  std::set<spv::Capability> capabilities_{spv::Capability::Shader};
  Words interface_;
  Words decorations_;
  Words declarations_;
  Words code_;
  std::map<std::pair<spv::Op, Words>, Id> shared_;
  std::map<Id, Id> types_;
};

}  // namespace ingot::vulkan
