#include "reference/golden/png_deflate.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <functional>
#include <queue>
#include <vector>

namespace ingot {
namespace {

constexpr std::size_t pixel_bytes = 4;
constexpr std::size_t min_repeat_bytes = 2 * pixel_bytes;
/// The format's longest is 258.
constexpr std::size_t max_repeat_bytes = 256;
constexpr std::size_t window_bytes = 32768;
constexpr int max_code_bits = 15;

constexpr std::uint32_t end_of_block = 256;
constexpr std::uint32_t first_length_symbol = 257;
constexpr std::size_t literal_symbols = 286;
constexpr std::size_t distance_symbols = 30;

template <class Word>
Word load_word(const std::uint8_t* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

struct Bits {
  std::uint32_t value = 0;
  std::uint32_t count = 0;
};

/// A length or a distance: the symbol of its range, and its place in that range.
struct RangeSymbol {
  std::uint16_t place = 0;
  std::uint8_t place_bits = 0;
  std::uint8_t number = 0;
};

/// Both kinds of range double in size after every 2^`StepBits` symbols.
template <std::uint32_t StepBits>
RangeSymbol range_of(std::size_t value) {
  const auto bits = static_cast<std::uint32_t>(std::bit_width(value >> StepBits | 1U)) - 1;
  return {static_cast<std::uint16_t>(value & ((1U << bits) - 1)), static_cast<std::uint8_t>(bits),
          static_cast<std::uint8_t>((bits << StepBits) + (value >> bits))};
}

struct Repeat {
  std::uint32_t start = 0;
  std::uint32_t end = 0;
  RangeSymbol length;
  RangeSymbol distance;
};

/// Greedy. It tries the pixel before, then the latest place whose two pixels had the same hash.
std::vector<Repeat> find_repeats(std::span<const std::uint8_t> rows, std::size_t row_bytes) {
  constexpr int hash_bits = 13;
  std::vector<std::uint32_t> latest(std::size_t{1} << hash_bits);
  std::vector<Repeat> repeats;
  const std::uint8_t* bytes = rows.data();
  for (std::size_t end = row_bytes; end <= rows.size(); end += row_bytes) {
    // The very first pixel has nothing before it.
    std::size_t at = std::max(end - row_bytes + 1, 1 + pixel_bytes);
    while (at + min_repeat_bytes <= end) {
      const auto pair = load_word<std::uint64_t>(bytes + at);
      std::uint32_t& seen = latest[(pair * 0x9e3779b97f4a7c15U) >> (64 - hash_bits)];
      const bool runs = load_word<std::uint64_t>(bytes + at - pixel_bytes) == pair;
      const std::size_t from = runs ? at - pixel_bytes : seen;
      seen = static_cast<std::uint32_t>(at);
      if (load_word<std::uint64_t>(bytes + from) != pair || at - from > window_bytes) {
        at += pixel_bytes;
        continue;
      }
      const std::size_t longest = std::min(max_repeat_bytes, end - at);
      std::size_t length = min_repeat_bytes;
      while (length < longest && load_word<std::uint32_t>(bytes + from + length) ==
                                     load_word<std::uint32_t>(bytes + at + length)) {
        length += pixel_bytes;
      }
      Repeat& repeat = repeats.emplace_back();
      repeat.start = static_cast<std::uint32_t>(at);
      repeat.end = static_cast<std::uint32_t>(at + length);
      repeat.length = range_of<2>(length - 3);
      repeat.distance = range_of<1>(at - from - 1);
      at += length;
    }
  }
  return repeats;
}

/// Huffman's, which may be too long. At least two symbols must occur.
std::vector<std::uint32_t> code_lengths(std::span<const std::uint32_t> counts) {
  using Node = std::pair<std::uint32_t, std::size_t>;
  std::priority_queue<Node, std::vector<Node>, std::greater<>> rarest;
  for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
    if (counts[symbol] != 0) rarest.emplace(counts[symbol], symbol);
  }
  std::vector<std::size_t> parents(counts.size());
  while (rarest.size() > 1) {
    std::uint32_t weight = 0;
    for (int child = 0; child < 2; ++child) {
      weight += rarest.top().first;
      parents[rarest.top().second] = parents.size();
      rarest.pop();
    }
    rarest.emplace(weight, parents.size());
    parents.push_back(0);
  }
  std::vector<std::uint32_t> depths(parents.size());
  for (std::size_t node = parents.size(); node-- > 0;) {
    if (parents[node] != 0) depths[node] = depths[parents[node]] + 1;
  }
  depths.resize(counts.size());
  return depths;
}

/// A code is stored from its highest bit.
Bits reversed(std::uint32_t code, std::uint32_t count) {
  Bits result{0, count};
  for (std::uint32_t bit = 0; bit < count; ++bit)
    result.value = result.value << 1 | (code >> bit & 1);
  return result;
}

/// The canonical code for symbols of these frequencies.
std::vector<Bits> make_code(std::vector<std::uint32_t> counts) {
  // Some readers refuse a code of fewer than two symbols.
  ++counts[0];
  ++counts[1];
  std::vector<std::uint32_t> lengths = code_lengths(counts);
  while (std::ranges::max(lengths) > max_code_bits) {
    for (std::uint32_t& count : counts) count = (count + 3) / 4;
    lengths = code_lengths(counts);
  }
  std::vector<Bits> code(counts.size());
  std::uint32_t next = 0;
  for (std::uint32_t length = 1; length <= max_code_bits; ++length, next *= 2) {
    for (std::size_t symbol = 0; symbol < code.size(); ++symbol) {
      if (lengths[symbol] == length) code[symbol] = reversed(next++, length);
    }
  }
  return code;
}

/// Needs eight bytes of room past what is written.
class BitWriter {
 public:
  explicit BitWriter(char* output) : next_(output) {}

