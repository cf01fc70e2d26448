// Reading files: bytes, text, JSON and PNG.
#include <sys/stat.h>

#include <cfenv>
#include <random>

#include "passes/pack/json.hpp"
#include "passes/pack/png.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"
#include "tests/pack/fixtures.hpp"
#include "tests/support/corpus.hpp"

namespace ingot {
namespace {

using namespace std::string_literals;
using Files = PackFixture;
using JsonText = PackFixture;

TEST_F(Files, WhatCannotBeReadIsNamedWithoutWaiting) {
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  const ScopedLimit limit(Limit::FileBytes, 4);
  const auto read = [](const std::filesystem::path& path) {
    return error_from([&] { return read_file(path); });
  };
  EXPECT_THAT(read(folder / "pipe"), Says("pipe: error", "not a regular file"));
  EXPECT_THAT(read(folder / "absent"), Says("absent: error: no such file"));
  EXPECT_THAT(read(folder.path()), Says("is a folder"));
  EXPECT_THAT(read(folder.write("long", "12345")), Says("5 bytes, past the limit of 4 bytes"));
  EXPECT_EQ(read_file(folder.write("fits", "12\0\r"s)), "12\0\r"s);
  EXPECT_EQ(read_file(folder.write("empty", "")), "");
}

TEST(Text, SuggestionsCatchSlipsAndNothingElse) {
  const std::vector<std::string> names{"history", "main", "swap"};
  EXPECT_EQ(closest_match("histroy", names), "history");
  EXPECT_EQ(closest_match("MAIN", names), "main");
  EXPECT_EQ(closest_match("mian", names), "main");
  EXPECT_EQ(closest_match("hitsoy", names), "history");
  EXPECT_EQ(closest_match("swp", names), "swap");
  EXPECT_EQ(closest_match("sap_", names), std::nullopt);
  EXPECT_EQ(closest_match("depth", names), std::nullopt);
  EXPECT_EQ(suggest("depth", names), "the choices are 'history', 'main' and 'swap'");
}

TEST(Text, PrintableKeepsUtf8AndEscapesTheRest) {
  EXPECT_EQ(printable("§ 注 😀"), "§ 注 😀");
  EXPECT_EQ(printable("a\xa7\x1b\xc0\x80\xed\xa0\x80"), R"(a\xA7\x1B\xC0\x80\xED\xA0\x80)");
}

std::string json_error(std::string_view text, JsonRules rules = JsonRules::Ingot) {
  return error_from([&] { return parse_json(text, "f.json", rules); });
}

TEST_F(JsonText, ValuesKnowTheirPlaceHoweverTheFileWasSaved) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    for (const std::string start : {"", "\xef\xbb\xbf", "\xef\xbb\xbf\xef\xbb\xbf"}) {
      const std::string text =
          fmt::format(R"({0}{{{1}  "注": [1,{1}  /* é */ {{"b\"": -2.5e1}}]{1}}})", start, end);
      const Json value = parse_json(text, "f.json").at("注").items(2)[1].at("b\"");
      EXPECT_EQ(value.as_int(), -25);
      EXPECT_STREQ(value.error("no").what(), "f.json:3:19: error: 注[1].b\": no");
    }
  }
}

TEST_F(JsonText, LibertiesWarnInTheGamesFiles) {
  const Json root = parse_json("{ // why\n\"a\": \"//\",\n\"a\": [2, /* */],\"b\": \"x\ny\xa7\",}",
                               "f.json", JsonRules::Game, warn);
  EXPECT_EQ(root.at("a").items(1)[0].as_int(), 2);
  EXPECT_EQ(root.members().size(), 2);
  EXPECT_THAT(warning_codes(),
              ElementsAre("json-duplicate-key", "json-comment", "json-trailing-comma",
                          "json-raw-space", "json-encoding"));
  EXPECT_THAT(to_string(warnings[0]), Says("f.json:3:1: warning:", "already on line 2"));
}

