# cmake -DFOLDER=... -DOUTPUT=... -P EmbedFolder.cmake
# Writes each file under FOLDER as a C++ initialiser: {"relative/path", {"bytes", size}},
file(GLOB_RECURSE paths RELATIVE "${FOLDER}" "${FOLDER}/*")
set(text "")
foreach(path IN LISTS paths)
  file(READ "${FOLDER}/${path}" hex HEX)
  file(SIZE "${FOLDER}/${path}" size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND text "{\"${path}\", std::string_view(\"${escaped}\", ${size})},\n")
endforeach()
file(WRITE "${OUTPUT}" "${text}")
