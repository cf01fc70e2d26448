// The two ends of a fault's way through a stage: its site, and the reports to the host.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "glsl/ir/fault_marks.hpp"
#include "glsl/ir/fault_shadows.hpp"

namespace ingot::glsl::ir {

/// Its `state` is carried along every path, and may have the caller's own values at its end.
/// Arguments of type `Value` are the marked function's.
class FaultReports {
 public:
  FaultReports(Builder& builder, const MarkedFunction& marked, Stage stage, const FaultPlan& plan);

  /// As `Shadows` takes them.
  [[nodiscard]] std::vector<std::uint32_t> wild_faults() const;
  [[nodiscard]] std::vector<Value> first_state() const;

  /// Value `v` has the fault of the mark's site, where `holds`.
  void arises(const FaultMark& mark, Value v, const Mask<Trace>& holds, std::vector<Value>& state,
              Shadows& shadows);
  static void trap_nan(Value v, std::vector<Value>& state, const Shadows& shadows);
  void output(int channel, Value v) { outputs_[channel] = v; }
  void discard(Value mask) { discarded_ = mask; }

  /// Appends the reports.
  FaultLayout finish(const std::vector<Value>& state, const Shadows& shadows);

 private:
  using Word = Shadows::Word;

  /// The state holds a mask for `FaultProbe::Role::Nan`, the words of `Arose`, then the details.
  static constexpr std::size_t nan_slot = 0;
  static constexpr std::size_t first_arose_slot = 1;

  [[nodiscard]] Word fragment_faults(const Shadows& shadows, std::size_t w) const;
  /// By `FaultProbe::varying`.
  [[nodiscard]] std::map<int, Word> output_faults(const Shadows& shadows, std::size_t w) const;
  void report(FaultProbe probe, const Mask<Trace>& holds, Value value = 0);

  Builder& builder_;
  Stage stage_;
  const FaultPlan& plan_;
  FaultLayout layout_;
  /// By site: its place in `layout_.followed`.
  std::vector<std::optional<std::uint32_t>> bits_;
  std::size_t first_detail_slot_;
  std::map<int, Value> outputs_;
  Value discarded_ = 0;
};

}  // namespace ingot::glsl::ir
