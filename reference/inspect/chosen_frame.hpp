// One frame of a scenario, with its passes, targets and texels as a user names them. Whatever is
// not there is an InputError that lists what is.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "passes/scenario/player.hpp"
#include "reference/inspect/texels.hpp"

namespace ingot {

/// A rectangle of one target, or of each copy of a memory.
struct Selection {
  /// By their names in the frame.
  std::vector<std::string> targets;
  Rect area;
  /// If it was chosen as one.
  std::optional<DataField> field;
};

class ChosenFrame {
 public:
  /// Any index will do. The player must outlive this.
  ChosenFrame(const Player& player, int index);

  [[nodiscard]] int index() const { return index_; }
  /// With the passes that nothing uses, too.
  [[nodiscard]] const Frame& frame() const { return frame_; }
  /// Without those that feed neither the screen, nor a persistent target, nor one that was found.
  [[nodiscard]] Frame needed_frame() const { return GameFrame(game_).finish(); }

  /// Takes its number in the frame, its name, or a part of its name that no other has.
  [[nodiscard]] std::size_t find_pass(std::string_view name) const;
  /// For a hint: each after a line break, with its number.
  [[nodiscard]] std::string list_passes(const std::function<bool(std::size_t)>& is_listed) const;
  /// Takes what `GameFrame::keep` does, and gives the name in the frame.
  std::string find_target(std::string_view name, const SourceLocation& location);
  /// The one that is named, else the first that the pass writes, else main.
  std::string choose_target(const std::optional<std::string>& name,
                            std::optional<std::size_t> pass);

  /// All of the target, if there is no area.
  [[nodiscard]] Selection select(const std::string& name, const std::optional<Rect>& area) const;
  /// In `target`, or else in every target that has the field.
  Selection select_field(std::string_view name, const std::optional<std::string>& target);

  // These take a name in the frame.
  [[nodiscard]] const Target& target(std::string_view name) const;
  /// Without its effect, where that leaves no doubt.
  [[nodiscard]] std::string short_name(std::string_view target) const;
  [[nodiscard]] const std::vector<DataField>& fields_of(std::string_view target) const;
  /// The smallest field that holds the texel, or null.
  [[nodiscard]] const DataField* field_at(std::string_view target, int x, int y) const;
  /// As asked, or else as the scenario says of the field, which may be null, or of the target.
  [[nodiscard]] Decoder decoder(std::string_view name, const DataField* field,
                                std::optional<Reading> asked = {}) const;
  /// "health = 5", or the value alone if the texel has no name.
  [[nodiscard]] std::string describe_texel(std::string_view target, const Texture& texture, int x,
                                           int y, std::optional<Reading> asked = {}) const;

 private:
  void require_inside(const std::string& name, const Rect& area,
                      const SourceLocation& location) const;

  const Player* player_;
  int index_;
  GameFrame game_;
  Frame frame_;
  /// By name in the frame.
  std::map<std::string, DataTarget, std::less<>> data_;
};

/// "pass 3 (blur)".
std::string pass_title(std::size_t number, std::string_view name);

/// The last, if none is named.
int find_frame(const Player& player, std::optional<int> named);

/// Runs the first `passes` of the frame. The observer gets the number that have run, from 0, and
/// may read the back end's targets.
void run_in_steps(Frame frame, std::size_t passes, Backend& backend,
                  const std::function<void(std::size_t)>& observer);

}  // namespace ingot
