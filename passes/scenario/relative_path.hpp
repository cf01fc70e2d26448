// How a scenario that Ingot writes names another file.
#pragma once

#include <filesystem>
#include <string>

#include "passes/pack/text.hpp"
#include "raster/support/error.hpp"

namespace ingot {

/// Throws InputError if JSON cannot hold it.
inline std::string path_in_scenario(const std::filesystem::path& scenario_file,
                                    const std::filesystem::path& other) {
  std::string path =
      std::filesystem::proximate(other, std::filesystem::absolute(scenario_file).parent_path())
          .generic_string();
  if (printable(path) != path) {
    throw InputError({printable(other.string())}, "a scenario cannot hold this path")
        .with_hint("rename it, using only printable UTF-8");
  }
  return path;
}

}  // namespace ingot
