// What a pass needs to be told by the lowering, which alone knows of variables and of the author's
// operations. It keeps that knowledge in `Kind::Mark` instructions.
#pragma once

#include "glsl/front/link.hpp"
#include "glsl/ir/builder.hpp"

namespace ingot::glsl::ir {

class Values;

class Annotator {
 public:
  virtual ~Annotator() = default;

  /// Comes first, and again if lowering starts over.
  virtual void begin(Builder& builder, Values& values) = 0;
  /// What a scalar holds until it is set, in place of `zero`. Not asked for scratch memory.
  virtual Value unset(Value zero) = 0;
  /// What an OpAccessChain uses in place of the step's index.
  virtual Value index(const glsl::Instruction& chain, const AccessChain::Step& step) = 0;
  /// After any instruction but a terminator. It may replace the cells of the result.
  virtual void lowered(const glsl::Instruction& instruction) = 0;
  /// At the end of `main`, for each of the stage's outputs.
  virtual void output(const ChannelBinding& binding, Value value) = 0;
  /// Comes last, unless `main` can never end.
  virtual void end() = 0;
};

}  // namespace ingot::glsl::ir
