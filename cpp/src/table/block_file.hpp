// The container of tables, proofs and checkpoints: a header, then checksummed blocks. docs/data-formats.md gives the
// layout.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "halma/rules.hpp"
#include "support/files.hpp"

namespace halma {

struct FileKind {
  std::string_view magic;  // 8 bytes
  std::uint64_t version;
  std::string_view noun;
  std::string_view verb = "solve";  // what makes one
};

// Told how much is done, from 0 to 1, every few megabytes. Throw from it to stop.
using OnFraction = std::function<void(double)>;
using Words = std::vector<std::uint64_t>;

// What a kind of file says about its payload.
struct FileHeader {
  std::string variant;
  Words fields;
};

// The size of a file with this payload, but for a few kilobytes of header.
double block_file_bytes(double payload_bytes);

// Atomic. The caller has to hold a lock on the path. Throws FileError.
void write_block_file(const std::filesystem::path& path, const FileKind& kind, const FileHeader& header, Bytes payload,
                      const OnFraction& on_fraction);

// Every read checks the blocks that it touches, so it also notices a change made after opening. Throws FileError.
class BlockFile {
 public:
  BlockFile(const std::filesystem::path& path, const FileKind& kind);

  const std::filesystem::path& path() const { return file_.path(); }
  const FileHeader& header() const { return header_; }
  // Of the header's variant.
  Rules rules() const;
  std::uint64_t payload_size() const { return payload_size_; }

  std::uint8_t at(std::uint64_t offset) const;
  std::uint64_t word(std::uint64_t index) const;
  // `payload` has the payload's size.
  void read_all(std::span<std::uint8_t> payload, const OnFraction& on_fraction) const;
  void check_all(const OnFraction& on_fraction) const { read_all({}, on_fraction); }

  [[noreturn]] void fail_as_damaged(const std::string& cause) const;

 private:
  void read_header();
  void read_blocks(std::uint64_t first, std::span<std::uint64_t> blocks) const;

  FileKind kind_;
  InputFile file_;
  FileHeader header_;
  std::uint64_t header_size_ = 0;
  std::uint64_t header_checksum_ = 0;
  std::uint64_t payload_size_ = 0;
};

}  // namespace halma
