ingot_add_library(ingot_view
  controls.cpp
  file_watch.cpp
  live_run.cpp
  recording.cpp
  screen.cpp
  viewer.cpp
  window.cpp)
target_include_directories(ingot_view SYSTEM PRIVATE ${INGOT_SDL2_HEADERS})
target_link_libraries(ingot_view PUBLIC ingot_inspect PRIVATE ${CMAKE_DL_LIBS})
ingot_optimize(ingot_view 1)
