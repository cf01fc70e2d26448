#include "passes/items/atlas.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "passes/items/atlas/packing.hpp"
#include "passes/items/atlas/sources.hpp"
#include "passes/items/atlas/sprite_image.hpp"
#include "passes/pack/missing_texture.hpp"
#include "passes/pack/png/chunks.hpp"
#include "raster/numerics.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/limits.hpp"
#include "raster/support/parallel.hpp"

namespace ingot {
namespace {

/// One sprite, from its files to its place.
struct AtlasEntry {
  ResourceId id;
  /// The picture, and then any two palettes.
  std::vector<PackFile> pngs;
  std::optional<PackFile> metadata;
  std::shared_ptr<SpriteImage> image;
  /// Why there is no image. Like the game, Ingot goes on without one.
  std::optional<InputError> failure;
};

InputError atlas_too_large(const SourceLocation& location) {
  return InputError(location, "the textures of the atlas do not fit the limits on one image")
      .with_hint("use fewer or smaller ones; --limit image-side=N and image-pixels=N raise them")
      .with_kind(ErrorKind::Unsupported);
}

/// Reads the files, one at a time as a pack stack needs, and checks the limits before decoding any.
std::vector<AtlasEntry> read_atlas_entries(const SpriteSources& sources, const PackStack& packs,
                                           Limit pixel_limit) {
  std::vector<AtlasEntry> entries;
  std::size_t bytes = 0;
  std::int64_t texels = 0;
  for (const auto& [id, files] : sources.sprites) {
    const std::vector<ResourceId> ids = files.all();
    // Wording the error for a missing file takes a search, which can wait until it is wanted.
    const auto is_missing = [&](const ResourceId& file) { return !packs.origin_of(file); };
    if (std::ranges::any_of(ids, is_missing)) continue;
    AtlasEntry& entry = entries.emplace_back(AtlasEntry{.id = id});
    try {
      for (const ResourceId& file : ids) {
        const PackFile& png = entry.pngs.emplace_back(packs.read(file, {}));
        bytes += png.bytes.size();
        const PngChunks header = read_png_chunks(png.bytes, png.name);
        texels += std::int64_t{header.width} * header.height;
      }
      if (!files.palettes) entry.metadata = packs.find_metadata_of(files.picture);
      if (entry.metadata) bytes += entry.metadata->bytes.size();
    } catch (const InputError& error) {
      entry.failure = error;
    }
    const auto check = [&source = files.source](Limit which, std::uint64_t needed) {
      if (!is_past_limit(which, needed)) return;
      throw limit_error(which, needed, source.location(), "the atlas")
          .with_kind(ErrorKind::Unsupported);
    };
    check(Limit::AtlasSprites, entries.size());
    check(pixel_limit, texels);
    check(Limit::AtlasBytes, bytes);
  }
  return entries;
}

void decode_atlas_entry(AtlasEntry& entry) {
  if (entry.failure) return;
  try {
    SpritePicture picture = decode_sprite_picture(entry.pngs[0]);
    if (entry.pngs.size() > 1) {
      const SpritePicture key = decode_sprite_picture(entry.pngs[1]);
      const SpritePicture colors = decode_sprite_picture(entry.pngs[2]);
      if (key.texels.size() != colors.texels.size()) {
        throw InputError({entry.pngs[2].name}, "the palette has {} colours, but its key has {}",
                         colors.texels.size(), key.texels.size());
      }
      recolor(picture, key, colors);
    }
    entry.image = std::make_shared<SpriteImage>(std::move(picture), entry.metadata);
  } catch (const InputError& error) {
    entry.failure = error;
  }
}

/// One sprite whose sides do not halve often enough limits the whole sheet.
int last_mip_level(const std::vector<SheetRectangle>& sizes) {
  int level = max_sprite_mip_level;
  for (const SheetRectangle& size : sizes) {
    level = std::min(level, std::countr_zero(static_cast<unsigned>(size.width | size.height)));
  }
  return level;
}

}  // namespace

Vec2<float> Sprite::uv(Vec2<float> fraction) const {
  const auto along = [](int start, int size, int sheet_size, float part) {
    const float first = static_cast<float>(start) / static_cast<float>(sheet_size);
    const float last = static_cast<float>(start + size) / static_cast<float>(sheet_size);
    return first + (last - first) * part;
  };
  return {along(x, width, sheet_width, fraction.x), along(y, height, sheet_height, fraction.y)};
}

FaceUv Sprite::face_uv(const FaceUv& sixteenths) const {
  const float shrink = is_padded ? 0 : 4 / static_cast<float>(std::max(sheet_width, sheet_height));
  const auto shrunk = [&](const Vec2<float>& end) {
    return uv(make_vec<2>([&](int i) {
      // The game averages the four corners, which rounds differently from halving a sum.
      const float from = sixteenths.from[i];
      const float to = sixteenths.to[i];
      const float middle = (from + from + to + to) / 4;
      return (end[i] + shrink * (middle - end[i])) / 16;
    }));
  };
  return {shrunk(sixteenths.from), shrunk(sixteenths.to)};
}

class Atlas::Sheet {
 public:
  Sheet(const Assets& assets, AtlasKind kind, const std::optional<ResourceId>& only)
      : packs_(&assets.packs()), sources_(list_sprite_sources(assets, kind)) {
    if (only) {
      std::erase_if(sources_.sprites, [&](const auto& entry) { return entry.first != *only; });
    }
    // Items can do without their sheet, so theirs gives up before a long decode that may not fit.
    std::vector<AtlasEntry> entries = read_atlas_entries(
        sources_, *packs_,
        kind == AtlasKind::Items && !only ? Limit::ImagePixels : Limit::AtlasPixels);
    parallel_for_each_index(entries.size(), [&](std::size_t i) { decode_atlas_entry(entries[i]); });
    for (const AtlasEntry& entry : entries) {
      if (entry.failure) failures_.emplace(entry.id, *entry.failure);
    }
    std::erase_if(entries, [](const AtlasEntry& entry) { return entry.failure.has_value(); });
    entries.push_back(
        {.id = {.path = "missingno"},
         .image = std::make_shared<SpriteImage>(SpritePicture::of(missing_texture()))});
    stitch(entries, kind);
  }

