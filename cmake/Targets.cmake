# What all of Ingot's own targets share.

function(ingot_target_defaults target)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  # Designated initialisers leave out fields on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                                           -Wno-missing-field-initializers)
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${INGOT_WARNINGS_AS_ERRORS})
endfunction()

# ingot_add_library(NAME SOURCES...)
function(ingot_add_library name)
  add_library(${name} STATIC ${ARGN})
  ingot_target_defaults(${name})
endfunction()

# ingot_add_executable(NAME SOURCES...)
function(ingot_add_executable name)
  add_executable(${name} ${ARGN})
  ingot_target_defaults(${name})
endfunction()
