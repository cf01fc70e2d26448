// The HTML report: one fixed page, which draws the results that are embedded in it as JSON.
#pragma once

#include <string>
#include <string_view>

namespace ingot {

std::string html_page(std::string_view json);

/// The JSON in such a page. Any other text comes back as it is.
std::string_view json_in_page(std::string_view text);

std::string to_base64(std::string_view bytes);

}  // namespace ingot
