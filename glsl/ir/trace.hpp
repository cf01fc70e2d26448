// The lane type whose operators append IR. Through it the JIT sees inside the one sampler and the
// one maths library, and can fold and hoist their work like the shader's own.
#pragma once

#include <bit>
#include <utility>

#include "glsl/ir/builder.hpp"
#include "raster/lanes/vec.hpp"

namespace ingot::glsl::ir {

struct Trace {
  template <class T>
  using Rep = Value;
  /// See `ir::memory`.
  using Memory = std::uint32_t;

  /// Operators on this thread append to the builder while it lives.
  class Recording {
   public:
    explicit Recording(Builder& builder) : outer_(std::exchange(current, &builder)) {}
    ~Recording() { current = outer_; }
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

   private:
    Builder* outer_;
  };

  static Value constant(float value) {
    return current->constant(Type::Float, std::bit_cast<std::uint32_t>(value));
  }
  static Value constant(bool value) { return current->constant(Type::Mask, value ? 1 : 0); }
  static Value constant(Integer32 auto value) {
    return current->constant(Type::Int, static_cast<std::uint32_t>(value));
  }

  template <Op op, class... Values>
  static Value apply(Values... operands) {
    return current->primitive(op, operands...);
  }

  static Value gather(Memory memory, Value index) {
    return current->read(Kind::Gather, memory, index);
  }
  static std::pair<Value, Value> gather_pairs(Memory memory, Value index) {
    const Value first = current->effect(Kind::GatherPair, Type::Int, {index}, memory);
    return {first, current->effect(Kind::NextWord, Type::Int, {first})};
  }
  static Value load_consecutive(Memory memory, Value index) {
    return current->read(Kind::LoadConsecutive, memory, index);
  }

  static auto if_all(Value condition, const auto& fast, const auto& general) {
    Builder& builder = *current;
    if (builder.constant_bits(condition) == 1U) return fast();
    if (builder.constant_bits(condition) == 0U || builder.work() > max_work_with_fast_paths) {
      return general();
    }
    const Value everywhere = builder.all_lanes(condition);
    const Value scope = builder.open(Kind::Scope);
    builder.open(Kind::If, everywhere);
    const auto quick = fast();
    builder.exit(scope);
    builder.close();
    auto result = general();
    builder.exit(scope);
    const Join join = builder.close_scope();
    for (int i = 0; i < result.size(); ++i) {
      result[i] =
          result[i].from_rep(builder.merge(join, std::array{quick[i].rep(), result[i].rep()}));
    }
    return result;
  }

 private:
  /// Past this, a second copy of each texture read costs more in compilation than it saves.
  static constexpr std::size_t max_work_with_fast_paths = 12000;

  static inline thread_local Builder* current = nullptr;
};

}  // namespace ingot::glsl::ir
