// Writes files so that each is wholly old or wholly new, and none changes until all are ready.
// Every file that Ingot writes goes through here. Every failure is an InputError that names it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace ingot {

enum class Durability : std::uint8_t {
  Cached,  ///< Survives a kill. For files that can be made again.
  Synced,  ///< Survives a power cut too.
};

/// Files wait under temporary names beside their destinations, and are removed unless committed.
/// Those that a killed writer left in the same folders are removed too.
class StagedFiles {
 public:
  /// For files that the user names.
  explicit StagedFiles(Durability durability);
  /// For files that Ingot names, all under `root`. A link that leads out of it is refused.
  StagedFiles(Durability durability, const std::filesystem::path& root);
  ~StagedFiles();
  StagedFiles(const StagedFiles&) = delete;
  StagedFiles& operator=(const StagedFiles&) = delete;

  /// Throws now if `add` is bound to fail, so that no long work is wasted.
  void require_writable(const std::filesystem::path& destination);
  /// A link is written through, and a read-only file is refused. A device, such as /dev/null, is
  /// written at once.
  void add(const std::filesystem::path& destination, std::string_view bytes);
  /// In the order added.
  void commit();

 private:
  struct Staged {
    std::filesystem::path temporary;
    std::filesystem::path destination;
  };

  void stage(const std::filesystem::path& destination, std::string_view bytes,
             Durability durability);
  void enter(const std::filesystem::path& folder);
  [[nodiscard]] bool takes_as_device(const std::filesystem::path& destination) const;

  Durability durability_;
  std::optional<std::filesystem::path> root_;
  /// Tells this writer's temporary files from those of any other.
  std::int64_t token_;
  std::vector<Staged> staged_;
  /// The descriptor of each, or -1 if it cannot be opened.
  std::map<std::filesystem::path, int> folders_;
};

/// Creates or replaces one file.
void write_file(const std::filesystem::path& path, std::string_view bytes, Durability durability);

/// Refuses a name that is taken.
void create_file(const std::filesystem::path& path, std::string_view bytes);

/// With the folders above it. It may be there already.
void create_folder(const std::filesystem::path& folder);

}  // namespace ingot
