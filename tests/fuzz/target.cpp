#include "tests/fuzz/target.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "passes/pack/file.hpp"

namespace ingot::fuzz {
namespace {

constexpr std::string_view part_separator = "\n---\n";

}  // namespace

Parts Target::split(std::string_view input) const {
  Parts parts(part_count);
  for (std::string& part : parts) {
    part = input.substr(0, input.find(part_separator));
    input.remove_prefix(std::min(input.size(), part.size() + part_separator.size()));
  }
  return parts;
}

std::vector<Parts> Target::seeds() const {
  std::vector<Parts> all;
  for (const std::filesystem::path& file : files_under("tests/fuzz/seeds")) {
    if (file.filename().string().starts_with(name)) all.push_back(split(read_file(file)));
  }
  for (const Parts& example : examples()) all.push_back(split(join(example)));
  return all;
}

std::string join(const Parts& parts) { return fmt::to_string(fmt::join(parts, part_separator)); }

std::vector<Target> all_targets() {
  return {imports_target(), chains_target(), models_target(), scenarios_target(),
          lowering_target()};
}

std::filesystem::path in_checkout(const std::filesystem::path& path) {
  return INGOT_SOURCE_DIR / path;
}

std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(in_checkout(folder))) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace ingot::fuzz
