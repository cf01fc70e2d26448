target_sources(ingot_passes PRIVATE
  cloud_noise.cpp
  daylight.cpp
  overlay_renderers.cpp
  pipeline.cpp
  post_chain.cpp
  render_context.cpp
  scene.cpp
  settings.cpp
  shaders/post_shaders.cpp
  shaders/sky_shaders.cpp
  shaders/terrain_shaders.cpp
  shaders/twins.cpp
  sky_renderers.cpp
  stage.cpp
  targets.cpp
  terrain_renderers.cpp)
add_subdirectory(world)
