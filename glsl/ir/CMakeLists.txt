ingot_add_library(ingot_glsl_ir
  analysis.cpp
  builder.cpp
  control_flow.cpp
  fault_conditions.cpp
  fault_flow.cpp
  fault_marks.cpp
  fault_reports.cpp
  fault_shadows.cpp
  lower.cpp
  operation_facts.cpp
  prologue.cpp
  simplify.cpp
  values.cpp
  variables.cpp
  variant.cpp
  variations.cpp)
target_link_libraries(ingot_glsl_ir PUBLIC ingot_glsl_front)
