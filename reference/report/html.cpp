#include "reference/report/html.hpp"

#include <openssl/evp.h>

#include <cstddef>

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
  // OpenSSL's closing zero falls on the string's own.
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                  reinterpret_cast<const unsigned char*>(bytes.data()),
                  static_cast<int>(bytes.size()));
  return text;
}

}  // namespace ingot
