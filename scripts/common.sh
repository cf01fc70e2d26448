# shellcheck shell=bash
# What the scripts share: the Debian 12 packages, and one build folder with one set of flags, so
# that no script makes another rebuild. Everything here prints to stderr and leaves stdin alone.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build_dir=$root/build
newer_mesa=$build_dir/mesa
newer_mesa_vendor=$newer_mesa/share/glvnd/egl_vendor.d/50_mesa.json

product_packages=(
  g++ cmake ninja-build pkg-config
  libeigen3-dev libtbb-dev libxsimd-dev nlohmann-json3-dev libfmt-dev libcli11-dev
  libzip-dev libdeflate-dev libxxhash-dev libpcre2-dev libpng-dev libutfcpp-dev libopenexr-dev
  libisal-dev libpugixml-dev libssl-dev zlib1g-dev
  glslang-dev glslang-tools spirv-tools spirv-headers llvm-19-dev libzstd-dev
  libegl-dev libgl-dev libegl1 libegl-mesa0 libgl1-mesa-dri
  libvulkan-dev libvulkan1 mesa-vulkan-drivers libsdl2-dev
)
test_packages=(
  libgtest-dev libgmock-dev vulkan-validationlayers locales
  libxml2-utils python3-opengl python3-pil xvfb xauth xdotool
)
lint_packages=(clang-format-19 clang-tidy-19 shellcheck eslint pyflakes3 mypy)
clang_packages=(clang-19)
sanitizer_packages=("${clang_packages[@]}" libclang-rt-19-dev)
packaging_packages=(dpkg-dev file)
# Chromium ships SwiftShader.
driver_packages=(chromium vulkan-validationlayers)

# CTest names are Suite.Test or Instance/Suite.Test/Parameter.
slow_tests='^([^./]*/)?Slow'

fail() {
  echo "error: $*" >&2
  exit 3
}

# Runs a step while no other script does.
exclusively() {
  mkdir -p "$build_dir"
  {
    flock 9
    "$@" 9>&-
  } 9>"$build_dir/.lock" </dev/null >&2
}

apt_get_as_root() {
  local as_root=()
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "sudo is missing. As root, run: apt-get $*"
    as_root=(sudo)
  fi
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=600 "$@"
}

# One unreachable source need not stop the others from supplying the packages.
update_package_lists() { apt_get_as_root update || true; }

