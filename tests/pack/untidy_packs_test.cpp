// Folders and zips as people and their tools make them, and packs that ask for too much work.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>

#include "passes/pack/effects.hpp"
#include "passes/pack/png.hpp"
#include "passes/pack/post_chain.hpp"
#include "raster/support/limits.hpp"
#include "tests/pack/packs_fixture.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;

/// A JSON list's items, from a pattern in which {0} is the index.
std::string numbered_items(int count, std::string_view item) {
  std::vector<std::string> items(count);
  for (int i = 0; i < count; ++i) items[i] = fmt::format(fmt::runtime(item), i);
  return fmt::to_string(fmt::join(items, ","));
}

std::string mcmeta_with(std::string_view section, std::string_view list, std::string_view items) {
  return fmt::format(R"({{"pack": {{"pack_format": 63}}, "{}": {{"{}": [{}]}}}})", section, list,
                     items);
}

TEST_F(Packs, LinksWorkOnlyInsideThePack) {
  const fs::path path = pack({{"assets/t/real", "inside"}});
  fs::create_symlink("real", path / "assets/t/near");
  fs::create_symlink(folder.write("pack-sibling/t/x", "outside"), path / "assets/t/far");
  fs::create_directory_symlink(folder / "pack-sibling/t", path / "assets/t/folder");
  fs::create_symlink(folder.write("pack/.git/config", "secret"), path / "assets/t/git");
  fs::create_symlink("self", path / "assets/t/self");
  fs::create_directory_symlink(path, folder / "link");
  fs::create_directories(path / "assets/t/loop");
  fs::create_directory_symlink(".", path / "assets/t/loop/again");
  ASSERT_EQ(mkfifo((path / "assets/t/pipe").c_str(), 0600), 0);

  const PackStack packs = open(folder / "link");
  EXPECT_EQ(text_of(packs, "t:near"), "inside");
  EXPECT_THAT(read_error(packs, "t:far"), Says("link to something outside"));
  EXPECT_THAT(read_error(packs, "t:folder/x"), Says("link to something outside"));
  EXPECT_THAT(read_error(packs, "t:git"), Says("link to something outside"));
  EXPECT_THAT(read_error(packs, "t:self"), Says("cannot be opened"));
  EXPECT_THAT(read_error(packs, "t:pipe"), Says("not a regular file"));
  EXPECT_THAT(error_from([&] { return packs.list("loop/", ""); }), Says("folder that holds it"));
  EXPECT_THAT(open_error(path / "assets/t/pipe"), Says("not a regular file"));
}

TEST_F(Packs, AWrappedPackLoadsWithAWarning) {
  const PackStack packs = open_zip({{"repo/rp/pack.mcmeta", mcmeta.bytes},
                                    {"repo/rp/assets/t/post_effect/a.json", "{}"},
                                    {"repo/rp/assets/t/post_effect/._a.json", "litter"},
                                    {"repo/rp/assets/t/post_effect/a copy.json", "{}"},
                                    {"repo/dp/pack.mcmeta", mcmeta.bytes},
                                    {"repo/dp/data/t/f", ""},
                                    {"__MACOSX/repo/pack.mcmeta", ""}});
  EXPECT_THAT(pack_effects(packs), ElementsAre(ResourceId{"t", "a"}));
  EXPECT_THAT(warning_codes(), ElementsAre("pack-wrapped"));
  EXPECT_THAT(packs.read({"t", "post_effect/a.json"}, {}).name,
              testing::EndsWith("pack.zip/repo/rp/assets/t/post_effect/a.json"));
}

TEST_F(Packs, WhatIsNotOnePackIsRefused) {
  EXPECT_THAT(zip_error(make_zip({{"a/pack.mcmeta", ""}, {"b/pack.mcmeta", ""}})),
              Says("several packs: 'a/' and 'b/'"));
  EXPECT_THAT(zip_error(make_zip({{"a/b/c/pack.mcmeta", ""}})), Says("not a resource pack"));
  EXPECT_THAT(zip_error(make_zip({{"inner.zip", ""}})), Says("holds 'inner.zip'"));
  EXPECT_THAT(open_error(pack({{"data/t/f", ""}})), Says("is a data pack"));
  EXPECT_THAT(open_error(folder / "pack/pack.mcmeta"), Says("give the folder that holds it"));
  EXPECT_THAT(open_error(folder / "absent"), Says("no such pack"));
  EXPECT_THAT(zip_error(""), Says("is empty"));
  EXPECT_THAT(zip_error(make_zip({})), Says("is empty"));
  EXPECT_THAT(zip_error("Rar!\x1a\x07 and more"), Says("is a RAR archive, not a zip"));
  EXPECT_THAT(zip_error(make_zip({mcmeta}).substr(0, 70)), Says("is a truncated zip"));
  EXPECT_THAT(zip_error(make_zip({{"pack.mcmeta", "{}", 1}})), Says("is encrypted"));
}

