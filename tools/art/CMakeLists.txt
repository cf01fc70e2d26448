# `cmake --build build --target art` repaints every texture from the sources here.
ingot_add_executable(ingot_paint paint.cpp)
target_link_libraries(ingot_paint PRIVATE PkgConfig::ingot_pack_libraries)
file(GLOB art_sources CONFIGURE_DEPENDS *.art)
add_custom_target(art COMMAND ingot_paint ${PROJECT_SOURCE_DIR} ${art_sources} VERBATIM)

# The raycaster's atlas is computed, not spelt out.
ingot_add_executable(ingot_paint_raycaster
  raycaster/figures.cpp raycaster/lettering.cpp raycaster/main.cpp raycaster/tiles.cpp)
target_link_libraries(ingot_paint_raycaster PRIVATE PkgConfig::ingot_pack_libraries)
target_compile_options(ingot_paint_raycaster PRIVATE -O0 -ffp-contract=off)
add_custom_target(raycaster_art
  COMMAND ingot_paint_raycaster
          ${PROJECT_SOURCE_DIR}/data/base/assets/minecraft/textures/font/ascii.png
          ${PROJECT_SOURCE_DIR}/data/raycaster/assets/raycaster/textures/effect/atlas.png
  VERBATIM)