install_missing() {
  command -v dpkg-query >/dev/null ||
    fail "the scripts need Debian. Install the equivalents of these and build with CMake: $*"

  local installed package missing=()
  # It fails for a package that it has never heard of, which is one more missing package.
  installed=$(dpkg-query --show --showformat='[${Package} ${db:Status-Status}]' "$@" 2>/dev/null) ||
    true
  for package; do
    [[ $installed == *"[$package installed]"* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing with apt-get: ${missing[*]}"
  update_package_lists
  apt_get_as_root install --yes --no-install-recommends "${missing[@]}" ||
    fail "could not install: ${missing[*]}"
}

# Installed, the package takes 2 GB, nearly all of it for tests of doubles.
unpack_piglit() {
  local folder=$build_dir/piglit
  [[ ! -d $folder ]] || return 0
  echo "Unpacking the shader tests of Debian's piglit package into $folder"
  rm -rf "$folder.partial"
  mkdir "$folder.partial"
  (
    cd "$folder.partial" &&
      { apt-get -q download piglit || { update_package_lists && apt-get -q download piglit; }; } &&
      dpkg-deb --fsys-tarfile piglit_*.deb |
      tar --extract --strip-components=5 --exclude='*/glsl-4.*' --exclude='*_64bit/*' \
        --wildcards './usr/lib/*/piglit/*.shader_test' &&
      rm piglit_*.deb
  ) || fail "could not unpack piglit"
  mv "$folder.partial" "$folder"
}

# configure [CACHE_ENTRY...]: runs CMake unless the cache has these entries already.
configure() {
  local cache=$build_dir/CMakeCache.txt entry flags=()
  # A build folder that was moved or copied with the checkout still points at the old one.
  if [[ ! -f $build_dir/build.ninja ]] ||
    ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$cache"; then
    flags=(--fresh -G Ninja -DCMAKE_UNITY_BUILD=ON -DINGOT_WARNINGS_AS_ERRORS=ON -DINGOT_BUILD_TESTS=OFF)
  fi
  for entry; do
    if ((${#flags[@]} > 0)) || ! grep -qxF "$entry" "$cache"; then flags+=("-D$entry"); fi
  done
  ((${#flags[@]} == 0)) || cmake -S "$root" -B "$build_dir" "${flags[@]}" ||
    fail "CMake could not configure $build_dir"
}

compile() {
  cmake --build "$build_dir" --target "$@" |
    sed --unbuffered '/^ninja: no work to do/d; /Re-checking globbed directories/d' ||
    fail "the build failed"
}

# Installs what the command needs, and builds it.
build_command() {
  exclusively install_missing "${product_packages[@]}"
  exclusively configure
  exclusively compile ingot
}

# configure_tests [PACKAGE...]: installs what the tests and benchmarks need, and turns them on.
configure_tests() {
  exclusively install_missing "${product_packages[@]}" "${test_packages[@]}" "$@"
  exclusively configure INGOT_BUILD_TESTS:BOOL=ON INGOT_WARNINGS_AS_ERRORS:BOOL=ON
}

configure_lint() { configure_tests "${lint_packages[@]}"; }

# configure_sanitizer NAME FLAG...: turns to the folder build-NAME, a clang build with asserts.
configure_sanitizer() {
  # libstdc++ 12's stable_sort calls a function that it has itself deprecated.
  local usual='-O1 -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS -Wno-deprecated-declarations'
  build_dir=$root/build-$1
  exclusively install_missing "${product_packages[@]}" "${test_packages[@]}" \
    "${sanitizer_packages[@]}"
  CC=clang-19 CXX=clang++-19 exclusively configure INGOT_BUILD_TESTS:BOOL=ON \
    INGOT_WARNINGS_AS_ERRORS:BOOL=OFF CMAKE_BUILD_TYPE:STRING=Sanitize \
    "CMAKE_CXX_FLAGS:STRING=$usual ${*:2}"
}

# One build serves the tests and the fuzzers. Two checks cannot be had: vptr needs the type
# information that glslang is built without, and function a prefix that the JIT's code lacks.
configure_address_sanitizer() {
  configure_sanitizer address -fsanitize=address,undefined,float-cast-overflow,fuzzer-no-link \
    -fno-sanitize=vptr,function -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp \
    "-fsanitize-coverage-allowlist=$root/tests/fuzz/coverage_allowlist.txt"
  # LLVM's inline allocator would poison memory that its uninstrumented library then hands out. And
  # Mesa's LLVM puts in a signal stack of its own, which the sanitizer would try to unmap.
  export ASAN_OPTIONS=allow_user_poisoning=0:use_sigaltstack=0 UBSAN_OPTIONS=print_stacktrace=1
  export LSAN_OPTIONS="print_suppressions=0:suppressions='$root/tests/support/leak_suppressions.txt'"
}

install_packaging_tools() { exclusively install_missing "${packaging_packages[@]}"; }

install_driver_packages() { exclusively install_missing "${driver_packages[@]}"; }

# Fails if it cannot. Run it exclusively.
install_newer_mesa() {
  [[ ! -f $newer_mesa_vendor ]] || return 0
  local conda
  conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  echo "Installing from conda-forge into $newer_mesa: mesalib mesa-llvmpipe"
  "$conda" create --quiet --yes --prefix "$newer_mesa" --override-channels --channel conda-forge \
    mesalib=26.2 mesa-llvmpipe=26.2
}

# run_tests quick|slow [CTEST_OPTION...]
run_tests() {
  local filter=--exclude-regex
  [[ $1 == quick ]] || filter=--tests-regex
  ctest --test-dir "$build_dir" --parallel "$(nproc)" --output-on-failure --no-tests=error \
    "$filter" "$slow_tests" "${@:2}"
}
