#include "reference/golden/golden.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <libdeflate.h>
#include <unistd.h>

#include <cstdlib>
#include <random>

#include "passes/pack/file.hpp"
#include "passes/pack/png.hpp"
#include "raster/support/staged_files.hpp"
#include "reference/golden/compare.hpp"
#include "reference/golden/png_writer.hpp"
#include "reference/golden/suite.hpp"
#include "tests/scenario/fixtures.hpp"
#include "tests/support/input_error.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(PngWriter, KeepsEveryByteAndPutsRowZeroAtTheBottom) {
  std::mt19937 random(1);
  for (const int width : {1, 3, 64, 67}) {
    std::vector<std::uint32_t> words(width * 5);
    for (std::uint32_t& word : words) word = random();
    const Texture image = Texture::from_words(Format::Rgba8, width, 5, words);
    const std::string bytes = encode_png(image);
    EXPECT_EQ(bytes.substr(24, 2), "\x08\x06") << "8-bit RGBA";
    EXPECT_EQ(decode_png(bytes, "", FirstRow::Bottom).texture.to_words(), words);
    const Png upright = decode_png(bytes, "", FirstRow::Top);
    EXPECT_EQ(word_at(upright.texture, 0, 4), words[0]);
    EXPECT_EQ(upright.text.at("Ingot numerics"), "1");
  }
}

TEST(PngWriter, StoresFloatsByTheirBitsEvenFromALazyClear) {
  Texture floats(Format::Rgba32f, 2, 3);
  floats.clear({1, -2.5F, 0, 0});
  const Texture picture = decode_png(encode_png(floats), "", FirstRow::Top).texture;
  ASSERT_EQ(picture.width(), 8);
  EXPECT_EQ(word_at(picture, 4, 2), rgba(0x3f, 0x80, 0, 0));
  EXPECT_EQ(word_at(picture, 5, 2), rgba(0xc0, 0x20, 0, 0));

  Texture red(Format::Rgba8, 70, 3);
  red.clear({1, 0, 0, 1});
  EXPECT_THAT(decode_png(encode_png(red), "", FirstRow::Top).texture.to_words(),
              testing::Each(rgba(255, 0, 0, 255)));
}

TEST(Comparing, CountsPixelsAndNamesTheFirstFromTheTop) {
  const Texture black(Format::Rgba8, 4, 3);
  Texture spotted = black;
  spotted.writable_words().row(0)[0] = rgba(0, 0, 0, 9);
  spotted.writable_words().row(2)[3] = rgba(1, 0, 0, 0);
  EXPECT_TRUE(compare_pictures(spotted, spotted).equal());
  EXPECT_EQ(compare_pictures(black, spotted).summary,
            "2 of 12 pixels differ, by up to 9; the first is (3, 0) from the top left, "
            "texel (3, 2): expected [0, 0, 0, 0], found [1, 0, 0, 0]");
  EXPECT_FALSE(compare_pictures(black, Texture(Format::Rgba8, 3, 4)).equal());
}

class Files : public testing::Test {
 public:
  TemporaryFolder folder;
};

