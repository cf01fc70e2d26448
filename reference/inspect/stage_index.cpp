#include "reference/inspect/stage_index.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ingot {

StageIndex::StageIndex(const ShaderSource& source, const glsl::Module& module)
    : sources_(split_into_lines(source.text)) {
  for (const glsl::Variable& global : module.globals()) {
    places[global.id] = {global.name, global.storage != glsl::Storage::Table};
  }
  for (const glsl::Function& function : module.functions()) add(module, function);
}

glsl::Line StageIndex::line_of(const glsl::Instruction& instruction) const {
  const auto corrected = corrected_lines_.find(&instruction);
  return corrected == corrected_lines_.end() ? instruction.line : corrected->second;
}

std::string_view StageIndex::source_of(glsl::Line line) const {
  const auto found = sources_.find({line.file, line.line});
  return found == sources_.end() ? "" : found->second;
}

void StageIndex::add(const glsl::Module& module, const glsl::Function& function) {
  for (const glsl::Variable& local : function.locals) places[local.id] = {local.name};
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    places[function.parameters[i]] = {function.parameter_names[i]};
  }
  std::set<glsl::Id> joins;
  for (const glsl::Block& block : function.blocks) {
    joins.insert({block.merge, block.continue_target});
    for (const glsl::Instruction& instruction : block.instructions)
      hide_argument_copies(instruction);
    const glsl::Instruction& jump = block.instructions.back();
    if (block.merge != 0 &&
        module.block(function, block.merge).instructions.front().op == spv::Op::OpPhi) {
      short_circuits.insert(&jump);
    } else {
      find_line_of_bare_test(block);
    }
    const auto is_spelt = [&](std::string_view word) {
      return source_of(jump.line).starts_with(word);
    };
    if (!joins.contains(block.label) &&
        (is_spelt("return") || is_spelt("break") || is_spelt("continue"))) {
      written_jumps.insert(&jump);
    }
  }
}

// glslang copies each argument into a variable named "param".
void StageIndex::hide_argument_copies(const glsl::Instruction& instruction) {
  if (instruction.op != spv::Op::OpFunctionCall) return;
  for (const glsl::Id argument : instruction.operands) {
    const auto place = places.find(argument);
    if (place != places.end() && place->second.name == "param") place->second.name.clear();
  }
}

// glslang leaves `if (flag)` and `switch (kind)` on the line of the statement before, which may not
// even have run.
void StageIndex::find_line_of_bare_test(const glsl::Block& block) {
  if (block.merge == 0 || block.continue_target != 0) return;
  const glsl::Instruction& jump = block.instructions.back();
  const glsl::Instruction& load = *std::prev(
      block.instructions.end(), std::min<std::ptrdiff_t>(2, std::ssize(block.instructions)));
  if (load.op != spv::Op::OpLoad || load.result != jump.operands[0] ||
      !places.contains(load.operands[0]))
    return;

  const std::string test = fmt::format("{}({})", jump.op == spv::Op::OpSwitch ? "switch" : "if",
                                       places.at(load.operands[0]).name);
  // Far enough for the comments and declarations between two statements.
  constexpr int reach = 40;
  for (glsl::Line line = jump.line; line.line < jump.line.line + reach; ++line.line) {
    std::string text(source_of(line));
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t'; });
    if (text.starts_with("//") || text.find(test) == std::string::npos) continue;
    if (!tested_lines_.insert({line.file, line.line}).second) continue;
    corrected_lines_[&load] = line;
    corrected_lines_[&jump] = line;
    return;
  }
}

}  // namespace ingot
