// The faults that the sanitizer looks for, and what it tells a stage to do about them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace ingot::glsl::ir {

/// The comments list the details: the words that tell what happened in one invocation.
enum class Fault : std::uint8_t {
  // These four leave whatever bits a register held.
  UnsetVariable,  ///< A bit for each unset component, if it is a vector.
  UnsetVarying,   ///< The same.
  UnsetOutput,    ///< The same.
  MissingReturn,

  UnboundBlock,
  Domain,      ///< The arguments.
  NotANumber,  ///< The operands, unless they mix components.
  InfinitePosition,
  Conversion,  ///< The float.
  Index,       ///< The index and the length.
  Fetch,       ///< x, y, width, height and level.
  DivisionByZero,
  DivisionOverflow,
  NegativeRemainder,  ///< The operands.
  Shift,              ///< The count.
  BitRange,           ///< The offset and the count.
  Derivative,
  Feedback,
  FloatEquality,  ///< The operands.
  /// A fragment stage's read of a varying, which stands for the faults of the triangle's vertices.
  Inherited,
};

/// Where a fault can arise. All the inlined and unrolled copies of a line share its sites.
struct FaultSite {
  std::string file;
  int line = 0;
  Fault fault = Fault::UnsetVariable;
  /// The one that is at fault, or else one that the operation reads. It may be empty.
  std::string variable;
  /// As the author spells it: "pow", "%".
  std::string operation;
  /// For `Inherited`, the scalar varying.
  int varying = -1;

  auto operator<=>(const FaultSite&) const = default;
};

/// Most sites never see a fault, so a stage only says when one does, until it is told to follow it.
struct FaultPlan {
  /// The sites whose faults are carried to the outputs.
  std::set<FaultSite> followed;
  /// Whether each sum and product is a site. That is costly, so it waits for an unexplained NaN.
  bool seeks_nan = false;
  /// The scalar varyings that a fault has reached in any vertex.
  std::set<int> faulty_varyings;

  // The rest describes the draw.
  /// Bit c: fragment output channel c can change a target.
  std::uint64_t stored_channels = 0b11111;
  /// Bit c: colour c changes no red, green or blue where its alpha is 0.
  std::uint32_t fading_colors = 0;
  /// The samplers that read a target of the draw.
  std::set<std::string> feedback;
  /// The uniform blocks that are given too few words, and how many.
  std::map<std::string, std::size_t> short_blocks;

  auto operator<=>(const FaultPlan&) const = default;
};

/// What one of a stage's `Report`s says. They come at its end, details before faults.
struct FaultProbe {
  enum class Role : std::uint8_t {
    Arose,   ///< Bit b of its value: site `32 * index + b`, which is not followed, saw a fault.
    Nan,     ///< There was a NaN that no followed site explains.
    Detail,  ///< Its value is detail `index`.
    Faults,  ///< Bit b of its value: the fault of `followed[32 * index + b]` reached an output.
  };

  Role role = Role::Arose;
  std::uint32_t index = 0;
  /// For `Faults`: that output, if it is a scalar varying. -1 is the position or the fragment.
  int varying = -1;
};

struct FaultLayout {
  struct Followed {
    FaultSite site;
    std::uint32_t first_detail = 0;
    std::uint32_t detail_count = 0;
  };

  std::vector<FaultSite> sites;
  std::vector<Followed> followed;
  std::uint32_t detail_count = 0;
  /// By `Report::site`.
  std::vector<FaultProbe> probes;
};

}  // namespace ingot::glsl::ir
