#include "passes/pack/resource_id.hpp"

#include "passes/pack/text.hpp"

namespace ingot {
namespace {

constexpr std::string_view path_characters = "/abcdefghijklmnopqrstuvwxyz0123456789_.-";
constexpr std::string_view namespace_characters = path_characters.substr(1);

bool leaves_its_folder(const ResourceId& id) {
  return id.name_space == ".." || id.path.starts_with('/') ||
         ('/' + id.path + '/').find("/../") != std::string::npos;
}

}  // namespace

ResourceId ResourceId::split(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return {.path = std::string(text)};
  return {std::string(colon == 0 ? vanilla_namespace : text.substr(0, colon)),
          std::string(text.substr(colon + 1))};
}

ResourceId ResourceId::parse(std::string_view text, const SourceLocation& location) {
  ResourceId id = split(text);
  if (id.is_valid()) return id;
  if (leaves_its_folder(id)) {
    throw InputError(location, "'{}' points outside its folder in the pack", printable(text))
        .with_hint("write it as namespace:path, with no '..' or leading '/'");
  }
  const InputError invalid(location, "'{}' is not a valid id", printable(text));
  if (const std::string lower = to_lower_ascii(text); split(lower).is_valid()) {
    throw invalid.with_hint("ids and file names are in lower case: '{}'", lower);
  }
  throw invalid.with_hint("an id is namespace:path, in a-z 0-9 _ . - and, in the path, /");
}

bool ResourceId::is_valid() const {
  return !path.empty() && path.find_first_not_of(path_characters) == std::string::npos &&
         name_space.find_first_not_of(namespace_characters) == std::string::npos &&
         !leaves_its_folder(*this);
}

ResourceId ResourceId::file(std::string_view folder, std::string_view extension) const {
  return {name_space, fmt::format("{}{}{}", folder, path, extension)};
}

}  // namespace ingot
