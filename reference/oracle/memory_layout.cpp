#include "reference/oracle/memory_layout.hpp"

#include <algorithm>
#include <array>

namespace ingot::oracle {

using glsl::Id;
using glsl::Storage;
using glsl::Variable;

MemoryLayout::MemoryLayout(const glsl::LinkedStage& stage)
    : values_(stage.module.bound()), access_chains_(stage.module.bound()) {
  const glsl::Module& module = stage.module;
  allocate_fixed(0, stage.default_uniform_words);
  for (Id id = 0; id < module.bound(); ++id) {
    if (module.is_constant(id)) allocate_fixed(id, module.constant(id));
  }
  const std::array<std::uint32_t, 1> pointer{};
  for (const Variable& global : module.globals()) allocate_fixed(global.id, pointer);
  for (const glsl::Function& function : module.functions()) {
    for (const Variable& local : function.locals) allocate_fixed(local.id, pointer);
  }

  for (const auto [variable, first_word] : stage.uniforms) place(variable, first_word);
  globals_.first = size_;
  for (const Variable& global : module.globals()) {
    if (global.storage == Storage::Table) {
      place(global.id, value(global.initializer).first);
    } else if (global.used && global.storage != Storage::Uniform) {
      place(global.id, allocate(module.type(global.type).size).first);
    }
  }
  globals_.size = size_ - globals_.first;
  for (const glsl::Function& function : module.functions()) allocate_function(module, function);
}

Extent MemoryLayout::allocate(std::uint32_t cells) {
  return {.first = std::exchange(size_, size_ + cells), .size = cells};
}

void MemoryLayout::allocate_fixed(Id id, std::span<const std::uint32_t> words) {
  values_[id] = allocate(static_cast<std::uint32_t>(words.size()));
  for (const std::uint32_t word : words) fixed_.push_back(Quad::constant(word));
}

void MemoryLayout::place(Id variable, std::uint32_t address) {
  fixed_[values_[variable].first] = Quad::constant(address);
}

void MemoryLayout::allocate_function(const glsl::Module& module, const glsl::Function& function) {
  const std::uint32_t first = size_;
  for (const Variable& local : function.locals) {
    place(local.id, allocate(module.type(local.type).size).first);
  }
  values_[function.id] = {.first = first, .size = size_ - first};

  const auto allocate_value = [&](Id id) {
    const glsl::Type& type = module.type_of(id);
    values_[id] = allocate(type.type_class == glsl::TypeClass::Pointer ? 1 : type.size);
  };
  std::ranges::for_each(function.parameters, allocate_value);
  for (const glsl::Block& block : function.blocks) {
    for (const glsl::Instruction& instruction : block.instructions) {
      allocate_value(instruction.result);
      if (instruction.op == spv::Op::OpAccessChain) {
        access_chains_[instruction.result] = module.access_chain(instruction);
      }
    }
  }
}

std::vector<Quad::Words> MemoryLayout::fixed_cells(
    const std::vector<std::uint32_t>& uniforms) const {
  std::vector<Quad::Words> cells = fixed_;
  std::ranges::transform(uniforms, cells.begin(),
                         [](std::uint32_t word) { return Quad::constant(word); });
  return cells;
}

}  // namespace ingot::oracle
