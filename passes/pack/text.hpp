// Text as people save it, and the wording of messages about it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "raster/support/utf8.hpp"

namespace ingot {

inline constexpr std::string_view utf8_byte_order_mark = "\xef\xbb\xbf";

/// Without a UTF-8 byte order mark, and with every line ended by LF. Other bytes stay as they are.
/// Throws InputError for UTF-16, UTF-32 and binary data.
std::string normalise_text(std::string_view bytes, const std::string& file);

/// The character that starts `text`, for a message: "U+00A0 (a no-break space)".
std::string describe_character(std::string_view text);

std::string to_lower_ascii(std::string_view text);

/// Nothing unless all of the text is one decimal integer.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// Removes the text up to the first `separator`, or all of it, and returns that piece without the
/// separator.
std::string_view take_until(std::string_view& text, char separator);

/// The candidate that `name` is most likely a slip for, if any is near enough.
std::optional<std::string> closest_match(std::string_view name,
                                         std::span<const std::string> candidates);

/// "1 frame" or "2 frames".
std::string counted(std::size_t count, std::string_view noun);

/// "'a', 'b' and 'c'". A long list is cut short, with a count of the rest.
std::string quoted_list(std::span<const std::string> names);

/// A hint for an unknown name: "did you mean 'x'?" if one is near, else a list of the choices.
std::string suggest(std::string_view name, std::span<const std::string> choices);

}  // namespace ingot
