// Opening a pack, and reading its files by id.
#pragma once

#include "tests/pack/fixtures.hpp"

namespace ingot {

class Packs : public PackFixture {
 protected:
  PackStack open(const std::filesystem::path& path) { return {{.packs = {path}}, warn}; }
  PackStack open_zip(const std::vector<ZipEntry>& entries) {
    return open(folder.write("pack.zip", make_zip(entries)));
  }
  std::string open_error(const std::filesystem::path& path) {
    return error_from([&] { return open(path); });
  }
  std::string zip_error(const std::string& bytes) {
    return open_error(folder.write("pack.zip", bytes));
  }

  const ZipEntry mcmeta{"pack.mcmeta", mcmeta_for(63)};
};

inline std::string text_of(const PackStack& packs, std::string_view id) {
  return packs.read(ResourceId::parse(id), {"user.json", 7}).bytes;
}

inline std::string read_error(const PackStack& packs, std::string_view id) {
  return error_from([&] { return text_of(packs, id); });
}

}  // namespace ingot
