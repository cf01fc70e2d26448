#include "passes/world/font.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "passes/items/game_json.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

constexpr std::uint32_t white_texel = 0xFFFFFFFF;
/// From the top of a line.
constexpr float text_baseline = 7;

/// The game's "uniform" and "jp" options are off, so a provider that needs one is left out.
bool needs_a_font_option(const Json& provider) {
  const std::optional<Json> filter = provider.find("filter");
  return filter && (filter->flag("uniform") || filter->flag("jp"));
}

}  // namespace

std::u32string decode_utf8(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) {
    const CodePoint next = first_code_point(text).value_or(CodePoint{U'\ufffd', 1});
    characters += next.value;
    text.remove_prefix(next.size_bytes);
  }
  return characters;
}

Font::Font(Assets& assets, const Reference& id) : assets_(&assets), id_(id.id) {
  std::vector<ResourceId> open;
  read_definitions(id, open);
}

void Font::read_definitions(const Reference& id, std::vector<ResourceId>& open) {
  if (std::ranges::find(open, id.id) != open.end()) {
    throw InputError(id.location, "font '{}' refers back to itself", id.id.short_name())
        .with_hint("remove this reference; a pack's font already adds to those of lower packs");
  }
  check_limit(Limit::FontDepth, open.size() + 1, id.location, "this chain of font references");
  // The first provider of a character wins, so a second reading could add nothing.
  if (!files_read_.insert(id.id).second) return;
  open.push_back(id.id);
  const ResourceId definition = id.id.file("font/", ".json");
  std::vector<PackFile> files = assets_->packs().read_all(definition, Limit::JsonBytes);
  // This throws, with the likeliest fix.
  if (files.empty()) files.push_back(assets_->packs().read(definition, id.location));
  for (const PackFile& file : std::views::reverse(files)) {
    const Json root =
        parse_json(file.bytes, file.name, JsonRules::GameMetadata, assets_->warning_sink());
    for (const Json& provider : root.at("providers").items()) {
      read_provider(provider, file.origin, open);
    }
  }
  open.pop_back();
}

void Font::read_provider(const Json& provider, Origin origin, std::vector<ResourceId>& open) {
  const std::vector<std::string> types{"bitmap", "space", "reference", "ttf", "unihex"};
  const std::string& type = types[provider.at("type").as_choice(types)];
  if (needs_a_font_option(provider)) return;
  if (type == "bitmap") {
    sources_.merge(read_bitmap(provider));
  } else if (type == "space") {
    sources_.merge(read_spaces(provider));
  } else if (type == "reference") {
    read_definitions(reference_in(provider.at("id")), open);
  } else if (origin == Origin::Pack) {
    assets_->warning_sink()({provider.location(), "font-provider",
                             fmt::format("Ingot does not draw '{}' fonts, so this provider is "
                                         "skipped; use a 'bitmap' provider",
                                         type)});
  }
}

Font::Sources Font::read_bitmap(const Json& provider) {
  provider.warn_of_misspelt_keys({"type", "file", "height", "ascent", "chars", "filter"},
                                 assets_->warning_sink());
  const Reference file = reference_in(provider.at("file"));
  const std::optional<Json> height = provider.find("height");
  const std::vector<Json> rows = provider.at("chars").items();
  Bitmap bitmap{.file = {file.id.file("textures/", ""), file.location},
                .height = height ? height->as_int() : 8,
                .ascent = provider.at("ascent").as_int(),
                .rows = static_cast<int>(rows.size())};
  if (bitmap.ascent > bitmap.height) {
    throw provider.at("ascent")
        .error("{} is more than the height, {}, which the game refuses", bitmap.ascent,
               bitmap.height)
        .with_hint("add clear rows below the glyphs, and raise 'height' to match");
  }
  Sources found;
  for (int row = 0; row < bitmap.rows; ++row) {
    const std::u32string characters = decode_utf8(rows[row].as_string());
    const int length = static_cast<int>(characters.size());
    if (row == 0) bitmap.columns = length;
    if (length != bitmap.columns) {
      throw rows[row]
          .error("this row has {} characters, but the first has {}", length, bitmap.columns)
          .with_hint("pad the rows with \\u0000");
    }
    for (int column = 0; column < length; ++column) {
      if (characters[column] != 0) found[characters[column]] = {bitmaps_.size(), column, row};
    }
  }
  if (bitmap.columns == 0) throw provider.at("chars").error("there are no characters");
  bitmaps_.push_back(std::move(bitmap));
  return found;
}

