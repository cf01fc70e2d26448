ingot_add_test(raycaster_test
  SOURCES agreement_test.cpp game.cpp rules_test.cpp view_test.cpp
  LIBRARIES ingot::ingot)
target_compile_definitions(raycaster_test PRIVATE
  INGOT_PAINT_RAYCASTER="$<TARGET_FILE:ingot_paint_raycaster>")
add_dependencies(raycaster_test ingot_paint_raycaster)
