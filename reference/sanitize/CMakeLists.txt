ingot_add_library(ingot_sanitize
  pass_log.cpp
  sanitized_program.cpp
  sanitizer.cpp
  watched_draw.cpp
  wording.cpp)
target_link_libraries(ingot_sanitize PUBLIC ingot_passes ingot_findings
                                     PRIVATE ingot_glsl_jit ingot_glsl_ir)