Font::Sources Font::read_spaces(const Json& provider) {
  Sources found;
  for (const JsonMember& member : provider.at("advances").members()) {
    const std::u32string characters = decode_utf8(member.key);
    if (characters.size() != 1) {
      throw InputError(member.key_location, "'{}' is not one character", printable(member.key))
          .with_hint("give each character an advance of its own");
    }
    found[characters[0]] = {.advance = member.value.as_float()};
  }
  return found;
}

const Glyph& Font::glyph(char32_t character, const SourceLocation& used_at) {
  if (const auto known = glyphs_.find(character); known != glyphs_.end()) return known->second;
  const auto found = sources_.find(character);
  if (found == sources_.end()) {
    assets_->warning_sink()(
        {used_at, "missing-glyph",
         fmt::format("font '{}' has no glyph for U+{:04X}, so a box is drawn; add one in a pack, "
                     "or give the game's jar with --base",
                     id_.short_name(), static_cast<std::uint32_t>(character))});
    return glyphs_[character] = missing_glyph();
  }
  const Source& source = found->second;
  return glyphs_[character] =
             source.bitmap ? cut_glyph(bitmaps_[*source.bitmap], source) : Glyph{source.advance};
}

Glyph Font::cut_glyph(const Bitmap& bitmap, const Source& source) {
  const Texture& picture = *assets_->texture(bitmap.file).texture;
  const int width = picture.width() / bitmap.columns;
  const int height = picture.height() / bitmap.rows;
  if (std::min(width, height) < 1 || std::max(width, height) > glyph_page_size) {
    throw InputError(bitmap.file.location,
                     "{} columns and {} rows of this {}x{} picture give glyphs of {}x{}",
                     bitmap.columns, bitmap.rows, picture.width(), picture.height(), width, height)
        .with_hint("the game draws glyphs from 1x1 to {0}x{0}", glyph_page_size);
  }
  std::vector<std::uint32_t> texels;
  int inked_width = 0;
  for (int y = 0; y < height; ++y) {
    const std::uint32_t* row = picture.words().row(source.row * height + y);
    for (int x = 0; x < width; ++x) {
      texels.push_back(row[source.column * width + x]);
      if (texels.back() >> 24U != 0) inked_width = std::max(inked_width, x + 1);
    }
  }
  // A negative height gives a negative advance, with which packs move text to the left.
  const float scale = static_cast<float>(bitmap.height) / static_cast<float>(height);
  return {.advance = static_cast<float>(
              std::trunc(0.5 + static_cast<double>(static_cast<float>(inked_width) * scale)) + 1),
          .place = pages_.add(width, height, texels, bitmap.file.location),
          .top = text_baseline - static_cast<float>(bitmap.ascent),
          .width = static_cast<float>(width) * scale,
          .height = static_cast<float>(height) * scale};
}

const Glyph& Font::missing_glyph() {
  if (!missing_) missing_ = box_glyph(0);
  return *missing_;
}

const Glyph& Font::solid_glyph() {
  if (!solid_) solid_ = box_glyph(white_texel);
  return *solid_;
}

Glyph Font::box_glyph(std::uint32_t inside) {
  constexpr int width = 5;
  constexpr int height = 8;
  std::vector<std::uint32_t> texels;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      texels.push_back(x % (width - 1) == 0 || y % (height - 1) == 0 ? white_texel : inside);
    }
  }
  return {.advance = width + 1,
          .place = pages_.add(width, height, texels, {}),
          .width = width,
          .height = height};
}

}  // namespace ingot
