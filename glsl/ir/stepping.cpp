#include "glsl/ir/stepping.hpp"

#include <algorithm>
#include <optional>

namespace ingot::glsl::ir {
namespace {

class Stepping {
 public:
  explicit Stepping(const Function& function) : function_(function) {}

  [[nodiscard]] bool is_bent() const { return is_bent_; }

  /// The fewest float scalings between an input and the value, or nothing if none leads to it.
  std::optional<int> scalings(Value value) {
    const Instruction& made = function_[value];
    if (made.kind == Kind::Input) return 0;
    if (made.kind != Kind::Primitive || made.is_free() || steps_left_-- <= 0) return std::nullopt;
    // From a texel, a length or a transcendental.
    is_bent_ |= made.is(Op::TripleByte) || made.is(Op::BitsToFloat) || made.is(Op::Sqrt);

    const std::optional<int> a = made.is(Op::Select) ? std::nullopt : scalings(made.operands[0]);
    const std::optional<int> b = scalings(made.operands[1]);
    const std::optional<int> c = scalings(made.operands[2]);
    const bool scales = made.is(Op::MulFloat) || made.is(Op::DivFloat) || made.is(Op::Fma);
    is_bent_ |= scales && a && b;
    if (!a && !b && !c) return std::nullopt;
    const int fewest =
        std::min({a.value_or(max_steps), b.value_or(max_steps), c.value_or(max_steps)});
    // texelFetch confines its texel so. One scaling makes texels of uv; a second resizes the image.
    is_bent_ |= made.is(Op::MinUnsigned) && fewest > 1;
    return fewest + (scales ? 1 : 0);
  }

 private:
  static constexpr int max_steps = 96;

  const Function& function_;
  int steps_left_ = max_steps;
  bool is_bent_ = false;
};

}  // namespace

bool may_be_in_step(const Function& function, Value index) {
  Stepping stepping(function);
  stepping.scalings(index);
  return !stepping.is_bent();
}

}  // namespace ingot::glsl::ir
