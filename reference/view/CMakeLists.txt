# SDL's headers alone: the library is loaded when a window opens.
find_path(INGOT_SDL2_HEADERS SDL2/SDL.h REQUIRED)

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
target_compile_options(ingot_view PRIVATE $<$<CONFIG:Release>:-O1>)
