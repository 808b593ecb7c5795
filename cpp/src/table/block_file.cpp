#include "table/block_file.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "halma/error.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace halma {
namespace {

static_assert(std::endian::native == std::endian::little, "files hold little-endian words");

constexpr std::uint64_t kWord = 8;
constexpr std::uint64_t kBlockSize = 1024;
constexpr std::uint64_t kBlockPayload = kBlockSize - kWord;
constexpr std::uint64_t kBlocksAtOnce = 8192;

// The words that open a file. The variant's text and the fields follow, and the header ends as a block does.
enum HeaderWord : std::uint8_t { kMagic, kVersion, kPayloadSize, kVariantSize, kFieldCount, kFixedWords };
constexpr std::uint64_t kMostInHeader = 1 << 16;

std::uint64_t word_at(const std::uint8_t* bytes, std::uint64_t index = 0) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes + kWord * index, kWord);
  return word;
}

void put_word(std::uint8_t* bytes, std::uint64_t index, std::uint64_t word) {
  std::memcpy(bytes + kWord * index, &word, kWord);
}

constexpr std::uint64_t units(std::uint64_t size, std::uint64_t unit) { return (size + unit - 1) / unit; }

// Of all words but the last, which is where it goes. Each step is a bijection, so a change to one word always shows.
std::uint64_t checksum(const std::uint8_t* bytes, std::uint64_t size, std::uint64_t seed) {
  std::array<std::uint64_t, 4> lanes{};
  const std::uint64_t words = size / kWord - 1;
  for (std::uint64_t first = 0; first < words; first += lanes.size())
    for (std::uint64_t i = 0; i < lanes.size(); ++i)
      if (first + i < words) lanes[i] = scramble(lanes[i] ^ word_at(bytes, first + i));
  for (const std::uint64_t lane : lanes) seed = scramble(seed) ^ lane;
  return seed;
}

std::uint64_t seal(std::uint8_t* bytes, std::uint64_t size, std::uint64_t seed) {
  const std::uint64_t sum = checksum(bytes, size, seed);
  put_word(bytes, size / kWord - 1, sum);
  return sum;
}

bool is_sealed(const std::uint8_t* bytes, std::uint64_t size, std::uint64_t seed) {
  return word_at(bytes, size / kWord - 1) == checksum(bytes, size, seed);
}

std::uint64_t first_field_word(std::uint64_t variant_size) { return kFixedWords + units(variant_size, kWord); }

std::uint64_t header_size(std::uint64_t variant_size, std::uint64_t fields) {
  return kBlockSize * units(kWord * (first_field_word(variant_size) + fields + 1), kBlockSize);
}

std::vector<std::uint8_t> unsealed_header(const FileKind& kind, const FileHeader& header, std::uint64_t payload_size) {
  std::vector<std::uint8_t> bytes(header_size(header.variant.size(), header.fields.size()));
  std::ranges::copy(kind.magic, bytes.begin());
  put_word(bytes.data(), kVersion, kind.version);
  put_word(bytes.data(), kPayloadSize, payload_size);
  put_word(bytes.data(), kVariantSize, header.variant.size());
  put_word(bytes.data(), kFieldCount, header.fields.size());
  std::ranges::copy(header.variant, bytes.begin() + kWord * kFixedWords);
  std::uint64_t index = first_field_word(header.variant.size());
  for (const std::uint64_t field : header.fields) put_word(bytes.data(), index++, field);
  return bytes;
}

double share(std::uint64_t part, std::uint64_t whole) { return static_cast<double>(part) / static_cast<double>(whole); }

}  // namespace

double block_file_bytes(double payload_bytes) { return payload_bytes / kBlockPayload * kBlockSize; }

void write_block_file(const std::filesystem::path& path, const FileKind& kind, const FileHeader& header, Bytes payload,
                      const OnFraction& on_fraction) {
  DraftFile draft(path);
  std::vector<std::uint8_t> bytes = unsealed_header(kind, header, payload.size());
  // Seeded so, a block is valid only at its own place in its own file.
  const std::uint64_t first_seed = seal(bytes.data(), bytes.size(), 0);
  const std::uint64_t blocks = units(payload.size(), kBlockPayload);
  for (std::uint64_t number = 0; number < blocks; ++number) {
    if (number % kBlocksAtOnce == 0) on_fraction(share(number, blocks));
    const Bytes rest = payload.subspan(number * kBlockPayload);
    bytes.resize(bytes.size() + kBlockSize);
    std::uint8_t* block = &bytes[bytes.size() - kBlockSize];
    std::memcpy(block, rest.data(), std::min<std::uint64_t>(rest.size(), kBlockPayload));
    seal(block, kBlockSize, first_seed + number);
    if ((number + 1) % kBlocksAtOnce != 0 && number + 1 < blocks) continue;
    draft.append(bytes);
    bytes.clear();
  }
  draft.commit();
}