TEST_F(Packs, HalfAPackLoadsWithAWarning) {
  folder.write("bare/assets/t/a", "x");
  EXPECT_EQ(text_of(open(folder / "bare"), "t:a"), "x");
  EXPECT_THAT(read_error(open(pack({{"Assets/t/a", "x"}})), "t:a"), Says("no pack has"));
  EXPECT_THAT(warning_codes(), ElementsAre("pack-mcmeta-missing", "pack-assets-missing"));
}

TEST_F(Packs, UntidyZipsLoadWithWarnings) {
  const std::string zip = make_zip({mcmeta,
                                    {"assets\\t\\a", "slash"},
                                    {"caf\x82.txt", ""},
                                    {"assets/t/b", "first"},
                                    {"assets/t/b", "last"},
                                    {"../assets/t/b", "outside"}});
  for (const std::string prefix : {"", "#!/bin/sh\n"}) {
    warnings.clear();
    const PackStack packs = open(folder.write("pack.zip", prefix + zip));
    EXPECT_EQ(text_of(packs, "t:a") + text_of(packs, "t:b"), "slashlast");
    EXPECT_THAT(warning_codes(), ElementsAre("zip-name", "zip-duplicate", "zip-unsafe-name"));
  }
}

TEST_F(Packs, ZipEntriesAreMeasuredByTheirRealBytes) {
  const std::string big(3 * mebibyte, 'x');
  const PackStack packs = open_zip({mcmeta,
                                    {"assets/t/honest", big},
                                    {.name = "assets/t/liar", .bytes = big, .false_size = 10},
                                    {.name = "assets/t/crc", .bytes = "x", .false_crc = 0}});
  EXPECT_EQ(text_of(packs, "t:honest").size(), big.size());
  const ScopedLimit limit(Limit::FileBytes, mebibyte);
  for (const char* name : {"honest", "liar"}) {
    EXPECT_THAT(error_from([&] { return packs.read({"t", name}, {}); }), Says("1 MiB"));
  }
  EXPECT_THAT(read_error(packs, "t:crc"), Says("damaged or nonconforming"));
}

TEST_F(Packs, LitterAndBackupsAreNoEffects) {
  std::map<std::string, std::string> files{{"assets/t/post_effect/a.json", "{}"}};
  for (const char* name :
       {"._a.json", ".DS_Store", "Thumbs.db", "a.json~", "a.json.bak", ".#a.json", "a - Copy.json",
        "a (1).json", ".git/a.json", ".history/a_2024.json"}) {
    files[fmt::format("assets/t/post_effect/{}", name)] = "{";
  }
  EXPECT_THAT(pack_effects(open(pack(files))), ElementsAre(ResourceId{"t", "a"}));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Packs, MessagesAreUtf8WhateverThePathIs) {
  EXPECT_THAT(open_error(pack({{"pack.mcmeta", "{"}}, "caf\xe9")),
              Says(R"(caf\xE9/pack.mcmeta:1)"));
  EXPECT_THAT(open_error(folder.write("\xe9.zip", "text")), Says(R"(\xE9.zip: error)"));
  EXPECT_THAT(open_error(folder / "\xe9"), Says(R"(\xE9: error: no such pack)"));
}

TEST_F(Packs, WhatTheGameWouldPassOverForItsNameIsPointedOut) {
  const auto warning = [&](const fs::path& path) {
    warnings.clear();
    open(path);
    return warnings.size() == 1 ? to_string(warnings[0]) : "not one warning";
  };
  EXPECT_THAT(warning(pack({{"assets/t/post_effect/Glow.json", "{}"}}, "a")),
              Says("a/assets/t/post_effect/Glow.json: warning", "lower case"));
  EXPECT_THAT(warning(pack({{"Assets/t/a", ""}}, "b")), Says("'Assets/' be named 'assets/'"));
  const std::string overlaid =
      mcmeta_with("overlays", "entries", R"({"directory": "new", "formats": 63})");
  EXPECT_THAT(warning(pack({{"pack.mcmeta", overlaid}, {"New/assets/t/a", ""}}, "c")),
              Says("pack.mcmeta:1:", "'New/' be named 'new/'"));
  folder.write("d/pack.mcmeta.txt", "");
  folder.write("d/assets/t/a", "");
  EXPECT_THAT(warning(folder / "d"), Says("'pack.mcmeta.txt' be named 'pack.mcmeta'"));
}

