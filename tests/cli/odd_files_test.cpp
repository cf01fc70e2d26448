// Goldens and outputs that are links, folders, read-only or no pictures, and names from strangers.
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "tests/cli/command.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;

class OddFiles : public Command {
 public:
  OddFiles() { write_scenario("s.json"); }

  /// Root too is then bound by permissions.
  Outcome as_plain_user(const std::string& arguments) {
    const char* without_power = "setpriv --inh-caps=-dac_override --bounding-set=-dac_override";
    return shell(
        fmt::format(R"({} "$INGOT_COMMAND" {})", geteuid() == 0 ? without_power : "", arguments));
  }

  const fs::path golden = folder / "out/s.main.1.png";
};

TEST_F(OddFiles, NoLinkLeadsAWriteOutOfItsFolder) {
  folder.write("elsewhere/precious", "mine");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"s.main.1.png", "test --update out"},
      {"f.0001.png", "render out/s.json --sequence -o out/f.png"},
      {"f.00.next.png", "render out/s.json --passes -o out/f.png"}};
  for (const auto& [name, arguments] : cases) {
    for (const char* target : {"../elsewhere/precious", "../elsewhere/absent"}) {
      fs::create_symlink(target, folder / "out" / name);
      EXPECT_THAT(shell("ingot " + arguments), AllOf(exits(2), says(name), says("link leads out")));
      fs::remove(folder / "out" / name);
      EXPECT_THAT(outputs(), ElementsAre("s.json"));
    }
  }
  EXPECT_THAT(shell("mkdir e && ln -s ../elsewhere e/expected && ingot export out/s.json -o e"),
              AllOf(exits(2), says("link leads out")));
  EXPECT_THAT(shell(R"(ingot profile out/s.json --heat-maps h && for map in h/*; do
                         ln -sf ../elsewhere/precious "$map"; done
                       ingot profile out/s.json --heat-maps h)"),
              AllOf(exits(2), says("link leads out")));
  EXPECT_THAT(names_in(folder / "elsewhere"), ElementsAre("precious"));
  EXPECT_EQ(read_file(folder / "elsewhere/precious"), "mine");
}

TEST_F(OddFiles, LinksWithinTheFolderAndThoseThatTheUserNamesAreFollowed) {
  EXPECT_THAT(shell("mkdir out/store && ln -s store/kept out/s.main.1.png && ln -s out suite && "
                    "ingot test --update suite && ingot test suite/"),
              exits(0));
  EXPECT_TRUE(fs::is_symlink(golden));
  EXPECT_EQ(word_at(picture("out/store/kept"), 0, 0), rgba(2, 0, 0, 255));

  EXPECT_THAT(shell("ln -s ../far.png out/a.png && ingot render out/s.json -o out/a.png"),
              exits(0));
  EXPECT_EQ(word_at(picture("far.png"), 0, 0), rgba(2, 0, 0, 255));
  // A golden may be read from anywhere, and one that is right is not written.
  EXPECT_THAT(shell("ln -sf ../far.png out/s.main.1.png && ingot test --update out"), exits(0));
}

TEST_F(OddFiles, GoldenThatIsNoFileIsAnErrorAndStays) {
  for (const char* make : {"mkdir", "mkfifo", "ln -s s.main.1.png"}) {
    ASSERT_THAT(shell(fmt::format("{} out/s.main.1.png", make)), exits(0));
    const fs::file_type type = fs::symlink_status(golden).type();
    for (const char* arguments :
         {"test", "test --update", "render out/s.json -o out/s.main.1.png"}) {
      EXPECT_THAT(shell(fmt::format("ingot {}", arguments)),
                  AllOf(exits(2), says("s.main.1.png: error")));
    }
    EXPECT_EQ(fs::symlink_status(golden).type(), type);
    fs::remove(golden);
  }
}

TEST_F(OddFiles, GoldenThatIsNoPictureIsNamedForWhatItIs) {
  const std::string whole = encode_png(pattern(4, 3));
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 90\n", "git lfs pull"},
      {"", "empty"},
      {whole.substr(0, whole.size() / 2), "truncated"},
      {flipped, "damaged"}};
  for (const auto& [bytes, message] : cases) {
    folder.write(golden, bytes);
    EXPECT_THAT(shell("ingot test"), AllOf(exits(2), says("s.main.1.png"), says(message)));
    EXPECT_EQ(read_file(golden), bytes);
  }
  EXPECT_THAT(shell("ingot test --update && ingot test"), AllOf(exits(0), prints("replaced")));
}

