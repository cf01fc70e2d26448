// What targets hold after a pass of a frame, and what changed them (docs/inspect.md).
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "reference/inspect/chosen_frame.hpp"

namespace ingot {

/// A history keeps this many changes, the earliest.
inline constexpr std::size_t max_history_changes = 10'000;

/// With no target, pass, area or field, it is of the whole frame and of every field.
struct InspectRequest {
  /// The last, if absent.
  std::optional<int> frame;
  /// The last, if absent.
  std::optional<std::string> pass;
  std::optional<std::string> target;
  std::optional<Rect> area;
  std::vector<std::string> fields;
  std::optional<Reading> reading;
  bool lists_changes = false;
  /// Where the history begins. If absent: with the run if a target is persistent, else with
  /// `frame`.
  std::optional<int> first_frame;
};

struct PassOfFrame {
  int frame = 0;
  std::size_t number = 0;
  std::string name;
};

struct TexelChange {
  PassOfFrame by;
  /// Short, like all names in results.
  std::string target;
  int x = 0;
  int y = 0;
  /// Empty if the texel has no name.
  std::string field;
  DecodedTexel before;
  DecodedTexel after;
};

struct InspectedArea {
  Selection selection;
  /// Of the area alone. Among copies, each texel is the one that changed last.
  Texture texels;
  std::optional<PassOfFrame> last_change;
};

struct PassOutput {
  std::string target;
  std::int64_t changed_texels = 0;
};

struct Inspection {
  InspectRequest request;
  ChosenFrame chosen;
  std::optional<std::size_t> pass;
  /// The target that a picture shows, whole, and its name in the frame.
  std::string target;
  std::optional<Texture> image;
  /// For each pass of the frame, if the request is of the whole frame.
  std::vector<std::vector<PassOutput>> outputs;
  std::vector<InspectedArea> areas;
  std::vector<TexelChange> changes;
  /// Those past the limit, too.
  std::int64_t change_count = 0;

  /// Whether the request names texels, and not only a target.
  [[nodiscard]] bool is_narrow() const { return request.area || !request.fields.empty(); }
  [[nodiscard]] bool is_of_whole_frame() const {
    return !is_narrow() && !request.target && !request.pass;
  }
  /// The field that texel (x, y) of the target is shown under, or null.
  [[nodiscard]] const DataField* field_at(const Selection& selection, int x, int y) const;
  /// Texel (x, y) of the target, from `texels` of the selection.
  [[nodiscard]] DecodedTexel decode(const Selection& selection, const Texture& texels, int x,
                                    int y) const;
};

/// Begins, and runs up to the pass. Throws InputError, before it runs, for what does not exist.
Inspection inspect(const Player& player, Backend& backend, const InspectRequest& request);

}  // namespace ingot
