# The page's style is compiled in.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.css)
file(READ page.css style)
file(CONFIGURE OUTPUT page_style.inc CONTENT [[R"style(@style@)style"]] @ONLY)

ingot_add_library(ingot_profile
  changes.cpp
  comparison.cpp
  count_fragments.cpp
  count_frame.cpp
  count_geometry.cpp
  count_glsl.cpp
  count_native.cpp
  counters.cpp
  format_json.cpp
  format_page.cpp
  format_text.cpp
  heat_map.cpp
  profile.cpp
  stretches.cpp
  tables.cpp
  waste.cpp)
target_include_directories(ingot_profile PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(ingot_profile PUBLIC ingot_reference PRIVATE ingot_glsl_ir)
