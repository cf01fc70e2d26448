#include "passes/pack/launcher.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <system_error>

#include "passes/pack/text.hpp"

namespace ingot {
namespace {

/// By version. Mod loaders add folders of their own, without a jar.
std::map<std::string, std::filesystem::path> installed_jars(
    const std::vector<std::filesystem::path>& folders) {
  std::map<std::string, std::filesystem::path> jars;
  for (const std::filesystem::path& folder : folders) {
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder / "versions", error), end;
         !error && entry != end; entry.increment(error)) {
      const std::string version = entry->path().filename().string();
      const std::filesystem::path jar = entry->path() / (version + ".jar");
      if (std::error_code ignored; is_regular_file(jar, ignored)) jars.emplace(version, jar);
    }
  }
  return jars;
}

}  // namespace

std::vector<std::filesystem::path> launcher_folders() {
  std::vector<std::filesystem::path> folders;
  const auto add = [&](const char* variable, const char* below) {
    const char* root = std::getenv(variable);
    if (root != nullptr && *root != '\0') folders.push_back(std::filesystem::path(root) / below);
  };
  add("HOME", ".minecraft");
  add("HOME", "Library/Application Support/minecraft");
  add("APPDATA", ".minecraft");
  return folders;
}

std::string base_jar_hint(const GameVersion& game,
                          const std::vector<std::filesystem::path>& folders) {
  const std::map<std::string, std::filesystem::path> jars = installed_jars(folders);
  std::vector<std::string> others;
  for (const auto& [name, jar] : jars) {
    const std::optional<GameVersion> version = find_game_version(name);
    if (name == game.name || (version && version->pack_format == game.pack_format &&
                              !jars.contains(std::string(game.name)))) {
      return fmt::format("pass --base \"{}\"", printable(jar.string()));
    }
    others.push_back(name);
  }
  std::string hint =
      fmt::format("pass --base with the client jar (.minecraft/versions/{0}/{0}.jar)", game.name);
  if (!jars.empty()) {
    hint += fmt::format("; {} has only {}",
                        printable(jars.begin()->second.parent_path().parent_path().string()),
                        quoted_list(others));
  }
  return hint;
}

}  // namespace ingot
