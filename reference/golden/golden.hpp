// Holds a texture to a golden, by pixels. Name it .png, or .exr for floats and depth. From
// GoogleTest:
//
//   const GoldenResult result = check_golden(backend.read("main"), "goldens/terrain.png");
//   EXPECT_TRUE(result.passed()) << result.message;
//
// Running that with INGOT_UPDATE_GOLDENS=1 in the environment writes the golden.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "passes/scenario/saved_state.hpp"
#include "raster/support/staged_files.hpp"
#include "raster/texture/texture.hpp"

namespace ingot {

enum class GoldenMode : std::uint8_t {
  Check,   ///< Never writes.
  Update,  ///< Writes a golden that is missing, damaged or different, and no other.
};

enum class GoldenStatus : std::uint8_t { Equal, Different, Missing, Created, Replaced };

struct GoldenResult {
  std::filesystem::path file;
  GoldenStatus status = GoldenStatus::Equal;
  /// Names the file and says what happened.
  std::string message;
  /// The golden has 16 bits, of which only the high 8 were compared.
  bool lost_low_bits = false;

  [[nodiscard]] bool passed() const {
    return status != GoldenStatus::Different && status != GoldenStatus::Missing;
  }
};

/// `Update` if INGOT_UPDATE_GOLDENS is 1.
GoldenMode golden_mode_from_environment();

/// Throws InputError for a golden that cannot be read when checking, or written when updating.
GoldenResult check_golden(const Texture& actual, const std::filesystem::path& file,
                          GoldenMode mode = golden_mode_from_environment());

/// The same, but an update takes effect only when the caller commits `updates`.
GoldenResult check_golden(const Texture& actual, const std::filesystem::path& file, GoldenMode mode,
                          StagedFiles& updates);
/// The same for a saved state, by what it holds.
GoldenResult check_golden(const SavedState& actual, const std::filesystem::path& file,
                          GoldenMode mode, StagedFiles& updates);

/// Replaces the file in one step. Throws InputError if it cannot.
void write_state(const std::filesystem::path& file, const SavedState& state);

}  // namespace ingot
