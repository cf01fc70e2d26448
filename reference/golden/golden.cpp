#include "reference/golden/golden.hpp"

#include <cstdlib>
#include <string_view>
#include <system_error>

#include "passes/pack/text.hpp"
#include "passes/scenario/state_file.hpp"
#include "raster/numerics.hpp"
#include "raster/support/error.hpp"
#include "reference/golden/compare.hpp"
#include "reference/golden/image_file.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;

GoldenResult result_for(const fs::path& file, GoldenStatus status, std::string_view what) {
  return {file, status, fmt::format("{}: {}", printable(file.string()), what)};
}

/// What else about the file may explain a difference.
std::string remarks_on(const StoredImage& golden) {
  std::string remarks;
  const std::optional<std::string>& version = golden.numerics_version;
  if (version && *version != std::to_string(numerics_version)) {
    remarks += fmt::format("; the golden has numerics version {}, and this Ingot has {}",
                           printable(*version), numerics_version);
  }
  if (golden.lost_low_bits) remarks += "; the golden has 16 bits, of which the high 8 count";
  return remarks;
}

GoldenResult compare_with(const Texture& actual, const fs::path& file) {
  const StoredImage golden = read_image(file);
  const Comparison comparison = compare_pictures(golden.texture, actual);
  GoldenResult result =
      result_for(file, comparison.equal() ? GoldenStatus::Equal : GoldenStatus::Different,
                 comparison.summary + remarks_on(golden));
  result.lost_low_bits = golden.lost_low_bits;
  return result;
}

GoldenResult compare_with(const SavedState& actual, const fs::path& file) {
  const std::optional<std::string> difference = find_difference(read_state(file), actual);
  return difference ? result_for(file, GoldenStatus::Different, *difference)
                    : result_for(file, GoldenStatus::Equal, "the states are equal");
}

GoldenResult check(const auto& actual, const fs::path& file) {
  std::error_code ignored;
  if (fs::status(file, ignored).type() == fs::file_type::not_found) {
    return result_for(file, GoldenStatus::Missing, "the golden is missing");
  }
  return compare_with(actual, file);
}

GoldenStatus status_before_update(const auto& actual, const fs::path& file) {
  try {
    return check(actual, file).status;
  } catch (const InputError&) {
    return GoldenStatus::Different;  // Replacing it is how a damaged golden is mended.
  }
}

GoldenResult check_or_update(const auto& actual, const auto& encode, const fs::path& file,
                             GoldenMode mode, StagedFiles& updates) {
  if (mode == GoldenMode::Check) return check(actual, file);
  const GoldenStatus before = status_before_update(actual, file);
  if (before == GoldenStatus::Equal) return result_for(file, before, "unchanged");
  updates.add(file, encode(actual));
  return before == GoldenStatus::Missing ? result_for(file, GoldenStatus::Created, "created")
                                         : result_for(file, GoldenStatus::Replaced, "replaced");
}

}  // namespace

GoldenMode golden_mode_from_environment() {
  const char* value = std::getenv("INGOT_UPDATE_GOLDENS");
  return value != nullptr && std::string_view(value) == "1" ? GoldenMode::Update
                                                            : GoldenMode::Check;
}

GoldenResult check_golden(const Texture& actual, const fs::path& file, GoldenMode mode) {
  StagedFiles updates(Durability::Synced);
  GoldenResult result = check_golden(actual, file, mode, updates);
  updates.commit();
  if (!result.passed()) result.message += "\nRun with INGOT_UPDATE_GOLDENS=1 to accept this image.";
  return result;
}

GoldenResult check_golden(const Texture& actual, const fs::path& file, GoldenMode mode,
                          StagedFiles& updates) {
  const auto encode = [&](const Texture& image) { return encode_image(image, file); };
  return check_or_update(actual, encode, file, mode, updates);
}

GoldenResult check_golden(const SavedState& actual, const fs::path& file, GoldenMode mode,
                          StagedFiles& updates) {
  return check_or_update(actual, encode_state, file, mode, updates);
}

void write_state(const fs::path& file, const SavedState& state) {
  write_file(file, encode_state(state), Durability::Synced);
}

}  // namespace ingot
