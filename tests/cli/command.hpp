// Runs the command through a shell, in a folder that has the counter pack and an empty "out".
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <ostream>
#include <set>
#include <string>

#include "passes/pack/file.hpp"
#include "passes/pack/png.hpp"
#include "reference/golden/png_writer.hpp"
#include "tests/scenario/fixtures.hpp"
#include "tests/support/corpus.hpp"

namespace ingot {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

inline void PrintTo(const Outcome& outcome, std::ostream* stream) {
  *stream << "status " << outcome.status << "\nstdout: " << outcome.out
          << "\nstderr: " << outcome.err;
}

inline auto exits(int status) { return testing::Field(&Outcome::status, status); }
inline auto prints(const std::string& text) {
  return testing::Field(&Outcome::out, testing::HasSubstr(text));
}
inline auto says(const std::string& text) {
  return testing::Field(&Outcome::err, testing::HasSubstr(text));
}

class Command : public testing::Test {
 public:
  Command() {
    write_counter_pack(folder, "pack");
    std::filesystem::create_directory(folder / "out");
  }

  /// In `line`, `ingot` is the command under test.
  Outcome shell(const std::string& line) {
    setenv("INGOT_COMMAND", INGOT_COMMAND, 1);
    setenv("INGOT_WORKLOADS", workloads_pack().c_str(), 1);
    setenv("INGOT_FOLDER", folder.path().c_str(), 1);
    setenv("INGOT_STREAMS", streams_.path().c_str(), 1);
    const std::string script = fmt::format(
        R"(ingot() {{ "$INGOT_COMMAND" "$@"; }}; cd "$INGOT_FOLDER" &&
           ({}) </dev/null >"$INGOT_STREAMS/out" 2>"$INGOT_STREAMS/err")",
        line);
    const int status = std::system(script.c_str());
    return {WEXITSTATUS(status), read_file(streams_ / "out"), read_file(streams_ / "err")};
  }

  [[nodiscard]] Texture picture(const std::filesystem::path& name) const {
    return read_png(folder / name, FirstRow::Bottom).texture;
  }
  [[nodiscard]] std::set<std::string> outputs() const { return names_in(folder / "out"); }

  void write_scenario(const std::string& name, const std::string& members = R"("frames": 2)") {
    const std::filesystem::path file = "out/" + name;
    const std::string pack = std::filesystem::path("pack").lexically_relative(file.parent_path());
    folder.write(file, fmt::format(R"({{"packs": ["{}"], "world": false, "size": [4, 3],{}}})",
                                   pack, "\n" + members));
  }

  TemporaryFolder folder;

 private:
  TemporaryFolder streams_;
};

}  // namespace ingot
