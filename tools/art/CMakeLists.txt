# `cmake --build build --target art` repaints the base pack's textures from the sources here.
ingot_add_executable(ingot_paint paint.cpp)
file(GLOB art_sources CONFIGURE_DEPENDS *.art)
add_custom_target(art
  COMMAND ingot_paint ${PROJECT_SOURCE_DIR}/data/base/assets/minecraft/textures ${art_sources}
  VERBATIM)
