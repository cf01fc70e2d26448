find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(xsimd REQUIRED)

ingot_add_library(ingot_raster
  pipeline/framebuffer.cpp
  pipeline/mesh.cpp
  program/resources.cpp
  support/error.cpp
  support/float_environment.cpp
  texture/texture.cpp)
target_link_libraries(ingot_raster PUBLIC fmt::fmt TBB::tbb xsimd)
target_compile_features(ingot_raster PUBLIC cxx_std_20)
# Public, since users' native stages are compiled in their own targets: g++ would fuse a*b+c.
target_compile_options(ingot_raster PUBLIC -ffp-contract=off -fno-math-errno ${ingot_isa_flags})
target_compile_definitions(ingot_raster PUBLIC INGOT_ISA="${INGOT_ISA}")
