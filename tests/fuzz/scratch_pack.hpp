// A pack whose files have fixed names, and the contents of one input after another. A pack's
// listing is kept but its files are read on demand, so it need only be opened once for each game.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "passes/pack/assets.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ingot::fuzz {

class ScratchPack {
 public:
  /// For each part of an input after the first: the paths under assets/minecraft that hold it.
  using Places = std::vector<std::vector<std::string>>;

  /// Paths there, and the stand-in's textures that they get.
  using Pictures = std::map<std::string, std::string>;

  explicit ScratchPack(Places places, const Pictures& pictures = {},
                       std::optional<std::filesystem::path> base = {})
      : places_(std::move(places)), base_(std::move(base)) {
    for (const auto& [path, picture] : pictures) {
      write(path, read_file(in_checkout("data/base/assets/minecraft/textures") / picture));
    }
  }

  /// The first part names a game, or is the pack.mcmeta from which one is chosen.
  std::shared_ptr<Assets> open(const Parts& parts) {
    for (std::size_t i = 0; i < places_.size(); ++i) {
      for (const std::string& path : places_[i]) write(path, parts[i + 1]);
    }
    if (parts[0].starts_with('{')) return open_with(parts[0], {});
    const GameVersion game = parse_game_version(parts[0]);
    std::shared_ptr<Assets>& assets = by_game_[game.name];
    if (!assets) assets = open_with(R"({"pack": {"pack_format": 1, "description": ""}})", game);
    return assets;
  }

 private:
  void write(const std::string& path, std::string_view bytes) {
    folder_.write("assets/minecraft/" + path, bytes);
  }

  std::shared_ptr<Assets> open_with(std::string_view metadata, std::optional<GameVersion> game) {
    folder_.write("pack.mcmeta", metadata);
    return std::make_shared<Assets>(PackOptions{{folder_.path()}, base_, game}, ignore_warning);
  }

  TemporaryFolder folder_;
  Places places_;
  std::optional<std::filesystem::path> base_;
  std::map<std::string_view, std::shared_ptr<Assets>> by_game_;
};

}  // namespace ingot::fuzz
