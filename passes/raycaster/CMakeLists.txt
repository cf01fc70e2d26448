target_sources(ingot_passes PRIVATE
  action.cpp input.cpp level_image.cpp native_programs.cpp objects.cpp player.cpp)
