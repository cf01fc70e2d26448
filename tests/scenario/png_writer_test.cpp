// The writer joins strips into one stream. The reader, with another library, checks its Adler-32.
#include "reference/golden/png_writer.hpp"

#include <gtest/gtest.h>
#include <tbb/task_arena.h>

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

TEST(PngStrips, JoinAtAnySizeAndWhetherOrNotTheyShrink) {
  std::mt19937 random(1);
  for (const auto& [width, height] :
       {std::pair{1, 1}, {2, 3}, {1, 9000}, {256, 256}, {256, 257}, {257, 600}, {16384, 13}}) {
    for (const int noisy_rows : {0, height / 2, height}) {
      expect_read_back(
          painted(width, height, [&](int x, int y) { return y < noisy_rows ? random() : x / 5; }));
    }
  }
}

TEST(PngStrips, ShrinkWhatRepeatsAndBarelyGrowNoise) {
  constexpr std::size_t raw_bytes = std::size_t{4} * 500 * 400;
  std::mt19937 random(3);
  const auto tiles = [](int x, int y) { return (x % 16 * 0x01030507U) ^ (y % 8 * 0x0b0d1113U); };
  EXPECT_LT(expect_read_back(painted(500, 400, [](int /*x*/, int y) { return y; })),
            raw_bytes / 50);
  EXPECT_LT(expect_read_back(painted(500, 400, tiles)), raw_bytes / 20);
  EXPECT_LT(expect_read_back(painted(500, 400, [&](int /*x*/, int /*y*/) { return random(); })),
            raw_bytes + raw_bytes / 100);
}

TEST(PngStrips, GiveTheSameFileAtAnyThreadCount) {
  const Texture picture = painted(700, 500, [](int x, int y) { return x * y / 7; });
  const auto file_on = [&](int threads) {
    return tbb::task_arena(threads).execute([&] { return encode_png(picture); });
  };
  EXPECT_TRUE(file_on(1) == file_on(tbb::task_arena::automatic));
}

TEST(PngStrips, GiveTheSameFileWhereverTheirMemoryLies) {
  const Texture picture = painted(4, 3, [](int /*x*/, int /*y*/) { return 0xff000002U; });
  const std::string first = encode_png(picture);
  // Each takes the place that the compressor's state would have had.
  std::vector<std::string> ballast(400);
  for (std::string& block : ballast) {
    block.reserve(80'000);
    ASSERT_TRUE(encode_png(picture) == first);
  }
}

}  // namespace
}  // namespace ingot