BlockFile::BlockFile(std::filesystem::path path, const FileKind& kind)
    : path_(std::move(path)), kind_(kind), file_(path_) {
  read_header();
  const std::uint64_t expected = header_size_ + kBlockSize * units(payload_size_, kBlockPayload);
  if (payload_size_ > file_.size() || file_.size() != expected) {
    fail_as_damaged(std::string(file_.size() < expected ? "it is cut short, with " : "it is too long, with ") +
                    std::to_string(file_.size()) + " bytes instead of " + std::to_string(expected));
  }
}

void BlockFile::read_header() {
  const std::uint8_t* bytes = file_.bytes().data();
  const std::string noun(kind_.noun);
  if (file_.size() < kWord || std::memcmp(bytes, kind_.magic.data(), kWord) != 0)
    throw FileError(path_text(path_) + " is not a halma " + noun + (file_.size() == 0 ? ": it is empty" : ""));
  if (file_.size() < kBlockSize) fail_as_damaged("it is cut short, within its header");
  if (const std::uint64_t version = word_at(bytes, kVersion); version != kind_.version) {
    throw FileError(path_text(path_) + " is a " + noun + " in format " + std::to_string(version) +
                    ", but this release of halma reads format " + std::to_string(kind_.version));
  }
  const std::uint64_t variant_size = word_at(bytes, kVariantSize);
  const std::uint64_t fields = word_at(bytes, kFieldCount);
  if (variant_size > kMostInHeader || fields > kMostInHeader) fail_as_damaged("its header makes no sense");
  header_size_ = header_size(variant_size, fields);
  if (file_.size() < header_size_) fail_as_damaged("it is cut short, within its header");
  if (!is_sealed(bytes, header_size_, 0)) fail_as_damaged("its header does not match its checksum");
  header_checksum_ = word_at(bytes, header_size_ / kWord - 1);
  payload_size_ = word_at(bytes, kPayloadSize);
  header_.variant.assign(bytes + kWord * kFixedWords, bytes + kWord * kFixedWords + variant_size);
  for (std::uint64_t i = 0; i < fields; ++i)
    header_.fields.push_back(word_at(bytes, first_field_word(variant_size) + i));
}

Rules BlockFile::rules() const {
  try {
    return Rules(header_.variant);
  } catch (const VariantError&) {
    throw FileError(path_text(path_) + " is a " + std::string(kind_.noun) + " of " + text::quote(header_.variant) +
                    ", which this release of halma does not know");
  }
}

std::uint8_t BlockFile::at(std::uint64_t offset) const {
  return static_cast<std::uint8_t>(word(offset / kWord) >> 8 * (offset % kWord));
}

std::uint64_t BlockFile::word(std::uint64_t index) const {
  require_whole();
  std::array<std::uint8_t, kBlockSize> block;
  read_block(kWord * index / kBlockPayload, block.data());
  return word_at(block.data(), index % (kBlockPayload / kWord));
}

void BlockFile::read_all(std::span<std::uint8_t> payload, const OnFraction& on_fraction) const {
  std::array<std::uint8_t, kBlockSize> block;
  const std::uint64_t blocks = units(payload_size_, kBlockPayload);
  for (std::uint64_t number = 0; number < blocks; ++number) {
    if (number % kBlocksAtOnce == 0) {
      on_fraction(share(number, blocks));
      file_.release_before(number * kBlockSize);
      require_whole();
    }
    read_block(number, block.data());
    const std::uint64_t start = number * kBlockPayload;
    if (!payload.empty()) std::memcpy(&payload[start], block.data(), std::min(payload_size_ - start, kBlockPayload));
  }
}

void BlockFile::fail_as_damaged(const std::string& cause) const {
  throw FileError("the " + std::string(kind_.noun) + " " + path_text(path_) + " is damaged: " + cause +
                  "; delete it and " + std::string(kind_.verb) + " again");
}

void BlockFile::require_whole() const {
  if (!file_.is_whole()) fail_as_damaged("it was cut short while in use");
}

// Checks a copy, so that the bytes which are used are the bytes which were checked.
void BlockFile::read_block(std::uint64_t number, std::uint8_t* block) const {
  std::memcpy(block, &file_.bytes()[header_size_ + number * kBlockSize], kBlockSize);
  if (!is_sealed(block, kBlockSize, header_checksum_ + number))
    fail_as_damaged("block " + std::to_string(number) + " does not match its checksum");
}

}  // namespace halma
