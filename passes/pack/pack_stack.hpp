// Resource packs stacked on the game's own files, as one release of the game sees them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "passes/pack/file.hpp"
#include "passes/pack/game_version.hpp"
#include "passes/pack/resource_id.hpp"
#include "passes/pack/warning.hpp"

namespace ingot {

struct PackOptions {
  /// Folders or zips. The first has priority.
  std::vector<std::filesystem::path> packs;
  /// A client jar, or a folder that holds its assets/. Replaces the built-in stand-in.
  std::optional<std::filesystem::path> base;
  /// Chosen from the packs if absent.
  std::optional<GameVersion> game;
};

enum class Origin : std::uint8_t { Pack, Base, StandIn };

struct PackFile {
  std::string bytes;
  /// As errors should name it.
  std::string name;
  Origin origin = Origin::Pack;
};

struct PackEntry {
  ResourceId id;
  Origin origin = Origin::Pack;
};

class PackLayer;

/// Files are read on demand. A file's id has its whole path under the namespace, such as
/// "minecraft:shaders/post/blit.fsh". Copies share the open packs; use them from one thread.
class PackStack {
 public:
  /// Throws InputError for anything that is not a pack.
  PackStack(const PackOptions& options, const WarningSink& warn);
  /// The shaders of a pack under data/, as they were when Ingot was built, on the stand-in.
  static PackStack built_in(std::string_view folder, const GameVersion& game);

  [[nodiscard]] const GameVersion& game() const { return game_; }
  /// Why `game()` was chosen, such as "the pack declares format 61". Empty if the options gave it.
  [[nodiscard]] const std::string& game_reason() const { return game_reason_; }

  /// The oldest release of each format that the first pack declares itself fit for, oldest first.
  [[nodiscard]] std::vector<GameVersion> claimed_games() const;

  /// The folders of the packs' overlays that `game()` reads.
  [[nodiscard]] std::vector<std::string> overlays() const;
  /// From all the packs, so far.
  [[nodiscard]] std::size_t bytes_read() const;

  /// Whether the lowest pack is Ingot's stand-in, which lacks most of the game's files.
  [[nodiscard]] bool has_stand_in_base() const;

  /// Nothing if there is no such file.
  [[nodiscard]] std::optional<Origin> origin_of(const ResourceId& file) const;
  /// Throws InputError at `wanted_at` if it is missing, with the likeliest fix.
  [[nodiscard]] PackFile read(const ResourceId& file, const SourceLocation& wanted_at,
                              Limit limit) const;
  /// Within `file-bytes`.
  [[nodiscard]] PackFile read(const ResourceId& file, const SourceLocation& wanted_at) const;
  /// Every pack's copy of a file whose contents add up, such as an atlas. The lowest is first.
  [[nodiscard]] std::vector<PackFile> read_all(const ResourceId& file, Limit limit) const;
  /// For a missing file that does exist in some way: in another release, behind a filter, in an
  /// overlay that is not read, or in other letter case. Says which, and what to do.
  [[nodiscard]] std::optional<std::string> why_unseen(const ResourceId& file) const;
  /// The .mcmeta file beside it, from the same pack or a higher one.
  [[nodiscard]] std::optional<PackFile> find_metadata_of(const ResourceId& file) const;

  /// The files of every namespace under `folder`, sorted. The ids are without folder and extension:
  /// `list("post_effect/", ".json")` gives "minecraft:blur".
  [[nodiscard]] std::vector<PackEntry> list(std::string_view folder,
                                            std::string_view extension) const;

 private:
  struct Found {
    std::size_t layer = 0;
    std::string path;
  };

  PackStack() = default;

  void choose_game(const std::optional<GameVersion>& wanted, const WarningSink& warn);
  void choose_game_for_packs();
  void warn_of_capitals(const WarningSink& warn) const;
  /// The first pack above that layer whose filter hides the file.
  [[nodiscard]] const PackLayer* hiding_pack(const ResourceId& file, std::size_t layer) const;
  [[nodiscard]] std::optional<Found> locate(const ResourceId& file) const;
  [[nodiscard]] PackFile load(const Found& found, Limit limit) const;
  [[nodiscard]] std::string hint_for_missing(const ResourceId& file) const;

  /// Highest first; the base is last.
  std::vector<std::shared_ptr<const PackLayer>> layers_;
  GameVersion game_;
  std::string game_reason_;
};

}  // namespace ingot
