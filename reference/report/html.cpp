#include "reference/report/html.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace ingot {
namespace {

constexpr std::string_view page_template =
#include "page.inc"
    ;
constexpr std::string_view results_tag = R"(<script id="results" type="application/json">)";

}  // namespace

std::string html_page(std::string_view json) {
  const std::size_t place = page_template.find(results_tag) + results_tag.size();
  std::string page(page_template.substr(0, place));
  // JSON has '<' only within strings. Without it, no text can end the element.
  for (const char c : json) {
    if (c == '<') {
      page += "\\u003c";
    } else {
      page += c;
    }
  }
  return page.append(page_template.substr(place));
}

std::string_view json_in_page(std::string_view text) {
  const std::size_t place = text.find(results_tag);
  if (place == std::string_view::npos) return text;
  text.remove_prefix(place + results_tag.size());
  return text.substr(0, text.find('<'));
}

std::string to_base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - start);
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < count; ++i) {
      group |= std::uint32_t{static_cast<std::uint8_t>(bytes[start + i])} << (16 - 8 * i);
    }
    for (std::size_t i = 0; i < 4; ++i) {
      text += i <= count ? digits[(group >> (18 - 6 * i)) & 63U] : '=';
    }
  }
  return text;
}

}  // namespace ingot