TEST_F(OddFiles, GoldenInAnotherEncodingPassesAndIsNotRewritten) {
  ASSERT_THAT(shell(R"(/usr/bin/python3 -c 'from PIL import Image
Image.new("RGB", (4, 3), (2, 0, 0)).quantize().save("out/s.main.1.png")')"),
              exits(0));
  const std::string bytes = read_file(golden);
  EXPECT_THAT(shell("ingot test && ingot test --update"), exits(0));
  EXPECT_EQ(read_file(golden), bytes);
}

TEST_F(OddFiles, SixteenBitsAreMentionedEvenWhenTheyPass) {
  ASSERT_THAT(shell(R"(/usr/bin/python3 -c 'from PIL import Image
Image.new("I;16", (4, 3), 0x40ff).save("out/s.main.0.png")
Image.new("L", (4, 3), 0x40).save("grey.png")')"),
              exits(0));
  folder.write("out/s.json", R"({"background": "../grey.png"})");
  EXPECT_THAT(shell("ingot test out"), AllOf(exits(0), prints("16 bits")));
  EXPECT_THAT(shell("ingot diff grey.png out/s.main.0.png"), AllOf(exits(0), says("16 bits")));
}

TEST_F(OddFiles, ReadOnlyFilesAndFoldersAreCheckedButNotChanged) {
  ASSERT_THAT(shell("ingot test --update && chmod a-w out out/*.png"), exits(0));
  const std::string before = read_file(golden);
  EXPECT_THAT(as_plain_user("test"), exits(0));
  for (const char* arguments : {"test --report out/r.xml", "render out/s.json -o out/a.png",
                                "export out/s.json -o out/e", "init pack -o out/t.json"}) {
    EXPECT_THAT(as_plain_user(arguments),
                AllOf(exits(2), says("cannot be written: Permission denied")));
  }
  write_counter_pack(folder, "pack", "fragColor.b = 1.0;");
  shell("chmod u+w out/*.png");
  EXPECT_THAT(as_plain_user("test --update"), AllOf(exits(2), says("Permission denied")));
  shell("chmod u+w out; chmod a-w out/*.png");
  EXPECT_THAT(as_plain_user("test --update"), AllOf(exits(2), says("it is read-only")));
  EXPECT_EQ(read_file(golden), before);
  EXPECT_THAT(outputs(), ElementsAre("s.json", "s.main.1.png"));
}

TEST_F(OddFiles, NamesFromAPackBecomePlainFileNames) {
  const std::string long_name(300, 'n');
  const std::string pass = R"({{"vertex_shader": "core/screenquad",
                               "fragment_shader": "test:post/blue", "output": "{}"}})";
  folder.write("pack/assets/test/post_effect/count.json",
               fmt::format(R"({{"targets": {{"a/b.c": {{}}, "{}": {{}}}}, "passes": [{}, {}]}})",
                           long_name, fmt::format(fmt::runtime(pass), "a/b.c"),
                           fmt::format(fmt::runtime(pass), long_name)));
  write_scenario("s.json", R"("goldens": [{"target": "a/b.c"}])");
  ASSERT_THAT(shell("cd out && ingot test --update && ingot render s.json --passes -o f.png && "
                    "ingot export s.json -o e && ingot diff s.json e/expected"),
              exits(0));
  EXPECT_THAT(outputs(),
              testing::IsSupersetOf<std::string>({"f.00.a-b-c.png", "s.a-b-c.0.png",
                                                  "f.01." + long_name.substr(0, 128) + ".png"}));
  EXPECT_THAT(names_in(folder.path()), ElementsAre("out", "pack"));
}

TEST_F(OddFiles, AnyPathWorksUnderTheCLocaleAndReportsStayUtf8) {
  write_scenario("тест 🎨/é.json");
  write_scenario("latin-\xe9/\x1b[2J.json");
  const std::string in_c = "export LANG=C LC_ALL=C; ";
  ASSERT_THAT(shell(in_c + "ingot test --update"), exits(0));
  EXPECT_EQ(word_at(picture("out/тест 🎨/é.main.1.png"), 0, 0), rgba(2, 0, 0, 255));
  folder.write("out/latin-\xe9/\x1b[2J.main.1.png", "damaged");
  EXPECT_THAT(
      shell(in_c + "ingot test out --report r.xml --report r.html --report r.json >log 2>&1"),
      exits(2));
  for (const char* report : {"r.xml", "r.html", "r.json", "log"}) {
    EXPECT_THAT(shell(fmt::format("iconv -f UTF-8 -t UTF-8 {}", report)),
                AllOf(exits(0), prints("тест 🎨/é.json"), testing::Not(prints("\x1b"))))
        << report;
  }
  EXPECT_THAT(shell("xmllint --noout r.xml"), exits(0));
  EXPECT_EQ(nlohmann::json::parse(read_file(folder / "r.json")).at("passed"), 2);
}

TEST_F(OddFiles, ClosedStdoutNeverReachesAGolden) {
  EXPECT_THAT(shell("ingot test --update >&-"),
              AllOf(exits(2), says("cannot write to standard output")));
  EXPECT_THAT(shell("ingot test >/dev/full"), AllOf(exits(2), says("No space left")));
  EXPECT_THAT(shell("ingot test"), exits(0));
}

}  // namespace
}  // namespace ingot
