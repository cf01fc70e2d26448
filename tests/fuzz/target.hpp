// The fuzz targets, which `scripts/fuzz` runs under libFuzzer. An input is plain text: the files of
// one case, with a line of three dashes between them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ingot::fuzz {

using Parts = std::vector<std::string>;

struct Target {
  std::string_view name;
  std::size_t part_count = 1;
  /// Throws InputError if it refuses the input. Anything else that goes wrong is a finding. A step
  /// that is too slow for every input runs if `dice` is a multiple of some number.
  void (*run)(const Parts& parts, std::uint64_t dice) = nullptr;
  /// Made from the files under data/ and bench/.
  std::vector<Parts> (*examples)() = nullptr;

  [[nodiscard]] Parts split(std::string_view input) const;
  /// Those in seeds/ that begin with its name, which use every feature, and then `examples`.
  [[nodiscard]] std::vector<Parts> seeds() const;
};

std::string join(const Parts& parts);

Target imports_target();
Target chains_target();
Target models_target();
Target scenarios_target();
Target lowering_target();

std::vector<Target> all_targets();

/// From the root of the checkout.
std::filesystem::path in_checkout(const std::filesystem::path& path);
/// At any depth under that folder of the checkout, sorted.
std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder);

}  // namespace ingot::fuzz
