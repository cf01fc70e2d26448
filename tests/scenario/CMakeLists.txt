ingot_add_test(scenario_test
  SOURCES bad_frames_test.cpp events_test.cpp limits_test.cpp golden_test.cpp identical_bytes_test.cpp public_packs_test.cpp
          saved_state_test.cpp scenario_test.cpp schema_test.cpp
          png_writer_test.cpp suite_order_test.cpp
  LIBRARIES ingot::ingot nlohmann_json::nlohmann_json PkgConfig::ingot_pack_libraries)
