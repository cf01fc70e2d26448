ingot_add_test(math_test
  SOURCES accuracy_test.cpp bits_test.cpp exact_test.cpp
  LIBRARIES ingot_raster)
