#include "table/block_file.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "halma/error.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace halma {
namespace {

static_assert(std::endian::native == std::endian::little, "files hold little-endian words");

constexpr std::uint64_t kWord = 8;
constexpr std::uint64_t kBlockSize = 1024;
constexpr std::uint64_t kBlockWords = kBlockSize / kWord;
constexpr std::uint64_t kBlockPayload = kBlockSize - kWord;
constexpr std::uint64_t kBlocksAtOnce = 8192;

// The words that open a file. The variant's text and the fields follow, and the header ends as a block does.
enum HeaderWord : std::uint8_t { kMagic, kVersion, kPayloadSize, kVariantSize, kFieldCount, kFixedWords };
constexpr std::uint64_t kMostInHeader = 1 << 16;

constexpr std::uint64_t units(std::uint64_t size, std::uint64_t unit) { return (size + unit - 1) / unit; }

// Of all words but the last, which is where it goes. Each step is a bijection, so a change to one word always shows.
std::uint64_t checksum(std::span<const std::uint64_t> words, std::uint64_t seed) {
  std::array<std::uint64_t, 4> lanes{};
  for (; words.size() > lanes.size(); words = words.subspan(lanes.size()))
    for (std::size_t i = 0; i < lanes.size(); ++i) lanes[i] = scramble(lanes[i] ^ words[i]);
  for (std::size_t i = 0; i + 1 < words.size(); ++i) lanes[i] = scramble(lanes[i] ^ words[i]);
  for (const std::uint64_t lane : lanes) seed = scramble(seed) ^ lane;
  return seed;
}

std::uint64_t first_field_word(std::uint64_t variant_size) { return kFixedWords + units(variant_size, kWord); }

std::uint64_t header_size(std::uint64_t variant_size, std::uint64_t fields) {
  return kBlockSize * units(kWord * (first_field_word(variant_size) + fields + 1), kBlockSize);
}

double share(std::uint64_t part, std::uint64_t whole) { return static_cast<double>(part) / static_cast<double>(whole); }

}  // namespace

double block_file_bytes(double payload_bytes) { return payload_bytes / kBlockPayload * kBlockSize; }

void write_block_file(const std::filesystem::path& path, const FileKind& kind, const FileHeader& header, Bytes payload,
                      const OnFraction& on_fraction) {
  DraftFile draft(path);
  Words words{0, kind.version, payload.size(), header.variant.size(), header.fields.size()};
  words.resize(first_field_word(header.variant.size()));
  words.insert(words.end(), header.fields.begin(), header.fields.end());
  words.resize(header_size(header.variant.size(), header.fields.size()) / kWord);
  std::memcpy(&words[kMagic], kind.magic.data(), kWord);
  std::memcpy(&words[kFixedWords], header.variant.data(), header.variant.size());
  // Seeded so, a block is valid only at its own place in its own file.
  const std::uint64_t first_seed = words.back() = checksum(words, 0);
  const std::uint64_t blocks = units(payload.size(), kBlockPayload);
  for (std::uint64_t number = 0; number < blocks; ++number) {
    if (number % kBlocksAtOnce == 0) on_fraction(share(number, blocks));
    const Bytes rest = payload.subspan(number * kBlockPayload);
    words.resize(words.size() + kBlockWords);
    const std::span block = std::span(words).last(kBlockWords);
    std::memcpy(block.data(), rest.data(), std::min<std::uint64_t>(rest.size(), kBlockPayload));
    block.back() = checksum(block, first_seed + number);
    if ((number + 1) % kBlocksAtOnce != 0 && number + 1 < blocks) continue;
    draft.append(std::as_bytes(std::span(words)));
    words.clear();
  }
  draft.commit();
}

BlockFile::BlockFile(const std::filesystem::path& path, const FileKind& kind) : kind_(kind), file_(path) {
  read_header();
  const std::uint64_t expected = header_size_ + kBlockSize * units(payload_size_, kBlockPayload);
  if (payload_size_ > file_.size() || file_.size() != expected) {
    fail_as_damaged(std::string(file_.size() < expected ? "it is cut short, with " : "it is too long, with ") +
                    std::to_string(file_.size()) + " bytes instead of " + std::to_string(expected));
  }
}

