// Goldens of float and depth targets, as OpenEXR files.
#include <ImfChannelList.h>
#include <ImfRgbaFile.h>
#include <ImfTiledRgbaFile.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <filesystem>
#include <limits>

#include "passes/pack/file.hpp"
#include "reference/backends.hpp"
#include "reference/golden/compare.hpp"
#include "reference/golden/exr.hpp"
#include "reference/golden/png_writer.hpp"
#include "reference/golden/render_files.hpp"
#include "reference/golden/suite.hpp"
#include "tests/support/input_error.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ingot {
namespace {

using testing::HasSubstr;

Texture awkward_values(Format format) {
  using Limits = std::numeric_limits<float>;
  constexpr std::array values{0.1F,
                              -0.0F,
                              1.0F / 3,
                              65504.0F,
                              Limits::denorm_min(),
                              0x1p-24F,
                              Limits::infinity(),
                              Limits::quiet_NaN(),
                              -7.25F,
                              0.99999994F,
                              0.5F};
  Texture image(format, 5, 19);
  for (int i = 0; i < 5 * 19; ++i) {
    image.set_texel(i % 5, i / 5,
                    make_vec<4>([&](int c) { return values[(i + 3 * c) % values.size()]; }));
  }
  return image;
}

TEST(FloatGoldens, KeepEveryBitOfEveryFormat) {
  TemporaryFolder folder;
  for (const Format format :
       {Format::Rgba8, Format::R16f, Format::Rgba16f, Format::R32f, Format::Rgba32f, Format::R32i,
        Format::Depth16, Format::Depth24, Format::Depth32f}) {
    for (const char* name : {"golden.exr", "golden.png"}) {
      SCOPED_TRACE(fmt::format("{} of format {}", name, static_cast<int>(format)));
      Texture image = awkward_values(format);
      check_golden(image, folder / name, GoldenMode::Update);
      EXPECT_EQ(check_golden(image, folder / name, GoldenMode::Check).status, GoldenStatus::Equal);
      image.writable_words().row(0)[0] ^= 1U;
      EXPECT_THAT(check_golden(image, folder / name, GoldenMode::Check).message,
                  HasSubstr(": 1 of "));
    }
  }
}

TEST(FloatGoldens, ReportADifferenceInFloats) {
  TemporaryFolder folder;
  Texture depth(Format::Depth32f, 4, 3);
  depth.clear({0.5F});
  check_golden(depth, folder / "depth.exr", GoldenMode::Update);
  depth.set_texel(1, 0, {0.75F});
  EXPECT_THAT(check_golden(depth, folder / "depth.exr", GoldenMode::Check).message,
              HasSubstr("1 of 12 pixels differ, by up to 0.25; the first is (1, 2) from the top "
                        "left, texel (1, 0): expected 0.5, found 0.75"));
}

TEST(FloatGoldens, AreUprightToOtherProgramsAndSurviveTheirSaving) {
  TemporaryFolder folder;
  Texture image(Format::Rgba16f, 2, 2);
  image.clear({0, 0, 0, 1});
  image.set_texel(0, 1, {300, 2, -0.5F, 1});
  check_golden(image, folder / "ours.exr", GoldenMode::Update);

  std::array<Imf::Rgba, 4> pixels;
  Imf::RgbaInputFile input((folder / "ours.exr").c_str());
  input.setFrameBuffer(pixels.data(), 1, 2);
  input.readPixels(0, 1);
  EXPECT_EQ(input.header().channels()["R"].type, Imf::HALF);
  EXPECT_EQ(pixels[0].r, 300) << "the top left";
  EXPECT_EQ(pixels[0].b, -0.5F);

  {
    // Tiled, in another compression and without alpha.
    Imf::Header header(2, 2);
    header.compression() = Imf::PIZ_COMPRESSION;
    Imf::TiledRgbaOutputFile output((folder / "theirs.exr").c_str(), header, Imf::WRITE_RGB, 16, 16,
                                    Imf::ONE_LEVEL);
    output.setFrameBuffer(pixels.data(), 1, 2);
    output.writeTile(0, 0);
  }
  const GoldenResult result = check_golden(image, folder / "theirs.exr", GoldenMode::Check);
  EXPECT_TRUE(result.passed()) << result.message;
}

TEST(FloatGoldens, RefuseDamagedFiles) {
  const std::string whole = encode_exr(awkward_values(Format::Rgba16f));
  const auto error_for = [](const std::string& bytes) {
    return error_from([&] { return decode_exr(bytes, "g.exr"); });
  };
  for (std::size_t size = 0; size < whole.size(); size += 7) {
    EXPECT_THAT(error_for(whole.substr(0, size)), testing::StartsWith("g.exr: error:")) << size;
  }
  EXPECT_THAT(error_for(encode_png(Texture(Format::Rgba8, 1, 1))),
              HasSubstr("is not an OpenEXR image, but a PNG image"));

  std::string huge = whole;
  constexpr std::size_t to_high_byte_of_max_x = sizeof "dataWindow" + sizeof "box2i" + 4 + 8 + 3;
  huge[huge.find("dataWindow") + to_high_byte_of_max_x] = 1;
  EXPECT_THAT(error_for(huge), HasSubstr("16777221"));
}

TEST(FloatGoldens, RefuseHugeDeclaredSizesFromTheHeader) {
  using namespace std::string_literals;
  const std::string whole = encode_exr(Texture(Format::R32f, 4, 3));
  std::string long_text = whole;
  long_text[whole.find("string\0"s) + sizeof "string" + 3] = 0x7f;
  // Tiles of 65,536 a side.
  const std::string tiled = whole.substr(0, 4) + "\2\2\0\0tiles\0tiledesc\0\11\0\0\0"s +
                            "\0\0\1\0\0\0\1\0\0"s + whole.substr(8);
  for (const std::string& bytes : {long_text, tiled}) {
    EXPECT_THAT(error_from([&] { return decode_exr(bytes, "g.exr"); }),
                HasSubstr("the OpenEXR image's header is damaged"));
  }
}

TEST(FloatGoldens, ComeFromScenariosAndRender) {
  TemporaryFolder folder;
  const std::array scenario{folder.write("v.json", R"({
    "size": [24, 16], "frames": 1,
    "voxel": {"size": 64, "settings": {"shadow_map_side": 32}},
    "goldens": [{"target": "main"}, {"target": "shadow_far"}, {"target": "oit_accum"}]})")};
  const auto verdict = [&](GoldenMode mode) {
    const SuiteOptions options{.make_backend = [] { return make_backend(); }, .mode = mode};
    return run_suite(scenario, options).front().verdict();
  };
  EXPECT_EQ(verdict(GoldenMode::Check), Verdict::Failed);
  EXPECT_EQ(verdict(GoldenMode::Update), Verdict::Passed);
  EXPECT_EQ(verdict(GoldenMode::Check), Verdict::Passed);
  for (const char* name : {"v.main.0.png", "v.shadow_far.0.exr", "v.oit_accum.0.exr"}) {
    EXPECT_TRUE(std::filesystem::exists(folder / name)) << name;
  }

  const Player player(load_scenario(scenario[0], {}, ignore_warning), ignore_warning);
  render_last_frame(player, *make_backend(), "shadow_far", folder / "out.exr");
  EXPECT_EQ(read_file(folder / "out.exr"), read_file(folder / "v.shadow_far.0.exr"));
}

}  // namespace
}  // namespace ingot
