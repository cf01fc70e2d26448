find_package(Threads REQUIRED)
find_package(SPIRV-Headers REQUIRED)
find_package(glslang REQUIRED)

ingot_add_library(ingot_glsl_front
  block_order.cpp
  compile.cpp
  condition.cpp
  diagnostics.cpp
  lexer.cpp
  link.cpp
  macros.cpp
  module.cpp
  module_checks.cpp
  module_parser.cpp
  preprocessor.cpp
  shim.cpp
  token_checks.cpp
  uniforms.cpp)
target_link_libraries(ingot_glsl_front
  PUBLIC ingot_raster SPIRV-Headers::SPIRV-Headers
  PRIVATE glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits)
# For spv::HasResultAndType.
target_compile_definitions(ingot_glsl_front PRIVATE SPV_ENABLE_UTILITY_CODE)