TEST_F(JsonText, AnEscapedApostropheIsAnApostrophe) {
  const Json root = parse_json(R"(["it\'s \\'", 1])", "f.json", JsonRules::Game, warn);
  EXPECT_EQ(root.items(2)[0].as_string(), R"(it's \')");
  EXPECT_EQ(root.items(2)[1].location().column, 15);
  EXPECT_THAT(warning_codes(), ElementsAre("json-escape"));
}

// Latin-1, GBK, and Shift-JIS that ends in the byte of a backslash.
TEST_F(JsonText, CommentsMayBeInAnyEncoding) {
  for (const char* bytes : {"caf\xe9", "\xd7\xa2\xca\xcd", "\x95\x5c"}) {
    EXPECT_EQ(parse_json(fmt::format("/*{0}*/ // {0}\n7", bytes), "f.json").as_int(), 7);
  }
  EXPECT_THAT(json_error("[\"\x95\x5c\",\n\"a\"]", JsonRules::Game),
              Says("f.json:1:2", "save the file as UTF-8"));
}

TEST_F(JsonText, ANumberIsTooLargeInAnyRoundingMode) {
  std::fesetround(FE_TOWARDZERO);
  const std::string verdict = json_error("1e999");
  std::fesetround(FE_TONEAREST);
  EXPECT_THAT(verdict, Says("too large"));
}

TEST_F(JsonText, OwnFilesRefuseWhatIsAmbiguous) {
  EXPECT_EQ(json_error("// why\n[1, 2,]"), "no error");
  EXPECT_THAT(json_error(R"({"a": 1, "a": 2})"), Says("f.json:1:10: error", "'a' is already"));
  EXPECT_THAT(json_error("[\"caf\xe9\"]"), Says("f.json:1:2", "not UTF-8"));
}

TEST_F(JsonText, OnlyMetadataMayHaveTextAfterItsValue) {
  EXPECT_EQ(json_error("{}} /*", JsonRules::GameMetadata), "no error");
  EXPECT_THAT(json_error("{}}", JsonRules::Game), Says("f.json:1:3", "remove the text after"));
}

TEST_F(JsonText, SyntaxErrorsPointAtTheCause) {
  EXPECT_THAT(json_error("{\"a\": 1\n \"b\": 2}"), Says("f.json:2:2: error", "comma"));
  EXPECT_THAT(json_error("{\"a\": \"x,\n \"b\": 2}"), Says("f.json:1:7", "not closed"));
  EXPECT_THAT(json_error("{“a”: 1}"), Says("f.json:1:2", "U+201C (a curly quote)"));
  EXPECT_THAT(json_error("{\u00a0}"), Says("f.json:1:2", "U+00A0 (a no-break space)"));
  EXPECT_THAT(json_error("{'a': 1}"), Says("f.json:1:2", "double quotes"));
  EXPECT_THAT(json_error(R"(["C:\packs"])"), Says("f.json:1:2", R"(as \\)"));
  EXPECT_THAT(json_error("{\"a\": [1,\n"), Says("f.json:2:1", "ends too soon"));
  EXPECT_THAT(json_error("[1 /* x"), Says("f.json:1:4", "end this comment"));
  EXPECT_THAT(json_error("[,]"), Says("f.json:1:2"));
  EXPECT_THAT(json_error(R"({"a": [0, 1e999]})"), Says("f.json:1:11: error: a[1]:", "too large"));
}

TEST_F(JsonText, OtherKindsOfFileAreNamed) {
  EXPECT_THAT(json_error(" \n"), Says("is empty"));
  EXPECT_THAT(json_error("\xff\xfe{\0}\0"s), Says("UTF-16", "save it as UTF-8"));
  EXPECT_THAT(json_error("\0{\0}"s), Says("UTF-16"));
  EXPECT_THAT(json_error("{}\n\0"s), Says("f.json:2", "zero byte"));
  EXPECT_THAT(json_error("version https://git-lfs.github.com/spec/v1"), Says("Git LFS"));
}

