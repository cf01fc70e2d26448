// One shader invocation in SSA form: calls inlined, values scalar, control flow structured.
//
// The instructions are one list. `Scope`, `Loop` and `If` each open a region that an `End` closes,
// and nothing falls out of a region: its last instruction is an `Exit`, a `Repeat`, or a region
// with no way to what follows. A value is only used inside the region that made it, or through a
// `Phi`, unless it is free (see `is_free`). No instruction traps, so any can run in idle lanes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "glsl/front/stage.hpp"
#include "raster/lanes/op.hpp"

namespace ingot::glsl::ir {

/// An index into `Function::instructions`. 0 is none, and as a region the whole function.
using Value = std::uint32_t;

enum class Type : std::uint8_t { None, Float, Int, Mask };

/// How often a value can change.
enum class Rate : std::uint8_t {
  Constant,
  Draw,     ///< Computed once, before the kernel runs, or from a `RowInput` once for each row.
  Uniform,  ///< The same in the lanes that run it together.
  Varying,
};

enum class Kind : std::uint8_t {
  Nop,
  Constant,         ///< immediate: the bits.
  Primitive,        ///< `op` of the operands.
  Input,            ///< immediate: the channel.
  RowInput,         ///< The same, of one that is constant along a row. Its rate is `Draw`.
  Active,           ///< The lanes that run it.
  AllLanes,         ///< Whether mask 0 holds in every lane, idle ones too.
  Gather,           ///< Word 0 of memory `immediate`.
  LoadConsecutive,  ///< The same, where the index is known to be consecutive.
  GatherPair,       ///< A `Gather` that also reads the next word. It is never hoisted.
  NextWord,         ///< Of `GatherPair` 0.
  LoadScratch,      ///< Word 0 of the invocation's own memory.
  StoreScratch,     ///< Sets word 0 to value 1 where mask 2 holds.
  ClearScratch,     ///< Zeroes `immediate` words from constant 0 on.
  Output,           ///< Value 0 to channel `immediate`.
  Discard,          ///< Where mask 0 holds.
  Report,           ///< Tells the host of site `immediate` where mask 0 holds, with any value 1.
  Mark,             ///< Value 0, with note `immediate` of an `Annotator`, whose pass removes it.
  Scope,            ///< immediate, for the three regions: their `End`.
  Loop,
  If,  ///< Runs where mask 0 holds.
  End,
  Exit,    ///< To the end of scope 0. immediate: which of its exits this is.
  Repeat,  ///< To the start of loop 0. immediate: the iterations that it counts as.
  Phi,     ///< Of scope or loop 0. immediate: where its values start in `Function::incoming`.
};

/// What `Gather` reads. Sampler slot s is `first_texture + s`.
namespace memory {
inline constexpr std::uint32_t parameters = 0;
inline constexpr std::uint32_t tables = 1;
inline constexpr std::uint32_t first_texture = 2;
}  // namespace memory

struct Instruction {
  Kind kind = Kind::Nop;
  Op op = Op::Select;
  Type type = Type::None;
  /// Exact up to `Draw`. `analyze` tells `Uniform` from `Varying`.
  Rate rate = Rate::Uniform;
  std::array<Value, 3> operands{};
  std::uint32_t immediate = 0;
  /// The region around it. One that was dissolved is a `Nop`, and stands for its own parent.
  Value parent = 0;
  Line line;

  /// Can be had anywhere for the price of a load.
  [[nodiscard]] bool is_free() const { return rate <= Rate::Draw || kind == Kind::Input; }
  [[nodiscard]] bool is_region() const {
    return kind == Kind::Scope || kind == Kind::Loop || kind == Kind::If;
  }
  [[nodiscard]] bool is(Op primitive) const { return kind == Kind::Primitive && op == primitive; }
};

/// Colour 0 is the nearest texel of a sampler, untouched. See `TexelCopy`.
struct Copy {
  std::uint32_t slot = 0;
  std::array<int, 2> uv_channels{};
  bool is_in_texels = false;
  /// A mask of rate `Draw` that must hold, or 0.
  Value condition = 0;
};

struct Function {
  std::vector<Instruction> instructions{Instruction{}};
  /// A scope's phi has one value for each exit. A loop's has its first value and its next.
  std::vector<Value> incoming;
  std::vector<std::uint32_t> tables;
  /// For each invocation.
  std::uint32_t scratch_words = 0;
  std::optional<Copy> copy;

  Instruction& operator[](Value value) { return instructions[value]; }
  const Instruction& operator[](Value value) const { return instructions[value]; }
  [[nodiscard]] Value size() const { return static_cast<Value>(instructions.size()); }

  /// The nearest region around a value that still exists.
  [[nodiscard]] Value region_of(Value value) const {
    Value region = instructions[value].parent;
    while (region != 0 && instructions[region].kind == Kind::Nop) {
      region = instructions[region].parent;
    }
    return region;
  }
};

/// Roughly, in additions, to run an instruction that no lane needs. Very large if that is unsafe.
int speculation_cost(const Instruction& instruction);

}  // namespace ingot::glsl::ir
