// Paints the repository's PNG textures from their text sources. docs/world.md has the commands.
//
//   ingot_paint ROOT_FOLDER SOURCE.art...

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "passes/world/noise.hpp"
#include "tools/art/png_file.hpp"

namespace ingot::art {
namespace {

template <class T>
T take(std::istream& words) {
  T value{};
  if (!(words >> value)) throw std::runtime_error("an argument is missing or malformed");
  return value;
}

int take_size(std::istream& words) {
  const int size = take<int>(words);
  if (size < 1 || size > 1024) throw std::runtime_error("a size must be from 1 to 1024");
  return size;
}

class Painter {
 public:
  explicit Painter(std::filesystem::path root) : root_(std::move(root)) {}

  void run(const std::string& line) {
    std::istringstream words(line);
    std::string command;
    if (!(words >> command) || command.starts_with("//")) return;
    static const std::map<std::string, void (Painter::*)(std::istream&)> commands{
        {"folder", &Painter::choose_folder}, {"picture", &Painter::begin_picture},
        {"colors", &Painter::define_colors}, {"at", &Painter::move_pen},
        {"|", &Painter::paint_row},          {"fill", &Painter::paint_box},
        {"noise", &Painter::paint_noise},    {"glow", &Painter::paint_glow}};
    const auto found = commands.find(command);
    if (found == commands.end()) throw std::runtime_error("unknown command '" + command + "'");
    (this->*found->second)(words);
  }

  void save() const {
    if (!picture_.pixels.empty()) save_png(file_, picture_);
  }

 private:
  void choose_folder(std::istream& words) { folder_ = take<std::string>(words); }

  void begin_picture(std::istream& words) {
    save();
    file_ = root_ / folder_ / (take<std::string>(words) + ".png");
    picture_ = {take_size(words), take_size(words)};
    pen_ = {};
  }

  void define_colors(std::istream& words) {
    for (std::string entry; words >> entry;) {
      if (entry.size() == 8) entry += "ff";
      if (entry.size() != 10 || entry[1] != '=' ||
          entry.find_first_not_of("0123456789abcdefABCDEF", 2) != std::string::npos) {
        throw std::runtime_error("write a colour as a=RRGGBB or a=RRGGBBAA");
      }
      for (std::size_t channel = 0; channel < 4; ++channel) {
        palette_[entry[0]][channel] =
            static_cast<std::uint8_t>(std::stoi(entry.substr(2 + 2 * channel, 2), nullptr, 16));
      }
    }
  }

  void move_pen(std::istream& words) {
    pen_ = {take<int>(words), take<int>(words)};
    words >> pen_.step;
  }

  void paint_row(std::istream& words) {
    int left = pen_.x;
    for (std::string cell; words >> cell; left += pen_.step) {
      for (int x = left; const char color : cell) put(x++, pen_.y, color);
    }
    ++pen_.y;
  }

  void paint_box(std::istream& words) {
    const int width = take_size(words);
    const int height = take_size(words);
    const auto color = take<char>(words);
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) put(pen_.x + x, pen_.y + y, color);
    }
  }

  // Pixels are ranked by their noise, so each colour of the ramp gets an equal share.
  void paint_noise(std::istream& words) {
    const int width = take_size(words);
    const int height = take_size(words);
    const auto seed = take<std::uint32_t>(words);
    const auto take_axis = [&](int size) {
      const int cell = take_size(words);
      return NoiseAxis{cell, (size + cell - 1) / cell};
    };
    const NoiseAxis across = take_axis(width);
    const NoiseAxis down = take_axis(height);
    const int grain_percent = take<int>(words);
    const auto ramp = take<std::string>(words);

    std::vector<std::array<int, 3>> ranked;
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const int grain = white_noise(seed + 1, x, y) * grain_percent / 100;
        ranked.push_back({value_noise(seed, x, y, across, down) + grain, x, y});
      }
    }
    std::ranges::sort(ranked);
    for (std::size_t rank = 0; const auto& [level, x, y] : ranked) {
      put(pen_.x + x, pen_.y + y, ramp[rank++ * ramp.size() / ranked.size()]);
    }
  }

  void paint_glow(std::istream& words) {
    const int diameter = take_size(words);
    const Paint color = color_of(take<char>(words));
    for (int y = 0; y < diameter; ++y) {
      for (int x = 0; x < diameter; ++x) {
        const int across = 2 * x + 1 - diameter;
        const int down = 2 * y + 1 - diameter;
        const int ramp = smooth_ramp(diameter * diameter, 0, across * across + down * down);
        const int strength = ramp * ramp / noise_one * ramp / noise_one;
        Paint& glowing = pixel(pen_.x + x, pen_.y + y);
        for (std::size_t channel = 0; channel < 4; ++channel) {
          glowing[channel] = static_cast<std::uint8_t>(
              mix_by_fraction(glowing[channel], color[channel], strength));
        }
      }
    }
  }

  [[nodiscard]] Paint color_of(char name) const {
    const auto found = palette_.find(name);
    if (found == palette_.end()) throw std::runtime_error(std::string("no colour ") + name);
    return found->second;
  }

  Paint& pixel(int x, int y) {
    if (x < 0 || y < 0 || x >= picture_.width || y >= picture_.height) {
      throw std::runtime_error("this paints outside the picture");
    }
    return picture_.pixels[static_cast<std::size_t>(y) * picture_.width + x];
  }

  void put(int x, int y, char color) {
    if (color != '.') pixel(x, y) = color_of(color);
  }

  struct Pen {
    int x = 0;
    int y = 0;
    /// From one cell of a row to the next.
    int step = 0;
  };

  std::filesystem::path root_;
  std::filesystem::path folder_;
  std::filesystem::path file_;
  Picture picture_;
  std::map<char, Paint> palette_;
  Pen pen_;
};

bool paint_file(const std::filesystem::path& root, const std::string& source) {
  int line_number = 0;
  try {
    std::ifstream text(source);
    if (!text) throw std::runtime_error("cannot read it");
    Painter painter(root);
    for (std::string line; std::getline(text, line);) {
      ++line_number;
      painter.run(line);
    }
    painter.save();
    return true;
  } catch (const std::exception& error) {
    std::cerr << source << ':' << line_number << ": error: " << error.what() << '\n';
    return false;
  }
}

}  // namespace
}  // namespace ingot::art

int main(int count, char** values) {
  const std::span arguments(values, static_cast<std::size_t>(count));
  if (arguments.size() < 3) {
    std::cerr << "usage: ingot_paint ROOT_FOLDER SOURCE.art...\n";
    return 2;
  }
  const auto paint = [&](const char* source) {
    return ingot::art::paint_file(arguments[1], source);
  };
  return std::ranges::all_of(arguments.subspan(2), paint) ? 0 : 2;
}
