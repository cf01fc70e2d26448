// The sanitizer's first step: lowers a stage with a mark wherever a fault can arise or end up.
#pragma once

#include <cstdint>
#include <vector>

#include "glsl/ir/fault_site.hpp"
#include "glsl/ir/ir.hpp"
#include "glsl/ir/variant.hpp"

namespace ingot::glsl::ir {

/// What a `Kind::Mark` says of its value.
struct FaultMark {
  enum class Role : std::uint8_t {
    Unset,     ///< It was never set.
    Read,      ///< If it is unset, that is a fault of `site`. `number` is its component's bit.
    Arises,    ///< It has the fault of `site` where `condition` holds. `sources` are the details.
    Equality,  ///< It compares the two `sources` at `site`.
    Opaque,    ///< It has just the faults of `sources`, and is inexact where `condition` holds.
    Indexed,   ///< It also has the faults of `sources`.
    Mix,       ///< It is mix() of the three `sources`.
    NanTrap,   ///< If it is NaN, what is computed from it may not show that.
    Output,    ///< It goes to channel `number`.
  };

  Role role = Role::Unset;
  std::uint32_t site = 0;
  Value condition = 0;
  std::vector<Value> sources;
  std::uint32_t number = 0;
};

struct MarkedFunction {
  Function function;
  /// By the `immediate` of a `Kind::Mark`.
  std::vector<FaultMark> marks;
  std::vector<FaultSite> sites;
};

MarkedFunction mark_faults(const LinkedStage& stage, const Variant& variant, const FaultPlan& plan);

}  // namespace ingot::glsl::ir
