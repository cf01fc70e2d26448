# What every source that includes Ingot's headers needs. Users' native stages are compiled in their
# own targets, where g++ would fuse a*b+c.
add_library(ingot_stage_options INTERFACE)
target_link_libraries(ingot_stage_options INTERFACE fmt::fmt xsimd)
target_compile_features(ingot_stage_options INTERFACE cxx_std_20)
set(options -ffp-contract=off -fno-math-errno ${ingot_isa_flags})
target_compile_options(ingot_stage_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${options}>")
target_compile_definitions(ingot_stage_options INTERFACE INGOT_ISA="${INGOT_ISA}")

ingot_add_library(ingot_raster
  pipeline/binning.cpp
  pipeline/blocks.cpp
  pipeline/clipper.cpp
  pipeline/draw.cpp
  pipeline/framebuffer.cpp
  pipeline/interpolator.cpp
  pipeline/loop_budget.cpp
  pipeline/mesh.cpp
  pipeline/prepared_draw.cpp
  pipeline/screen_pass.cpp
  pipeline/tile_renderer.cpp
  pipeline/tile_targets.cpp
  pipeline/triangle_group.cpp
  pipeline/vertex_stage.cpp
  program/native_resources.cpp
  program/resources.cpp
  program/varied_native.cpp
  support/compile_watch.cpp
  support/error.cpp
  support/float_environment.cpp
  support/large_pages.cpp
  support/limits.cpp
  support/parallel.cpp
  support/staged_files.cpp
  support/utf8.cpp
  texture/texel_memory.cpp
  texture/texture.cpp)
target_link_libraries(ingot_raster PUBLIC ingot_stage_options TBB::tbb)
target_include_directories(ingot_raster SYSTEM PRIVATE ${INGOT_UTFCPP_HEADERS})
# For its plain loops, which g++ 12 vectorises only at this level.
ingot_optimize(ingot_raster 3)