TEST_F(Files, NoneChangesUntilTheCommit) {
  const fs::path old = folder.write("old", "before");
  fs::permissions(old, fs::perms::owner_read | fs::perms::owner_write);
  for (const bool commits : {false, true}) {
    {
      StagedFiles files(Durability::Synced);
      files.add(old, "after");
      files.add(folder / "new", "new");
      EXPECT_EQ(read_file(old), "before");
      EXPECT_FALSE(fs::exists(folder / "new"));
      if (commits) files.commit();
    }
    EXPECT_EQ(read_file(old), commits ? "after" : "before");
    EXPECT_EQ(names_in(folder.path()).size(), commits ? 2U : 1U);
  }
  EXPECT_EQ(fs::status(old).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Files, TwoWritersAtOnceEachLeaveAWholeFile) {
  StagedFiles first(Durability::Cached);
  StagedFiles second(Durability::Cached);
  first.add(folder / "file", "the first");
  second.add(folder / "file", "second");
  first.commit();
  EXPECT_EQ(read_file(folder / "file"), "the first");
  second.commit();
  EXPECT_EQ(read_file(folder / "file"), "second");
}

TEST_F(Files, WhatAKilledWriterLeftIsRemovedByTheNext) {
  const auto die_while_staging = [&] {
    StagedFiles files(Durability::Cached);
    files.add(folder / "a.png", "half");
    _exit(0);
  };
  EXPECT_EXIT(die_while_staging(), testing::ExitedWithCode(0), "");
  ASSERT_EQ(names_in(folder.path()).size(), 1U);
  write_png(folder / "a.png", pattern(1, 1));
  EXPECT_THAT(names_in(folder.path()), ElementsAre("a.png"));
}

TEST_F(Files, ALinkIsWrittenThrough) {
  fs::create_symlink(folder.write("real.png", ""), folder / "link.png");
  write_png(folder / "link.png", pattern(1, 1));
  EXPECT_TRUE(fs::is_symlink(folder / "link.png"));
  EXPECT_EQ(read_file(folder / "real.png"), encode_png(pattern(1, 1)));
}

TEST_F(Files, GoldenIsCreatedOnlyByAnUpdate) {
  const fs::path file = folder / "g.png";
  EXPECT_EQ(check_golden(pattern(3, 3), file, GoldenMode::Check).status, GoldenStatus::Missing);
  EXPECT_THAT(names_in(folder.path()), IsEmpty());

  setenv("INGOT_UPDATE_GOLDENS", "1", 1);
  EXPECT_EQ(check_golden(pattern(3, 3), file).status, GoldenStatus::Created);
  unsetenv("INGOT_UPDATE_GOLDENS");
  EXPECT_TRUE(check_golden(pattern(3, 3), file).passed());
  EXPECT_FALSE(check_golden(pattern(3, 4), file).passed());
  EXPECT_EQ(check_golden(pattern(3, 4), file, GoldenMode::Update).status, GoldenStatus::Replaced);
  EXPECT_TRUE(check_golden(pattern(3, 4), file).passed());
}

/// The same pixels, marked with numerics version 0.
std::string from_older_ingot(const Texture& image) {
  std::string bytes = encode_png(image);
  const std::size_t start = bytes.find("tEXt");
  const std::size_t size = 4 + numerics_keyword.size() + 2;
  bytes[start + size - 1] = '0';
  const std::uint32_t crc = libdeflate_crc32(0, &bytes[start], size);
  for (int i = 0; i < 4; ++i) bytes[start + size + i] = static_cast<char>(crc >> (24 - 8 * i));
  return bytes;
}

TEST_F(Files, GoldenWithEqualPixelsIsNotRewritten) {
  const std::string bytes = from_older_ingot(pattern(3, 3));
  const fs::path file = folder.write("g.png", bytes);
  EXPECT_EQ(check_golden(pattern(3, 3), file, GoldenMode::Update).status, GoldenStatus::Equal);
  EXPECT_EQ(read_file(file), bytes);
  EXPECT_THAT(check_golden(Texture(Format::Rgba8, 3, 3), file, GoldenMode::Check).message,
              AllOf(HasSubstr("9 of 9 pixels"), HasSubstr("golden has numerics version 0")));
}

TEST_F(Files, DamagedGoldenIsAnErrorUntilAnUpdateMendsIt) {
  const fs::path file = folder.write("g.png", encode_png(pattern(3, 3)).substr(0, 70));
  EXPECT_THAT(error_from([&] { return check_golden(pattern(3, 3), file, GoldenMode::Check); }),
              HasSubstr("g.png: error"));
  EXPECT_EQ(check_golden(pattern(3, 3), file, GoldenMode::Update).status, GoldenStatus::Replaced);
}

TEST_F(Files, ScenariosAreFoundOnceAndNeverInPacks) {
  for (const char* name : {"b.json", "a/c.JSON", "._b.json", ".git/x.json", "s.schema.json",
                           "build/CMakeCache.txt", "build/x.json", "pack/tests/own.json"}) {
    folder.write(name, "{}");
  }
  write_counter_pack(folder, "pack");
  fs::create_directory_symlink(folder.path(), folder / "a/loop");

  EXPECT_THAT(find_scenarios(std::vector{folder.path(), folder / "a/../b.json"}),
              ElementsAre(folder / "a/c.JSON", folder / "b.json"));
  EXPECT_THAT(find_scenarios(std::vector{folder / "pack"}),
              ElementsAre(folder / "pack/tests/own.json"));
}

TEST(GoldenNames, StayBesideTheScenario) {
  const Scenario scenario{.source = "tests/hud.json", .frames = 60};
  EXPECT_EQ(golden_path(scenario, {}), "tests/hud.main.59.png");
  EXPECT_EQ(golden_path(scenario, {3, "minecraft:main:depth"}), "tests/hud.main-depth.3.png");
  EXPECT_EQ(golden_path(scenario, {3, "a:../../b"}), "tests/hud.a-------b.3.png");
}

}  // namespace
}  // namespace ingot
