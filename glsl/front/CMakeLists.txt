# All that links glslang, for ingot::ingot too. It is exported.
add_library(ingot_glslang INTERFACE)

# glslang folds constants with the machine's libm. A copy of its library calls fold_maths.hpp
# instead, and is linked ahead of the original. No other code's calls of libm change.
ingot_add_library(ingot_glsl_fold_maths fold_maths.cpp)
target_link_libraries(ingot_glsl_fold_maths PRIVATE ingot_raster)
if(TARGET glslang::MachineIndependent)
  get_target_property(glslang_archive glslang::MachineIndependent LOCATION)
endif()
if(CMAKE_OBJCOPY AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF AND glslang_archive MATCHES "\\.a$")
  set(folding_glslang ${CMAKE_CURRENT_BINARY_DIR}/libfolding_glslang.a)
  set(renamings sin cos tan asin acos atan atan2 exp exp2 log log2 pow)
  list(TRANSFORM renamings REPLACE ".+" "--redefine-sym=\\0=ingot_fold_\\0")
  add_custom_command(OUTPUT ${folding_glslang} DEPENDS ${glslang_archive}
    COMMAND ${CMAKE_OBJCOPY} ${renamings} ${glslang_archive} ${folding_glslang} VERBATIM)
  add_custom_target(ingot_folding_glslang DEPENDS ${folding_glslang})
  add_dependencies(ingot_glslang ingot_folding_glslang)
  set(installed_folder ${CMAKE_INSTALL_LIBDIR}/ingot)
  if(PROJECT_IS_TOP_LEVEL)
    install(FILES ${folding_glslang} DESTINATION ${installed_folder} COMPONENT library)
  endif()
  target_link_libraries(ingot_glslang INTERFACE $<BUILD_INTERFACE:${folding_glslang}>
    $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${installed_folder}/libfolding_glslang.a>)
  # The linker meets Ingot's archives first, and would pass over what only glslang calls.
  target_link_options(ingot_glslang INTERFACE LINKER:--undefined=ingot_fold_sin)
else()
  message(WARNING "Constant expressions in GLSL will be folded by this machine's libm, so a golden "
                  "may differ elsewhere. To prevent it, Ingot needs objcopy and a static glslang.")
endif()
target_link_libraries(ingot_glslang
  INTERFACE glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits)

ingot_add_library(ingot_glsl_front
  block_order.cpp
  compilation.cpp
  compile.cpp
  condition.cpp
  diagnostics.cpp
  glslang_driver.cpp
  legacy.cpp
  lexer.cpp
  link.cpp
  macros.cpp
  module.cpp
  module_checks.cpp
  module_parser.cpp
  outline.cpp
  portability.cpp
  preprocessor.cpp
  repairs.cpp
  review.cpp
  shim.cpp
  token_checks.cpp
  uniforms.cpp
  varyings.cpp
  words.cpp)
target_link_libraries(ingot_glsl_front
  PUBLIC ingot_raster SPIRV-Headers::SPIRV-Headers
  PRIVATE ingot_glsl_fold_maths ingot_glslang)
# For spv::HasResultAndType.
target_compile_definitions(ingot_glsl_front PRIVATE SPV_ENABLE_UTILITY_CODE)

# Only for ingot_start_quickly: a program that links the library may have other uses for glslang.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND TARGET glslang::MachineIndependent
   AND glslang_VERSION MATCHES "^12\\.")
  add_library(ingot_lean_built_ins OBJECT lean_built_ins.cpp)
  ingot_target_defaults(ingot_lean_built_ins)
  # As glslang is built.
  target_compile_options(ingot_lean_built_ins PRIVATE -fno-rtti)
  target_link_libraries(ingot_lean_built_ins PUBLIC glslang::glslang)
  target_link_options(ingot_lean_built_ins INTERFACE LINKER:--wrap=_ZN7glslang9TBuiltInsC1Ev)
endif()
