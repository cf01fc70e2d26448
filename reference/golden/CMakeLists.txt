find_package(PkgConfig REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(openexr REQUIRED IMPORTED_TARGET GLOBAL OpenEXR>=3)

ingot_add_library(ingot_golden
  animation.cpp
  capture_names.cpp
  compare.cpp
  diff.cpp
  exhibit.cpp
  exr.cpp
  golden.cpp
  gpu_result.cpp
  image_file.cpp
  likely_cause.cpp
  png_deflate.cpp
  png_writer.cpp
  preview.cpp
  render_files.cpp
  scenario_result.cpp
  staged_files.cpp
  suite.cpp
  suite_files.cpp)
target_link_libraries(ingot_golden PUBLIC ingot_passes ingot_judge
                                   PRIVATE PkgConfig::openexr PkgConfig::libdeflate)
# For the loops over every pixel of a comparison.
target_compile_options(ingot_golden PRIVATE $<$<CONFIG:Release>:-O3>)