void BlockFile::read_header() {
  Words words(kBlockWords);
  const bool is_whole = file_.read(0, std::as_writable_bytes(std::span(words)));
  const std::string noun(kind_.noun);
  if (std::memcmp(&words[kMagic], kind_.magic.data(), kWord) != 0)
    throw FileError(path_text(path()) + " is not a halma " + noun + (file_.size() == 0 ? ": it is empty" : ""));
  if (!is_whole) fail_as_damaged("it is cut short, within its header");
  if (words[kVersion] != kind_.version) {
    throw FileError(path_text(path()) + " is a " + noun + " in format " + std::to_string(words[kVersion]) +
                    ", but this release of halma reads format " + std::to_string(kind_.version));
  }
  const std::uint64_t variant_size = words[kVariantSize];
  const std::uint64_t fields = words[kFieldCount];
  if (variant_size > kMostInHeader || fields > kMostInHeader) fail_as_damaged("its header makes no sense");
  header_size_ = header_size(variant_size, fields);
  words.resize(header_size_ / kWord);
  if (!file_.read(0, std::as_writable_bytes(std::span(words)))) fail_as_damaged("it is cut short, within its header");
  header_checksum_ = checksum(words, 0);
  if (words.back() != header_checksum_) fail_as_damaged("its header does not match its checksum");
  payload_size_ = words[kPayloadSize];
  header_.variant.assign(reinterpret_cast<const char*>(&words[kFixedWords]), variant_size);
  for (std::uint64_t i = 0; i < fields; ++i) header_.fields.push_back(words[first_field_word(variant_size) + i]);
}

Rules BlockFile::rules() const {
  try {
    return Rules(header_.variant);
  } catch (const VariantError&) {
    throw FileError(path_text(path()) + " is a " + std::string(kind_.noun) + " of " + text::quote(header_.variant) +
                    ", which this release of halma does not know");
  }
}

std::uint8_t BlockFile::at(std::uint64_t offset) const {
  return static_cast<std::uint8_t>(word(offset / kWord) >> 8 * (offset % kWord));
}

std::uint64_t BlockFile::word(std::uint64_t index) const {
  std::array<std::uint64_t, kBlockWords> block;
  read_blocks(index / (kBlockWords - 1), block);
  return block[index % (kBlockWords - 1)];
}

void BlockFile::read_all(std::span<std::uint8_t> payload, const OnFraction& on_fraction) const {
  constexpr std::uint64_t kBlocksInOneRead = 64;
  Words words;
  const std::uint64_t blocks = units(payload_size_, kBlockPayload);
  for (std::uint64_t number = 0; number < blocks; ++number) {
    if (number % kBlocksAtOnce == 0) on_fraction(share(number, blocks));
    if (number % kBlocksInOneRead == 0) {
      words.resize(kBlockWords * std::min(blocks - number, kBlocksInOneRead));
      read_blocks(number, words);
    }
    const std::uint64_t* block = &words[number % kBlocksInOneRead * kBlockWords];
    const std::uint64_t start = number * kBlockPayload;
    if (!payload.empty()) std::memcpy(&payload[start], block, std::min(payload_size_ - start, kBlockPayload));
  }
}

void BlockFile::fail_as_damaged(const std::string& cause) const {
  throw FileError("the " + std::string(kind_.noun) + " " + path_text(path()) + " is damaged: " + cause +
                  "; delete it and " + std::string(kind_.verb) + " again");
}

void BlockFile::read_blocks(std::uint64_t first, std::span<std::uint64_t> blocks) const {
  if (!file_.read(header_size_ + first * kBlockSize, std::as_writable_bytes(blocks)))
    fail_as_damaged("it was cut short while in use");
  for (std::uint64_t number = first; !blocks.empty(); ++number, blocks = blocks.subspan(kBlockWords)) {
    if (blocks[kBlockWords - 1] != checksum(blocks.first(kBlockWords), header_checksum_ + number))
      fail_as_damaged("block " + std::to_string(number) + " does not match its checksum");
  }
}

}  // namespace halma
