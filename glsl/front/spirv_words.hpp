// The layout of SPIR-V's words.
#pragma once

#include <cstdint>
#include <span>
#include <spirv/unified1/spirv.hpp11>
#include <stdexcept>
#include <string>

namespace ingot::glsl {

using SpirvWords = std::span<const std::uint32_t>;

inline constexpr std::size_t spirv_header_words = 5;

/// Calls `visit(op, operands)` for each instruction of a module, in order.
void for_each_instruction(SpirvWords module, const auto& visit) {
  for (SpirvWords words = module.subspan(spirv_header_words); !words.empty();) {
    const std::size_t count = words[0] >> spv::WordCountShift;
    if (count == 0 || count > words.size()) throw std::invalid_argument("truncated SPIR-V");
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