TEST_F(Packs, ZipsAreReadThroughTheirCentralDirectoryWhateverComesFirst) {
  for (const bool is_zip64 : {false, true}) {
    const std::string zip = make_zip({mcmeta, {"assets/t/a", "streamed", 8}}, is_zip64);
    for (const std::string& lead : {std::string(), std::string("PK\x03\x04"), make_zip({mcmeta}),
                                    std::string(2 * mebibyte, 'x')}) {
      EXPECT_EQ(text_of(open(folder.write("pack.zip", lead + zip)), "t:a"), "streamed")
          << is_zip64 << ' ' << lead.size();
    }
  }
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Packs, OddZipNamesAreNormalisedOrIgnored) {
  const PackStack packs = open_zip({mcmeta,
                                    {"./assets/t//a", "a"},
                                    {"assets/t/b/", "b"},
                                    {"/assets/t/c", ""},
                                    {R"(C:\assets\t\c)", ""},
                                    {"assets/t/../t/c", ""},
                                    {"assets/t/" + std::string(1016, 'c'), ""}});
  EXPECT_EQ(text_of(packs, "t:a") + text_of(packs, "t:b"), "ab");
  EXPECT_FALSE(packs.origin_of({"t", "c"}));
  EXPECT_FALSE(packs.origin_of({"t", std::string(1016, 'c')}));
  EXPECT_THAT(warning_codes(), ElementsAre("zip-name", "zip-unsafe-name", "zip-long-name"));
}

TEST_F(Packs, ANonconformingZipIsCalledSo) {
  std::string other_disk = make_zip({mcmeta});
  other_disk.replace(other_disk.size() - 18, 2, "\xff\xff");
  EXPECT_THAT(zip_error(other_disk), Says("damaged or nonconforming zip", "PackSquash"));
  const ZipEntry disguised{
      .name = mcmeta.name, .bytes = mcmeta.bytes, .false_size = 0xffffff7f, .false_crc = 1};
  EXPECT_THAT(zip_error(make_zip({disguised})), Says("nonconforming", "PackSquash"));
}

TEST_F(Packs, ZipEntriesThatTheGameCannotReadFailOnlyIfUsed) {
  const PackStack packs = open_zip({mcmeta,
                                    {.name = "assets/t/bzip2", .method = 12},
                                    {.name = "assets/t/link", .bytes = "a", .unix_mode = 0120777}});
  EXPECT_THAT(read_error(packs, "t:bzip2"), Says("method 12", "Deflate"));
  EXPECT_THAT(read_error(packs, "t:link"), Says("is a link", "zip the file itself"));
}

TEST_F(Packs, ASmallZipEntryTakesLittleMemory) {
  EXPECT_LT(open_zip({mcmeta, {"assets/t/a", "x"}}).read({"t", "a"}, {}).bytes.capacity(), 100);
}

