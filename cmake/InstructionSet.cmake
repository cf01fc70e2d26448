# Chooses the one instruction set of this build, and sets ingot_isa_flags. There is no run-time
# dispatch: the linker could merge an AVX copy of an inline function into baseline code.
include(CheckCXXSourceRuns)

if(NOT INGOT_ISA)
  set(default_isa portable)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    set(default_isa neon)
  elseif(NOT CMAKE_CROSSCOMPILING)
    check_cxx_source_runs(
      "int main() { return !(__builtin_cpu_supports(\"avx2\") && __builtin_cpu_supports(\"fma\")); }"
      INGOT_HOST_HAS_X86_64_V3)
    if(INGOT_HOST_HAS_X86_64_V3)
      set(default_isa x86-64-v3)
    endif()
  endif()
  set(INGOT_ISA ${default_isa} CACHE STRING "x86-64-v3, x86-64-v4, neon or portable" FORCE)
endif()

if(INGOT_ISA MATCHES "^x86-64-v[34]$")
  set(ingot_isa_flags -march=${INGOT_ISA})
  if(INGOT_ISA STREQUAL x86-64-v4 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # g++ 12 warns of its own AVX-512 intrinsics (GCC bug 105593).
    list(APPEND ingot_isa_flags -Wno-maybe-uninitialized -Wno-uninitialized)
  endif()
elseif(INGOT_ISA MATCHES "^(neon|portable)$")
  set(ingot_isa_flags "")
else()
  message(FATAL_ERROR "INGOT_ISA is '${INGOT_ISA}'; use x86-64-v3, x86-64-v4, neon or portable")
endif()
