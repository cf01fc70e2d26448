ingot_add_library(ingot_oracle
  geometry.cpp
  interpreter.cpp
  memory_layout.cpp
  quad_machine.cpp
  rasterizer.cpp
  targets.cpp)
target_link_libraries(ingot_oracle PUBLIC ingot_raster PRIVATE ingot_glsl_front)
