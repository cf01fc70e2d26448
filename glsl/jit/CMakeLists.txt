# All that links LLVM, for ingot::ingot too. It is exported.
add_library(ingot_llvm INTERFACE)

if(NOT INGOT_JIT)
  ingot_add_library(ingot_glsl_jit without_llvm.cpp)
  target_link_libraries(ingot_glsl_jit PUBLIC ingot_raster PRIVATE ingot_glsl_ir)
  return()
endif()

# Cached code is only valid for the compiler that made it, which is in these folders.
file(GLOB_RECURSE compiler_sources CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/glsl/*.?pp ${PROJECT_SOURCE_DIR}/raster/*.?pp)
set(digest ${CMAKE_CURRENT_BINARY_DIR}/source_digest.cpp)
set(digest_script ${CMAKE_CURRENT_SOURCE_DIR}/DigestSources.cmake)
file(CONFIGURE OUTPUT ${digest}.list CONTENT "${compiler_sources}" @ONLY)
add_custom_command(
  OUTPUT ${digest}
  COMMAND ${CMAKE_COMMAND} -DLIST=${digest}.list -DOUTPUT=${digest} -P ${digest_script}
  DEPENDS ${compiler_sources} ${digest}.list ${digest_script}
  VERBATIM)

ingot_add_library(ingot_glsl_jit
  batch_values.cpp
  compiled_stage.cpp
  disk_cache.cpp
  emit.cpp
  emit_report.cpp
  jit.cpp
  loader.cpp
  machine.cpp
  vector_builder.cpp
  ${digest})
target_include_directories(ingot_glsl_jit SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(ingot_glsl_jit PUBLIC ingot_raster PRIVATE ingot_glsl_ir ingot_llvm)

# The shared LLVM and its dependencies take 15 ms to load, which is longer than a small frame takes.
# The static one is slow to link, so an executable asks for it with ingot_start_quickly.
set(static_llvm LLVM)
if(TARGET LLVMRuntimeDyld AND TARGET zstd::libzstd_shared)
  llvm_map_components_to_libnames(static_llvm nativecodegen executionengine runtimedyld)
endif()
set(wants_static_llvm $<BOOL:$<TARGET_PROPERTY:INGOT_STATIC_LLVM>>)
add_library(ingot_static_llvm INTERFACE)
target_link_libraries(ingot_static_llvm INTERFACE ${static_llvm})
target_link_libraries(ingot_llvm INTERFACE
  $<BUILD_INTERFACE:$<IF:${wants_static_llvm},ingot_static_llvm,LLVM>>
  $<INSTALL_INTERFACE:ingot::shared_llvm>)
