target_sources(ingot_passes PRIVATE
  batch.cpp
  camera.cpp
  clouds.cpp
  core_draws.cpp
  core_programs.cpp
  core_uniforms.cpp
  draw_order.cpp
  game_renderer.cpp
  lightmap.cpp
  mesh_edits.cpp
  native_programs.cpp
  oit_passes.cpp
  pipelines.cpp
  program_loader.cpp
  program_table.cpp
  vertices.cpp)