TEST_F(JsonText, LimitsHoldAtTheirEdge) {
  EXPECT_EQ(json_error(std::string(128, '[') + std::string(128, ']')), "no error");
  EXPECT_THAT(json_error(std::string(100'000, '[')), Says("f.json:1:129", "limit of 128"));
  EXPECT_THAT(json_error(std::string(16 * mebibyte + 1, ' ')), Says("16 MiB"));
}

TEST_F(JsonText, AccessorsSayWhatWasExpected) {
  const Json root = parse_json(R"({"o": {"sise": "4", "n": 1.5, "v": [1], "big": 1e39}})", "f");
  const Json o = root.at("o");
  EXPECT_THAT(error_from([&] { return o.at("sise").as_int(); }),
              Says("f:1:16: error: o.sise: expected a number", "without quotes"));
  EXPECT_THAT(error_from([&] { return o.at("n").as_int(0, 9); }), Says("from 0 to 9, found 1.5"));
  EXPECT_THAT(error_from([&] { return o.at("v").items(2); }), Says("2 items, found 1"));
  EXPECT_THAT(error_from([&] { return o.at("big").as_float(); }), Says("too large for a float"));
  EXPECT_THAT(error_from([&] { return o.at("size"); }), Says("'sise' meant to be 'size'"));
  EXPECT_THAT(error_from([&] { o.reject_unknown_keys({"size", "n", "v", "big"}); }),
              Says("f:1:8: error: unknown key 'sise' in o", "did you mean 'size'?"));
}

// Just above halfway between two floats; by way of a double it would round to even, and down.
TEST_F(JsonText, FloatsAreRoundedOnce) {
  EXPECT_EQ(parse_json("1.00000005960464477539062500001", "f").as_float(), 0x1.000002p0F);
  EXPECT_EQ(parse_json("1e-60", "f").as_float(), 0);
}

TEST_F(JsonText, AnyDamageIsParsedOrRefused) {
  const std::string text = R"({"a": [1, -2.5e3, true, null], /* c */ "é\"": {"x": "\u00e9"},})";
  const std::string_view alphabet = "{}[]\",:/*\\\n e-1t\xc3";
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string damaged = text;
    for (int i = 0; i < 2; ++i) {
      damaged[random() % text.size()] = alphabet[random() % alphabet.size()];
    }
    const std::string verdict = json_error(damaged, static_cast<JsonRules>(round % 3));
    if (verdict == "no error") continue;
    ++refused;
    ASSERT_THAT(verdict, testing::StartsWith("f.json:")) << damaged;
  }
  EXPECT_GT(refused, 2500);
}

std::vector<std::uint32_t> pixels(const PngRecipe& recipe, FirstRow first_row = FirstRow::Top) {
  return decode_png(make_png(recipe), "f.png", first_row).texture.to_words();
}

std::string png_error(std::string_view bytes) {
  return error_from([&] { return decode_png(bytes, "f.png", FirstRow::Top); });
}

TEST(PngFile, EitherEndCanBeRowZeroAndHiddenColourStays) {
  const PngRecipe rgba{.height = 2, .rows = {0, 1, 2, 3, 0, 0, 5, 6, 7, 8}};
  EXPECT_THAT(pixels(rgba, FirstRow::Top), ElementsAre(0x00030201, 0x08070605));
  EXPECT_THAT(pixels(rgba, FirstRow::Bottom), ElementsAre(0x08070605, 0x00030201));
  const PngRecipe grey{.height = 2, .color_type = 0, .rows = {0, 1, 0, 2}};
  EXPECT_THAT(pixels(grey, FirstRow::Bottom), ElementsAre(0xff020202, 0xff010101));
}

TEST(PngFile, EveryFormBecomesRgba8) {
  const std::string palette = png_chunk("PLTE", "\1\2\3\4\5\6") + png_chunk("tRNS", "\x80");
  EXPECT_THAT(
      pixels({.width = 3, .bit_depth = 2, .color_type = 3, .rows = {0, 0x1c}, .chunks = palette}),
      ElementsAre(0x80030201, 0xff060504, 0xff000000));
  EXPECT_THAT(pixels({.width = 2, .bit_depth = 4, .color_type = 0, .rows = {0, 0x1f}}),
              ElementsAre(0xff111111, 0xffffffff));
  EXPECT_THAT(pixels({.bit_depth = 16, .color_type = 4, .rows = {0, 0x12, 0xff, 0x34, 0xff}}),
              ElementsAre(0x34121212));
  EXPECT_THAT(
      pixels({.color_type = 2, .rows = {0, 1, 2, 3}, .chunks = png_chunk("tRNS", "\0\1\0\2\0\3"s)}),
      ElementsAre(0x00030201));
  EXPECT_THAT(pixels({.width = 2,
                      .height = 2,
                      .color_type = 0,
                      .interlace = 1,
                      .rows = {0, 1, 0, 2, 0, 3, 4},
                      .chunks = png_chunk("gAMA", big_endian(100000))}),
              ElementsAre(0xff010101, 0xff020202, 0xff030303, 0xff040404));
}

// A transparent colour that no pixel has sends the same rows down the plain path.
TEST(PngFile, FastPathMatchesLibpngOnEveryFilter) {
  std::mt19937 random(2);
  for (const std::uint32_t width : {1U, 2U, 67U}) {
    PngRecipe rgb{.width = width, .height = 60, .color_type = 2};
    for (std::uint32_t y = 0; y < rgb.height; ++y) {
      rgb.rows.push_back(random() % 5);
      for (std::uint32_t i = 0; i < 3 * width; ++i) {
        rgb.rows.push_back(random() % (y < 30 ? 3 : 256));
      }
    }
    const std::vector<std::uint32_t> fast = pixels(rgb);
    rgb.chunks = png_chunk("tRNS", "\0\x11\0\xee\0\x77"s);
    EXPECT_EQ(fast, pixels(rgb)) << "width " << width;
  }
}

TEST(PngFile, AlphaIsFilteredLikeTheOtherChannels) {
  EXPECT_THAT(pixels({.width = 2, .height = 3, .rows = {1, 0, 0, 0, 200, 0, 0, 0, 100,  //
                                                        3, 0, 0, 0, 1,   0, 0, 0, 2,    //
                                                        4, 0, 0, 0, 5,   0, 0, 0, 1}}),
              ElementsAre(200U << 24, 44U << 24, 101U << 24, 74U << 24, 106U << 24, 75U << 24));
}

TEST(PngFile, GammaAndProfilesChangeNoPixelEvenIfTheyAreMalformed) {
  const std::string chunks = png_chunk("gAMA", big_endian(20000)) + png_chunk("sRGB", "\7") +
                             png_chunk("iCCP", "junk") + png_chunk("sBIT", "\1");
  EXPECT_THAT(pixels({.color_type = 0, .rows = {0, 0x81}, .chunks = chunks}),
              ElementsAre(0xff818181));
  EXPECT_THAT(pixels({.rows = {0, 1, 2, 3, 4}, .chunks = chunks}), ElementsAre(0x04030201));
}

TEST(PngFile, TransparencyIsNeverDroppedSilently) {
  const std::string too_long = png_chunk("PLTE", "\1\2\3") + png_chunk("tRNS", "\1\2");
  EXPECT_THAT(png_error(make_png({.color_type = 3, .rows = {0, 0}, .chunks = too_long})),
              Says("tRNS"));
  EXPECT_THAT(pixels({.rows = {0, 1, 2, 3, 4}, .chunks = png_chunk("tRNS", "\0\1\0\2\0\3"s)}),
              ElementsAre(0x04030201));
}

TEST(PngFile, AStripMayBeAsTallAsTheLimit) {
  for (const char color_type : {'\0', '\2'}) {
    const std::size_t row_bytes = color_type == 0 ? 2 : 4;
    // Each row adds 2 to the one above: filter 2 is "Up".
    PngRecipe strip{.height = 16384, .color_type = color_type};
    strip.rows.assign(row_bytes * strip.height, 2);
    EXPECT_EQ(pixels(strip).at(16382), 0xfffefefe);
    ++strip.height;
    EXPECT_THAT(png_error(make_png(strip)), Says("1x16385"));
  }
}

/// From the samples that another decoder gave, which the suite lists.
std::vector<std::uint32_t> listed_pixels(const std::filesystem::path& list, int bit_depth) {
  const std::vector<Json> samples = read_json(list).items();
  std::vector<std::uint32_t> words(samples.size() / 4);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const auto sample = static_cast<std::uint32_t>(samples[i].as_int());
    words.at(i / 4) |= (bit_depth == 16 ? sample >> 8U : sample) << (8 * (i % 4));
  }
  return words;
}

