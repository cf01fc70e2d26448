// Writes files so that each is wholly old or wholly new, and none changes until all are ready.
// Ingot's calls to the system for writing files are all in here.
#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string_view>
#include <vector>

namespace ingot {

enum class Durability : std::uint8_t {
  Cached,  ///< Survives a kill. For files that can be made again.
  Synced,  ///< Survives a power cut too.
};

/// Files wait under temporary names beside their destinations, and are removed unless committed.
/// Those that a killed process left in the same folder are removed too. Every failure is an
/// InputError that names the destination.
class StagedFiles {
 public:
  explicit StagedFiles(Durability durability) : durability_(durability) {}
  ~StagedFiles();
  StagedFiles(const StagedFiles&) = delete;
  StagedFiles& operator=(const StagedFiles&) = delete;

  /// Throws now if `add` is bound to fail, so that no long work is wasted.
  void require_writable(const std::filesystem::path& destination);
  /// A link is written through. A device, such as /dev/null, is written at once.
  void add(const std::filesystem::path& destination, std::string_view bytes);
  void commit();

 private:
  struct Staged {
    std::filesystem::path temporary;
    std::filesystem::path destination;
  };

  void stage(const std::filesystem::path& destination, std::string_view bytes);

  Durability durability_;
  std::vector<Staged> staged_;
  std::set<std::filesystem::path> folders_;
};

/// Throws InputError, and changes nothing, if that name is taken or cannot be written.
void create_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace ingot
