# cmake -DFOLDER=... -DLIST=... -DOUTPUT=... -P EmbedFiles.cmake
# LIST is a file of paths under FOLDER. Writes each as a C++ initialiser: {"path", {"bytes", size}},
file(READ "${LIST}" paths)
string(STRIP "${paths}" paths)
set(text "")
foreach(path IN LISTS paths)
  file(READ "${FOLDER}/${path}" hex HEX)
  file(SIZE "${FOLDER}/${path}" size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND text "{\"${path}\", std::string_view(\"${escaped}\", ${size})},\n")
endforeach()
file(WRITE "${OUTPUT}" "${text}")
