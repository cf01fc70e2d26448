#include "reference/inspect/stage_index.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ingot {
namespace {

constexpr int most_statement_lines = 8;

std::string_view without_comment(std::string_view line) {
  line = line.substr(0, line.find("//"));
  return line.substr(0, line.find_last_not_of(" \t") + 1);
}

}  // namespace

StageIndex::StageIndex(const ShaderSource& source, const glsl::Module& module)
    : sources_(split_into_lines(source.text)) {
  for (const glsl::Variable& global : module.globals()) {
    places[global.id] = {global.name, global.storage != glsl::Storage::Table};
  }
  for (const glsl::Function& function : module.functions()) add(module, function);
}

glsl::Line StageIndex::line_of(const glsl::Instruction& instruction) const {
  const auto corrected = corrected_lines_.find(&instruction);
  if (corrected != corrected_lines_.end()) return corrected->second;
  glsl::Line line = instruction.line;
  while (instruction.line.line - line.line < most_statement_lines && continues_line_before(line))
    --line.line;
  return line;
}

std::string StageIndex::statement_at(glsl::Line line) const {
  std::string text(source_of(line));
  for (int i = 0; i < most_statement_lines && continues_line_before({line.file, line.line + 1});
       ++i) {
    text = fmt::format("{} {}", without_comment(text), source_of({line.file, ++line.line}));
  }
  return text;
}

// glslang gives the parts of a statement their own lines, in an order that reads as nonsense.
bool StageIndex::continues_line_before(glsl::Line line) const {
  const std::string_view before = without_comment(source_of({line.file, line.line - 1}));
  const std::string_view own = without_comment(source_of(line));
  if (before.empty() || own.empty() || before.starts_with('#') || before.starts_with("case") ||
      before.starts_with("default") || before.ends_with("*/") || own.starts_with("/*")) {
    return false;
  }
  constexpr std::string_view operators = ",+-*/%&|^?:=<>";
  if (before.ends_with('(') || operators.find(before.back()) != std::string_view::npos) return true;
  return !before.ends_with(';') && !before.ends_with('{') && !before.ends_with('}') &&
         !own.starts_with("++") && !own.starts_with("--") &&
         (own.starts_with(')') || operators.find(own.front()) != std::string_view::npos);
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
