# cmake -DLIST=FILE -DOUTPUT=FILE -P DigestSources.cmake
# Defines `source_digest` (disk_cache.hpp) from the contents of the files that LIST names.
file(READ ${LIST} sources)
foreach(source IN LISTS sources)
  file(SHA1 ${source} digest)
  string(APPEND digests ${digest})
endforeach()
string(SHA1 digest "${digests}")
file(WRITE ${OUTPUT} "#include \"glsl/jit/disk_cache.hpp\"

const char* ingot::glsl::jit::source_digest() { return \"${digest}\"; }
")
