// Which of the compiler's sanitizers this build has. g++ and clang say so in different ways.
#pragma once

#ifdef __has_feature
#define INGOT_HAS_FEATURE(name) __has_feature(name)
#else
#define INGOT_HAS_FEATURE(name) 0
#endif

namespace ingot {

#if defined(__SANITIZE_THREAD__) || INGOT_HAS_FEATURE(thread_sanitizer)
inline constexpr bool has_thread_sanitizer = true;
#else
inline constexpr bool has_thread_sanitizer = false;
#endif

/// They only follow memory that comes straight from the standard allocator.
#if defined(__SANITIZE_ADDRESS__) || INGOT_HAS_FEATURE(address_sanitizer)
inline constexpr bool has_sanitizer = true;
#else
inline constexpr bool has_sanitizer = has_thread_sanitizer;
#endif

}  // namespace ingot
