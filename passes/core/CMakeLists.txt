target_sources(ingot_passes PRIVATE
  batch.cpp
  camera.cpp
  core_draws.cpp
  core_programs.cpp
  core_uniforms.cpp
  draw_order.cpp
  game_renderer.cpp
  lightmap.cpp
  native_programs.cpp
  pipelines.cpp
  program_loader.cpp
  program_table.cpp
  transform.cpp
  vertices.cpp)
