# What building and testing Ingot needs, from conda-forge. See docs/install.md.
name: ingot
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - c-compiler
  - binutils
  - cmake
  - ninja
  - pkg-config
  - eigen
  - tbb-devel
  - xsimd
  - nlohmann_json
  - fmt
  - cli11
  - libpng
  - utfcpp
  - isa-l
  - pugixml
  - openssl
  - libzip
  - libdeflate
  - pcre2
  - openexr
  - glslang
  - spirv-headers
  - llvmdev
  - zstd
  - zlib
  - libegl-devel
  - libgl-devel
  - libvulkan-headers
  - sdl2
  - gtest
