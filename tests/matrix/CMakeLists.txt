# What scripts/test-matrix runs in every build, besides the examples.
ingot_add_test(matrix_test
  SOURCES host_test.cpp same_bits_test.cpp sheets.cpp sheets_test.cpp
  LIBRARIES ingot_reference)
target_compile_definitions(matrix_test PRIVATE INGOT_JIT=$<BOOL:${INGOT_JIT}>)

if(INGOT_JIT)
  add_test(NAME MatrixScenarios.MatchTheirGoldens
           COMMAND ingot test ${CMAKE_CURRENT_SOURCE_DIR}/scenarios)
endif()
