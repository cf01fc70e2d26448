target_sources(ingot_passes PRIVATE native_programs.cpp)
