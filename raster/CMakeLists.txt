find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(xsimd REQUIRED)
# Debian's package asks for xtl, which only its complex numbers use.
set_target_properties(xsimd PROPERTIES INTERFACE_LINK_LIBRARIES "")

ingot_add_library(ingot_raster
  pipeline/binning.cpp
  pipeline/blocks.cpp
  pipeline/clipper.cpp
  pipeline/draw.cpp
  pipeline/framebuffer.cpp
  pipeline/interpolator.cpp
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
  support/error.cpp
  support/float_environment.cpp
  support/large_pages.cpp
  support/loop_timer.cpp
  support/parallel.cpp
  texture/texel_memory.cpp
  texture/texture.cpp)
target_link_libraries(ingot_raster PUBLIC fmt::fmt TBB::tbb xsimd)
target_compile_features(ingot_raster PUBLIC cxx_std_20)
# Public, since users' native stages are compiled in their own targets: g++ would fuse a*b+c.
target_compile_options(ingot_raster PUBLIC -ffp-contract=off -fno-math-errno ${ingot_isa_flags})
target_compile_definitions(ingot_raster PUBLIC INGOT_ISA="${INGOT_ISA}")
# For its plain loops, which g++ 12 vectorises only at this level.
target_compile_options(ingot_raster PRIVATE $<$<CONFIG:Release>:-O3>)
