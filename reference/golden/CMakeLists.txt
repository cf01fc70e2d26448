find_package(PkgConfig REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)

ingot_add_library(ingot_golden
  compare.cpp
  golden.cpp
  png_writer.cpp
  render_files.cpp
  staged_files.cpp
  suite.cpp)
target_link_libraries(ingot_golden PUBLIC ingot_passes PRIVATE PkgConfig::libdeflate)