  /// Up to 56 bits between flushes.
  void add(Bits bits) {
    pending_ |= std::uint64_t{bits.value} << count_;
    count_ += bits.count;
  }

  void flush() {
    std::memcpy(next_, &pending_, sizeof pending_);
    next_ += count_ / 8;
    pending_ >>= count_ & ~7U;
    count_ %= 8;
  }

  void write(Bits bits) {
    add(bits);
    flush();
  }

  /// Returns the end of what has been written.
  char* pad_to_byte() {
    write({0, (8 - count_) % 8});
    return next_;
  }

 private:
  char* next_;
  std::uint64_t pending_ = 0;
  std::uint32_t count_ = 0;
};

struct BlockCodes {
  std::vector<Bits> literals;
  std::vector<Bits> distances;
};

/// Calls `on_bytes` with each stretch between repeats, and `on_repeat` with each repeat, in order.
void for_each_token(std::span<const std::uint8_t> rows, std::span<const Repeat> repeats,
                    const auto& on_bytes, const auto& on_repeat) {
  std::size_t at = 0;
  for (const Repeat& repeat : repeats) {
    on_bytes(rows.subspan(at, repeat.start - at));
    on_repeat(repeat);
    at = repeat.end;
  }
  on_bytes(rows.subspan(at));
}

BlockCodes choose_codes(std::span<const std::uint8_t> rows, std::span<const Repeat> repeats) {
  // A table for each channel, so that no count waits for the one before.
  std::array<std::array<std::uint32_t, literal_symbols>, pixel_bytes> counts{};
  std::vector<std::uint32_t> distances(distance_symbols);
  const auto count_bytes = [&](std::span<const std::uint8_t> bytes) {
    for (; bytes.size() >= pixel_bytes; bytes = bytes.subspan(pixel_bytes)) {
      for (std::size_t i = 0; i < pixel_bytes; ++i) ++counts[i][bytes[i]];
    }
    for (const std::uint8_t byte : bytes) ++counts[0][byte];
  };
  for_each_token(rows, repeats, count_bytes, [&](const Repeat& repeat) {
    ++counts[0][first_length_symbol + repeat.length.number];
    ++distances[repeat.distance.number];
  });
  std::vector<std::uint32_t> literals(literal_symbols);
  for (const auto& channel : counts) {
    std::ranges::transform(literals, channel, literals.begin(), std::plus{});
  }
  literals[end_of_block] = 1;
  return {make_code(std::move(literals)), make_code(std::move(distances))};
}

void write_block_header(const BlockCodes& codes, bool is_last, BitWriter& writer) {
  constexpr std::uint32_t has_its_own_codes = 2;
  constexpr std::uint32_t length_symbols = 19;
  writer.add({is_last ? 1U : 0U, 1});
  writer.add({has_its_own_codes, 2});
  writer.add({literal_symbols - first_length_symbol, 5});
  writer.add({distance_symbols - 1, 5});
  writer.write({length_symbols - 4, 4});
  // Every length takes four bits. The three symbols for runs of lengths come first, and go unused.
  for (std::uint32_t i = 0; i < length_symbols; ++i) writer.write({i < 3 ? 0U : 4U, 3});
  for (const Bits& code : codes.literals) writer.write(reversed(code.count, 4));
  for (const Bits& code : codes.distances) writer.write(reversed(code.count, 4));
}

/// The writer is a copy, and all is inlined, so that its state stays in registers.
[[gnu::flatten]] BitWriter write_tokens(std::span<const std::uint8_t> rows,
                                        std::span<const Repeat> repeats, const BlockCodes& codes,
                                        BitWriter writer) {
  const Bits* literals = codes.literals.data();
  const Bits* distances = codes.distances.data();
  const auto write_bytes = [&](std::span<const std::uint8_t> bytes) {
    for (; bytes.size() >= 3; bytes = bytes.subspan(3)) {
      writer.add(literals[bytes[0]]);
      writer.add(literals[bytes[1]]);
      writer.write(literals[bytes[2]]);
    }
    for (const std::uint8_t byte : bytes) writer.write(literals[byte]);
  };
  for_each_token(rows, repeats, write_bytes, [&](const Repeat& repeat) {
    writer.add(literals[first_length_symbol + repeat.length.number]);
    writer.add({repeat.length.place, repeat.length.place_bits});
    writer.add(distances[repeat.distance.number]);
    writer.write({repeat.distance.place, repeat.distance.place_bits});
  });
  writer.write(literals[end_of_block]);
  return writer;
}

}  // namespace

void deflate_rows(std::span<const std::uint8_t> rows, std::size_t width, bool ends_stream,
                  std::string& output) {
  const std::vector<Repeat> repeats = find_repeats(rows, 1 + width * pixel_bytes);
  const BlockCodes codes = choose_codes(rows, repeats);

  constexpr std::size_t overhead_bytes = 256;
  static thread_local std::vector<char> block;
  block.resize(std::max(block.size(), rows.size() * max_code_bits / 8 + overhead_bytes));
  BitWriter writer(block.data());
  write_block_header(codes, ends_stream, writer);
  writer = write_tokens(rows, repeats, codes, writer);
  if (!ends_stream) {
    // An empty stored block, whose length lies on a byte boundary.
    writer.write({0, 3});
    writer.pad_to_byte();
    writer.write({0xffff0000U, 32});
  }
  output.append(block.data(), writer.pad_to_byte());
}

}  // namespace ingot