  [[nodiscard]] bool lists(const ResourceId& id) const { return sources_.sprites.contains(id); }

  const Sprite& sprite(const Reference& wanted) {
    const auto found = sprites_.find(wanted.id);
    if (found == sprites_.end()) reject(wanted);
    const Sprite& sprite = found->second;
    if (sprite.image->is_animated()) shown_.try_emplace(&sprite, sprite.image->moment(0));
    return sprite;
  }

  std::shared_ptr<const Texture> texture(std::int64_t ticks) {
    // Earlier frames may still hold the old texture, so changes go to a copy.
    std::shared_ptr<Texture> changed;
    for (auto& [sprite, shown] : shown_) {
      const AnimationMoment moment = sprite->image->moment(ticks);
      if (moment == shown) continue;
      if (!changed) changed = std::make_shared<Texture>(*texture_);
      sprite->image->paint(moment, changed->writable_words(), sprite->sheet_height, sprite->x,
                           sprite->y, padding_);
      shown = moment;
    }
    if (changed) texture_ = std::move(changed);
    return texture_;
  }

 private:
  void stitch(std::vector<AtlasEntry>& entries, AtlasKind kind) {
    std::vector<AtlasEntry*> order;
    order.reserve(entries.size());
    for (AtlasEntry& entry : entries) order.push_back(&entry);
    // The game compares paths before namespaces.
    std::ranges::stable_sort(order, {}, [](const AtlasEntry* entry) {
      return std::tie(entry->id.path, entry->id.name_space);
    });
    std::vector<SheetRectangle> sizes;
    sizes.reserve(order.size());
    for (const AtlasEntry* entry : order) {
      sizes.push_back({.width = entry->image->width(), .height = entry->image->height()});
    }
    const int last_level = kind == AtlasKind::Items ? 0 : last_mip_level(sizes);
    if (packs_->game().pads_sprites) padding_ = 1 << last_level;
    const std::optional<SheetLayout> layout = pack_sheet(sizes, padding_);
    if (!layout) throw atlas_too_large({largest_picture(entries)});

    Texture sheet(Format::Rgba8, layout->width, layout->height, last_level + 1);
    const TexelWords<std::uint32_t> texels = sheet.writable_words();
    parallel_for_each_index(order.size(), [&](std::size_t i) {
      SpriteImage& image = *order[i]->image;
      image.make_mip_levels(last_level);
      image.paint(image.moment(0), texels, layout->height, layout->places[i].x, layout->places[i].y,
                  padding_);
    });
    texture_ = std::make_shared<const Texture>(std::move(sheet));

    for (std::size_t i = 0; i < order.size(); ++i) {
      const SheetRectangle& place = layout->places[i];
      sprites_.emplace(order[i]->id,
                       Sprite{place.x, place.y, place.width, place.height, layout->width,
                              layout->height, order[i]->image, padding_ > 0});
    }
  }

  static std::string largest_picture(const std::vector<AtlasEntry>& entries) {
    const auto largest = std::ranges::max_element(entries, {}, [](const AtlasEntry& entry) {
      return entry.pngs.empty() ? 0 : std::max(entry.image->width(), entry.image->height());
    });
    return largest->pngs.front().name;
  }

  [[noreturn]] void reject(const Reference& wanted) const {
    if (const auto failure = failures_.find(wanted.id); failure != failures_.end()) {
      throw InputError(failure->second);
    }
    reject_sprite(wanted, sources_, *packs_);
  }

  const PackStack* packs_;
  SpriteSources sources_;
  /// Texels around each sprite: one at the last mip level.
  int padding_ = 0;
  std::map<ResourceId, Sprite> sprites_;
  std::map<ResourceId, InputError> failures_;
  /// What the texture holds for each animated sprite in use.
  std::map<const Sprite*, AnimationMoment> shown_;
  std::shared_ptr<const Texture> texture_;
};

Atlas::Atlas(const Assets& assets, AtlasKind kind, std::optional<ResourceId> only)
    : assets_(&assets), kind_(kind), only_(std::move(only)) {}
Atlas::~Atlas() = default;

bool Atlas::lists(const ResourceId& id) { return sheet().lists(id); }

const Sprite& Atlas::sprite(const Reference& id) { return sheet().sprite(id); }

std::shared_ptr<const Texture> Atlas::texture(std::int64_t ticks) {
  const FloatEnvironment environment;
  return sheet().texture(ticks);
}

Atlas::Sheet& Atlas::sheet() {
  if (!sheet_) sheet_ = std::make_unique<Sheet>(*assets_, kind_, only_);
  return *sheet_;
}

}  // namespace ingot
