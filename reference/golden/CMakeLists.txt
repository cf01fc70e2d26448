find_package(PkgConfig REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(openexr REQUIRED IMPORTED_TARGET GLOBAL OpenEXR>=3)

ingot_add_library(ingot_golden
  compare.cpp
  exr.cpp
  golden.cpp
  image_file.cpp
  png_writer.cpp
  render_files.cpp
  staged_files.cpp
  suite.cpp)
target_link_libraries(ingot_golden PUBLIC ingot_passes PRIVATE PkgConfig::openexr PkgConfig::libdeflate)
