// Finds what a first scenario for a pack should hold.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "passes/pack/resource_id.hpp"
#include "passes/pack/warning.hpp"
#include "passes/scenario/scenario.hpp"

namespace ingot {

/// One of the pack's item definitions, in view of a player who has not moved.
struct StarterItem {
  ResourceId item;
  ResourceId model;
  std::array<double, 3> position{};
  double scale = 1;
};

struct Starter {
  std::filesystem::path pack;
  std::string game;
  ScreenSize size;
  std::vector<std::string> effects;
  std::vector<StarterItem> items;
  /// The keybinds that the items name.
  std::vector<std::string> keys;
  /// As a golden names them.
  std::vector<std::string> persistent_targets;
};

/// Leaves out, with a warning, an item that does not load. Throws InputError for a bad pack or
/// effect.
Starter plan_starter(const std::filesystem::path& pack, const ScenarioOverrides& overrides,
                     const WarningSink& warn);

}  // namespace ingot
