// The layout of SPIR-V's words.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <spirv/unified1/spirv.hpp11>
#include <stdexcept>
#include <string>

namespace ingot::glsl {

using SpirvWords = std::span<const std::uint32_t>;

inline constexpr std::size_t spirv_header_words = 5;

/// An instruction's length has 16 bits, and glslang lets it wrap. For the elements of a long array
/// the rest is in their type; the limit `shader-names` keeps all other lists short.
class InstructionLengths {
 public:
  /// In words, of the instruction that starts the rest of a module. Each is asked for, in order.
  std::size_t of_next(SpirvWords words) {
    using enum spv::Op;
    constexpr std::size_t wraps_at = std::size_t{1} << 16;
    const auto op = static_cast<spv::Op>(words[0] & spv::OpCodeMask);
    std::size_t count = words[0] >> spv::WordCountShift;
    if (words.size() >= wraps_at) {
      if (op == OpConstant) numbers_[words[2]] = words[3];
      if (op == OpTypeArray) numbers_[words[1]] = numbers_[words[3]];
      if (op == OpConstantComposite || op == OpSpecConstantComposite ||
          op == OpCompositeConstruct) {
        count += (std::size_t{3} + numbers_[words[1]]) / wraps_at * wraps_at;
      }
    }
    if (count == 0 || count > words.size()) throw std::invalid_argument("truncated SPIR-V");
    return count;
  }

 private:
  /// By id: a constant's value, or an array's length.
  std::map<std::uint32_t, std::uint32_t> numbers_;
};

/// Calls `visit(op, operands)` for each instruction of a module, in order.
void for_each_instruction(SpirvWords module, const auto& visit) {
  InstructionLengths lengths;
  for (SpirvWords words = module.subspan(spirv_header_words); !words.empty();) {
    const std::size_t count = lengths.of_next(words);
    visit(static_cast<spv::Op>(words[0] & spv::OpCodeMask), words.subspan(1, count - 1));
    words = words.subspan(count);
  }
}

inline std::string read_string(SpirvWords words) {
  std::string text;
  for (std::size_t i = 0; i < 4 * words.size(); ++i) {
    const auto letter = static_cast<char>(words[i / 4] >> (8 * (i % 4)));
    if (letter == 0) break;
    text += letter;
  }
  return text;
}

}  // namespace ingot::glsl
