find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)

ingot_add_library(ingot_glsl_jit
  batch_values.cpp
  compiled_stage.cpp
  disk_cache.cpp
  emit.cpp
  emit_report.cpp
  jit.cpp
  machine.cpp
  vector_builder.cpp)
target_include_directories(ingot_glsl_jit SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(ingot_glsl_jit PUBLIC ingot_raster PRIVATE ingot_glsl_ir LLVM)
