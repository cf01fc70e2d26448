// A fixture that loads scenarios from text, in a folder of its own.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "passes/scenario/player.hpp"
#include "reference/backends.hpp"
#include "tests/support/input_error.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ingot {

class ScenarioFiles : public testing::Test {
 public:
  Scenario load(std::string_view text, const ScenarioOverrides& overrides = {}) {
    return load_scenario(folder.write("s.json", text), overrides, warn);
  }
  Player player_of(std::string_view text, const ScenarioOverrides& overrides = {}) {
    return Player(load(text, overrides), warn);
  }
  std::string error_of(std::string_view text) {
    return error_from([&] { return load(text); });
  }
  static Texture render(Scenario scenario, const Shot& shot = {}) {
    return Player(std::move(scenario)).render(*make_backend(), shot);
  }
  /// Of each frame that the player runs.
  static std::vector<Texture> film(const Player& player, Backend& backend,
                                   const std::string& target = "main") {
    std::vector<Shot> shots;
    for (int frame = player.first_frame(); frame < player.scenario().frames; ++frame) {
      shots.push_back({frame, target});
    }
    std::vector<Texture> images;
    player.play(backend, shots,
                [&](std::size_t /*index*/, const Texture& image) { images.push_back(image); });
    return images;
  }

  TemporaryFolder folder;
  std::vector<std::string> warnings;
  WarningSink warn = [this](const Warning& warning) { warnings.push_back(to_string(warning)); };
};

}  // namespace ingot
