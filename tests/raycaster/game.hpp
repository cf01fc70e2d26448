// Plays the raycaster a frame at a time, with the keys painted where the text displays would be.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "passes/pack/post_chain.hpp"
#include "passes/raycaster/layout.hpp"
#include "reference/backends.hpp"

namespace ingot::raycaster {

/// As 0xRRGGBBAA, which is how the memory holds a word.
std::uint32_t word_at(const Texture& image, int x, int y);
void set_word_at(Texture& image, int x, int y, std::uint32_t word);

/// `#` stone, `B` brick, `%` cracked, `@` the start facing east, `C` a cat, `X` the exit, `o` a
/// lamp, `r` `g` `b` keys and `R` `G` `U` their doors. Anything else is floor.
Texture level_of(const std::vector<std::string>& rows);

struct GameOptions {
  /// The pack's own, if absent.
  std::optional<Texture> level;
  std::optional<Texture> atlas;
  BackendOptions backend;
  Vec2<int> size{320, 180};
  double fps = 30;
  double start_tick = 0;
};

class Game {
 public:
  /// Runs the first frame, which loads the level.
  explicit Game(const GameOptions& options);
  explicit Game(const std::vector<std::string>& rows) : Game(GameOptions{level_of(rows)}) {}

  /// Holds `w`, `s`, `a`, `d`, `j` (jump) and `c` (sprint).
  void hold(std::string_view keys, int frames = 1);
  void wait(int frames) { hold("", frames); }
  /// One frame with the action key down, and one with it up.
  void act();
  /// One frame, with this picture in main.
  void show(const Texture& screen);
  /// Moves the clock, beyond what each frame does.
  void skip(double seconds) { skipped_ticks_ += seconds * 20; }

  /// Changes the memory before the next frame.
  void poke(int column, int row, float value);
  void place(float x, float y, float heading);

  [[nodiscard]] const PostChain& chain() const { return chain_; }
  [[nodiscard]] float game_time() const { return game_time_; }
  [[nodiscard]] Texture read(const std::string& target) const;
  [[nodiscard]] std::uint32_t word(int column, int row) const;
  [[nodiscard]] float number(int column, int row) const;
  [[nodiscard]] float operator[](Variable variable) const;
  [[nodiscard]] int kind_at(int x, int y) const;

 private:
  GameOptions options_;
  PostChain chain_;
  std::unique_ptr<Backend> backend_;
  std::optional<Texture> poked_;
  int frame_ = 0;
  double skipped_ticks_ = 0;
  float game_time_ = 0;
};

/// One of the pack's pictures, with row 0 at the top.
Texture pack_picture(const std::string& name);

}  // namespace ingot::raycaster
