target_sources(ingot_passes PRIVATE
  block_models.cpp
  exhibits.cpp
  font.cpp
  glyph_pages.cpp
  hud.cpp
  mesher.cpp
  mob.cpp
  particle.cpp
  scene_batches.cpp
  sky.cpp
  sky_light.cpp
  terrain.cpp
  text_batches.cpp
  text_layout.cpp
  valley.cpp)
