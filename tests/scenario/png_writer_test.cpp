// The writer has its own deflate. The reader inflates with libdeflate, which checks the Adler-32.
#include "reference/golden/png_writer.hpp"

#include <gtest/gtest.h>
#include <tbb/task_arena.h>

#include <bit>
#include <functional>
#include <random>

#include "passes/pack/png.hpp"

namespace ingot {
namespace {

Texture painted(int width, int height, const std::function<std::uint32_t(int, int)>& pixel) {
  std::vector<std::uint32_t> words;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) words.push_back(pixel(x, y));
  }
  return Texture::from_words(Format::Rgba8, width, height, words);
}

/// Returns the file's size.
std::size_t expect_read_back(const Texture& picture) {
  const std::string file = encode_png(picture);
  EXPECT_TRUE(decode_png(file, "test.png", FirstRow::Bottom).texture.to_words() ==
              picture.to_words())
      << picture.width() << 'x' << picture.height();
  return file.size();
}

TEST(PngDeflate, KeepsRepeatsOfEveryLengthAndDistance) {
  std::mt19937 random(1);
  // Rows of 8,191 pixels just fit the window, and those of 8,192 do not.
  for (const auto& [width, height] :
       {std::pair{1, 1}, {2, 3}, {1, 9000}, {3, 200}, {257, 600}, {8191, 20}, {8192, 20}}) {
    std::vector<std::uint32_t> words;
    while (std::ssize(words) < width * height) {
      const std::size_t back = random() % 4 == 0 ? width : 1 + random() % (2U << random() % 14);
      const bool repeats = back <= words.size() && random() % 3 != 0;
      for (std::size_t count = 1 + random() % 80; count > 0; --count) {
        words.push_back(repeats ? words[words.size() - back] : random());
      }
    }
    words.resize(static_cast<std::size_t>(width) * height);
    expect_read_back(Texture::from_words(Format::Rgba8, width, height, words));
  }
}

// Huffman's code for such bytes is longer than the format's 15 bits.
TEST(PngDeflate, KeepsBytesOfVeryUnevenFrequency) {
  std::mt19937 random(2);
  const auto byte = [&] { return static_cast<std::uint32_t>(std::countr_zero(random())); };
  // One pixel a row leaves the bytes unfiltered, and has no repeats.
  expect_read_back(painted(1, 16000, [&](int /*x*/, int /*y*/) {
    std::uint32_t word = 0;
    for (int channel = 0; channel < 4; ++channel) word = word << 8 | byte();
    return word;
  }));
}

TEST(PngDeflate, ShrinksWhatRepeatsAndBarelyGrowsNoise) {
  constexpr std::size_t raw_bytes = std::size_t{4} * 500 * 400;
  std::mt19937 random(3);
  const auto tiles = [](int x, int y) { return (x % 16 * 0x01030507U) ^ (y % 8 * 0x0b0d1113U); };
  EXPECT_LT(expect_read_back(painted(500, 400, [](int /*x*/, int y) { return y; })),
            raw_bytes / 100);
  EXPECT_LT(expect_read_back(painted(500, 400, tiles)), raw_bytes / 20);
  EXPECT_LT(expect_read_back(painted(500, 400, [&](int /*x*/, int /*y*/) { return random(); })),
            raw_bytes + raw_bytes / 100);
}

TEST(PngDeflate, GivesTheSameFileAtAnyThreadCount) {
  const Texture picture = painted(700, 500, [](int x, int y) { return x * y / 7; });
  const auto file_on = [&](int threads) {
    return tbb::task_arena(threads).execute([&] { return encode_png(picture); });
  };
  EXPECT_TRUE(file_on(1) == file_on(tbb::task_arena::automatic));
}

}  // namespace
}  // namespace ingot
