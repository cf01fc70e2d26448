// A profile as text, JSON, a page and a trace.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "passes/pack/json.hpp"
#include "reference/profile/comparison.hpp"
#include "reference/report/json_value.hpp"

namespace ingot {

inline constexpr std::size_t default_hot_lines = 10;

/// `most_lines` bounds each list of hot lines.
std::string profile_text(const ProfileReport& report, const ProfileReview& review = {},
                         std::size_t most_lines = default_hot_lines);

/// After the keys of `object`.
JsonValue profile_json(const ProfileReport& report, const ProfileReview& review = {},
                       std::size_t most_lines = default_hot_lines,
                       JsonValue object = json_object());

/// The times and counters in such JSON, for comparing. Throws InputError if it has no counters.
ProfileReport profile_from_json(const Json& json);

/// One file, with no script, that holds any heat maps.
std::string profile_page(std::string_view title, const ProfileReport& report,
                         const ProfileReview& review = {},
                         std::size_t most_lines = default_hot_lines);

/// In the Trace Event format, which Perfetto opens.
std::string profile_trace(const ProfileReport& report);

}  // namespace ingot
