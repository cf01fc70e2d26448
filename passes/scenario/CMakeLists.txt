target_sources(ingot_passes PRIVATE expectation.cpp player.cpp profile.cpp scenario.cpp)
