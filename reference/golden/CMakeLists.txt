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
  pass_outputs.cpp
  png_writer.cpp
  preview.cpp
  render_files.cpp
  scenario_result.cpp
  suite.cpp
  suite_files.cpp)
target_link_libraries(ingot_golden PUBLIC ingot_passes ingot_judge
                                   PRIVATE PkgConfig::ingot_openexr PkgConfig::ingot_pack_libraries
                                           PkgConfig::ingot_output_libraries)
# For the loops over every pixel of a comparison.
ingot_optimize(ingot_golden 3)