// The folder is a clone of github.com/lunapaint/pngsuite. Names of corrupt files begin with x.
TEST(PngFile, AllOfPngSuiteIsReadOrRefused) {
  INGOT_SKIP_WITHOUT_CORPUS(corpus_path("pngsuite"));
  const std::filesystem::path suite = corpus_path("pngsuite");
  int valid = 0;
  int corrupt = 0;
  for (const auto& entry : std::filesystem::directory_iterator(suite / "png")) {
    const std::string name = entry.path().stem().string();
    if (name.starts_with('x')) {
      EXPECT_THAT(png_error(read_file(entry.path())), Says("f.png: error")) << name;
      ++corrupt;
      continue;
    }
    const Png png = read_png(entry.path(), FirstRow::Top);
    EXPECT_TRUE(png.texture.to_words() ==
                listed_pixels(suite / "json" / (name + ".json"), png.bit_depth))
        << name;
    ++valid;
  }
  EXPECT_EQ(valid, 161);
  EXPECT_EQ(corrupt, 14);
}

TEST(PngFile, TextAndBitDepthAreReported) {
  const Png png = decode_png(make_png({.bit_depth = 16,
                                       .color_type = 0,
                                       .rows = {0, 1, 2},
                                       .chunks = png_chunk("tEXt", "numerics\0one"s)}),
                             "f.png", FirstRow::Top);
  EXPECT_EQ(png.text.at("numerics"), "one");
  EXPECT_EQ(png.bit_depth, 16);
}

