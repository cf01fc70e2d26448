# ingot_gather_public_headers(FOLDER)
#
# Copies include/ingot to FOLDER/ingot, and the headers that those need to FOLDER/ingot/detail, with
# their #include lines to match. A user's include path so gains `ingot/` and nothing else, and the
# user's own `raster/` or `passes/` hides none of Ingot's.
function(ingot_gather_public_headers folder)
  file(GLOB pending CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
       ${PROJECT_SOURCE_DIR}/include/ingot/*.hpp)
  file(GLOB_RECURSE outdated ${folder}/ingot/*.hpp)
  set(gathered "")
  while(pending)
    list(POP_BACK pending header)
    if(header IN_LIST gathered)
      continue()
    endif()
    list(APPEND gathered ${header})

    file(READ ${PROJECT_SOURCE_DIR}/${header} text)
    string(REGEX MATCHALL "\n#include \"[^\"]+" included "${text}")
    list(TRANSFORM included REPLACE ".*\"" "")
    list(APPEND pending ${included})
    string(REGEX REPLACE "\n#include \"([^\"]+)\"" "\n#include <ingot/detail/\\1>" text "${text}")

    string(REPLACE "ingot/detail/include/ingot/" ingot/ copy ingot/detail/${header})
    # Unlike file(WRITE), this leaves a file alone that has the text already.
    file(CONFIGURE OUTPUT ${folder}/${copy} CONTENT "@text@" @ONLY)
    list(REMOVE_ITEM outdated ${folder}/${copy})
  endwhile()
  if(outdated)
    file(REMOVE ${outdated})
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${gathered})
endfunction()