TEST_F(Packs, TooManyEntriesAreRefusedFromTheZipsEndRecord) {
  std::string zip = make_zip({mcmeta}, true);
  zip.replace(zip.find("PK\x06\x06") + 32, 8, little_endian(200'001, 8));
  EXPECT_THAT(zip_error(zip), Says("200001 entries", "--limit pack-entries"));
}

TEST_F(Packs, FoldersThatOnlyAnEntrysNameImpliesCountToo) {
  std::string deep = "assets/t/post_effect/";
  for (int i = 0; i < 490; ++i) deep += "a/";
  EXPECT_EQ(pack_effects(open_zip({mcmeta, {deep + "a.json", "{}"}})).size(), 1);
  const ScopedLimit limit(Limit::PackEntries, 450);
  EXPECT_THAT(open_error(folder / "pack.zip"), Says("pack.zip: error", "limit of 450"));
}

TEST_F(Packs, AllThatIsReadCountsEvenIfItIsThenRefused) {
  const std::string big(mebibyte, 'x');
  const PackStack zipped = open_zip({mcmeta, {.name = "assets/t/a", .bytes = big, .false_crc = 0}});
  const PackStack plain = open(pack({{"assets/t/a", big}}));
  const ScopedLimit limit(Limit::PackReadBytes, 3 * mebibyte / 2);
  EXPECT_THAT(read_error(zipped, "t:a"), Says("damaged"));
  EXPECT_EQ(read_error(plain, "t:a"), "no error");
  for (const PackStack& packs : {zipped, plain}) {
    EXPECT_THAT(read_error(packs, "t:a"), Says("assets/t/a: error", "pack-read-bytes"));
  }
}

TEST_F(Packs, ChoosingTheGameStopsReadingShadersThatNothingUses) {
  const fs::path path = pack({{"assets/t/big", std::string(8 * mebibyte, ' ')}});
  fs::create_directories(path / "assets/t/shaders");
  for (int i = 0; i < 100; ++i) {
    fs::create_symlink("../big", path / fmt::format("assets/t/shaders/{}.glsl", i));
  }
  const PackStack packs = open(path);
  EXPECT_EQ(packs.game().name, "1.21.6");
  EXPECT_THAT(packs.game_reason(), Says("too large to tell more"));
  EXPECT_LT(packs.bytes_read(), 140 * mebibyte);
}

TEST_F(Packs, AllOfAFiltersPatternsShareOneBudget) {
  const ScopedLimit limit(Limit::PatternSteps, 1'000'000);
  const auto with = [&](int count, std::string_view entry) {
    return pack({{"pack.mcmeta", mcmeta_with("filter", "block", numbered_items(count, entry))},
                 {"assets/t/a", ""}});
  };
  EXPECT_THAT(open_error(with(1, R"({{"path": "(.*)*(.*)*(.*)*[!?]"}})")),
              Says("pack.mcmeta:1:", "'filter.block[0].path'", "pattern-steps"));
  EXPECT_THAT(open_error(with(1024, R"({{"path": "(.*)(.*)[!?]"}})")), Says("pattern-steps"));

  // A long run asks about the same files again and again.
  const PackStack packs = open(with(1, R"({{"path": "(.*)(.*)[!?]"}})"));
  for (int i = 0; i < 5000; ++i) ASSERT_TRUE(packs.origin_of({.path = "shaders/post/blit.fsh"}));
}

// Trying each overlay for each file would take minutes.
TEST_F(Packs, AThousandOverlaysDoNotSlowTheFindingOfFiles) {
  const std::string entries = numbered_items(1024, R"({{"directory": "o{0}", "formats": 63}})");
  std::vector<ZipEntry> files{{"pack.mcmeta", mcmeta_with("overlays", "entries", entries)}};
  for (int i = 0; i < 1024; ++i) {
    files.push_back({fmt::format("o{}/assets/t/shared", i), std::to_string(i)});
    files.push_back({fmt::format("o{0}/assets/t/own/{0}", i), ""});
  }
  const PackStack packs = open_zip(files);
  EXPECT_EQ(text_of(packs, "t:shared"), "1023");
  for (int round = 0; round < 50; ++round) ASSERT_EQ(packs.list("own/", "").size(), 1024);
}

TEST_F(Packs, AnOverlayThatIsListedTwiceRanksByItsLastEntryThatApplies) {
  const std::string entries =
      R"({"directory": "a", "formats": 63}, {"directory": "b", "formats": 63},
                                 {"directory": "a", "formats": 63}, {"directory": "b", "formats": 64})";
  const PackStack packs = open(pack({{"pack.mcmeta", mcmeta_with("overlays", "entries", entries)},
                                     {"a/assets/t/f", "a"},
                                     {"b/assets/t/f", "b"}}));
  EXPECT_EQ(text_of(packs, "t:f"), "a");
  EXPECT_THAT(packs.overlays(), ElementsAre("b", "a"));
}

TEST_F(Packs, ALargeProgramIsNotCopiedIntoEveryPassWithoutLimit) {
  const std::string uniforms =
      numbered_items(1024, R"({{"name": "u{0}", "type": "float", "count": 1024, "values": [0]}})");
  const std::string passes = numbered_items(
      1024, R"({{"name": "big", "intarget": "minecraft:main", "outtarget": "swap"}})");
  const fs::path path = pack(
      {{"pack.mcmeta", mcmeta_for(34)},
       {"assets/minecraft/shaders/program/big.json",
        R"({"vertex": "blit", "fragment": "blit", "uniforms": [)" + uniforms + "]}"},
       {"assets/t/shaders/post/a.json", R"({"targets": ["swap"], "passes": [)" + passes + "]}"}});
  Assets assets({.packs = {path}}, ignore_warning);
  EXPECT_THAT(error_from([&] { return load_post_chain(assets, {{"t", "a"}}); }),
              Says("a.json:1:", "each pass's program", "16 MiB"));
}

TEST_F(Packs, ATextureCountsBeforeItIsDecoded) {
  const fs::path path = pack({{"assets/t/a.png", make_png({.width = 1024, .height = 1024})}});
  Assets assets({.packs = {path}}, warn);
  const ScopedLimit limit(Limit::AssetBytes, mebibyte);
  EXPECT_THAT(error_from([&] { return assets.texture({{"t", "a.png"}}).blur; }),
              Says("4 MiB", "asset-bytes"));
}

}  // namespace
}  // namespace ingot