TEST(PngFile, DamageIsNamed) {
  const std::string good = make_png({.rows = {0, 1, 2, 3, 4}});
  for (std::size_t size = 1; size < good.size(); ++size) {
    EXPECT_THAT(png_error(good.substr(0, size)), Says("f.png: error", "truncated")) << size;
  }
  std::string flipped = good;
  flipped[good.size() - 20] ^= 1;
  EXPECT_THAT(png_error(flipped), Says("IDAT chunk has a bad CRC"));
  EXPECT_THAT(png_error(""), Says("is empty"));
  EXPECT_THAT(png_error("\xff\xd8\xff\xe0"), Says("is a JPEG image, not a PNG"));
  EXPECT_THAT(png_error("version https://git-lfs.github.com/spec/v1\n"), Says("git lfs pull"));
  EXPECT_THAT(png_error(make_png({.rows = {0, 1}})), Says("pixels are truncated"));
  EXPECT_THAT(png_error(make_png({.rows = {9, 1, 2, 3, 4}})), Says("unknown filter"));
  EXPECT_THAT(png_error(make_png({.bit_depth = 3})), Says("bit depth"));
  EXPECT_THAT(png_error(make_png({.color_type = 3, .rows = {0, 0}})), Says("PLTE"));
}

TEST(PngFile, LimitsComeBeforeMemory) {
  EXPECT_THAT(png_error(make_png({.width = 0xffffffff, .height = 0xffffffff})), Says("cannot be"));
  EXPECT_THAT(png_error(make_png({.width = 16384, .height = 16384})), Says("16384x16384"));
  EXPECT_THAT(png_error(make_png({.color_type = 0, .rows = std::vector<std::uint8_t>(mebibyte)})),
              Says("more pixels than its header"));
  EXPECT_THAT(
      png_error(make_png({.chunks = png_chunk("zTXt", std::string(8 * mebibyte + 1, 'x'))})),
      Says("its metadata", "limit of 8 MiB"));
}

}  // namespace
}  // namespace ingot
