// Where tests find packs: the repository's own, and public ones under the folder in INGOT_CORPUS.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

namespace ingot {

inline std::filesystem::path source_folder() { return INGOT_SOURCE_DIR; }
inline std::filesystem::path workloads_pack() { return source_folder() / "bench/workloads"; }

/// Empty if INGOT_CORPUS is not set.
inline std::filesystem::path corpus_path(const std::filesystem::path& name) {
  const char* corpus = std::getenv("INGOT_CORPUS");  // NOLINT(concurrency-mt-unsafe)
  return corpus == nullptr ? std::filesystem::path() : corpus / name;
}

inline std::filesystem::path key_display_pack() {
  return corpus_path("KeyDisplay/§bKeyDisplay RP 1.21.6");
}

}  // namespace ingot

/// Skips the test, saying why, unless that path from `corpus_path` exists.
#define INGOT_SKIP_WITHOUT_CORPUS(path) \
  if (!std::filesystem::exists(path))   \
  GTEST_SKIP() << "needs " #path ": set INGOT_CORPUS to a folder with a clone of that public pack"
