# All that links glslang, for ingot::ingot too. It is exported.
add_library(ingot_glslang INTERFACE)
target_link_libraries(ingot_glslang
  INTERFACE glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits)

ingot_add_library(ingot_glsl_front
  block_order.cpp
  compilation.cpp
  compile.cpp
  condition.cpp
  constant_functions.cpp
  constant_operators.cpp
  constant_value.cpp
  diagnostics.cpp
  expression_reader.cpp
  fold_maths.cpp
  global_order.cpp
  glslang_driver.cpp
  legacy.cpp
  lexer.cpp
  link.cpp
  loop_weights.cpp
  macros.cpp
  module.cpp
  module_checks.cpp
  module_parser.cpp
  outline.cpp
  portability.cpp
  preprocessor.cpp
  repairs.cpp
  review.cpp
  scopes.cpp
  shim.cpp
  survey.cpp
  token_checks.cpp
  uniforms.cpp
  varyings.cpp
  words.cpp)
target_link_libraries(ingot_glsl_front
  PUBLIC ingot_raster SPIRV-Headers::SPIRV-Headers
  PRIVATE ingot_glslang)
target_include_directories(ingot_glsl_front SYSTEM PRIVATE ${INGOT_UTFCPP_HEADERS})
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
