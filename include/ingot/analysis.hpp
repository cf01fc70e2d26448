// What a frame costs, and what in it may differ between GPUs.
//
//   profile_frames, count_frame, profile_text, check_budget   times and counters of each pass
//   Sanitizer, findings_text                                  undefined behaviour in GLSL
#pragma once

#include "reference/profile/count_frame.hpp"
#include "reference/profile/formats.hpp"
#include "reference/sanitize/sanitizer.hpp"
