# `cmake --build build --target art` repaints every texture from the sources here.
ingot_add_executable(ingot_paint paint.cpp)
file(GLOB art_sources CONFIGURE_DEPENDS *.art)
add_custom_target(art COMMAND ingot_paint ${PROJECT_SOURCE_DIR} ${art_sources} VERBATIM)
