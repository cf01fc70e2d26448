#include "passes/frame.hpp"

#include <algorithm>
#include <utility>

namespace ingot {

TargetId Frame::add_target(Target target) {
  targets.push_back(std::move(target));
  return static_cast<TargetId>(targets.size() - 1);
}

const Target& Frame::target(TargetId id) const { return targets.at(static_cast<std::size_t>(id)); }

std::optional<TargetId> Frame::find_target(std::string_view name) const {
  const auto found = std::ranges::find(targets, name, &Target::name);
  if (found == targets.end()) return std::nullopt;
  return static_cast<TargetId>(found - targets.begin());
}

std::vector<TargetId> outputs_of(const Pass& pass) {
  if (const auto* clear = std::get_if<ClearPass>(&pass.work)) return {clear->target};
  if (const auto* copy = std::get_if<CopyPass>(&pass.work)) return {copy->target};
  const auto& draws = std::get<DrawPass>(pass.work);
  std::vector<TargetId> outputs = draws.colors;
  if (draws.depth) outputs.push_back(*draws.depth);
  return outputs;
}

}  // namespace ingot
