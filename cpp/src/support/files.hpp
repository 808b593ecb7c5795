// What tables and proofs need of the operating system's files. All of it throws FileError.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace halma {

using Bytes = std::span<const std::uint8_t>;

// For a message, in UTF-8.
std::string path_text(const std::filesystem::path& path);
// Throws ArgumentError for text that is no path.
std::filesystem::path utf8_path(std::string_view text);
std::filesystem::path with_suffix(std::filesystem::path path, const char* suffix);
// Beside the target, under a name that no user would choose, since such a file is deleted without a look inside.
std::filesystem::path own_file(const std::filesystem::path& target, const char* kind);
bool is_there(const std::filesystem::path& path);
// If it can.
void discard(const std::filesystem::path& path);
// Absolute, and through symbolic links, so that a link stays a link and all names of a file share one lock.
std::filesystem::path resolved(const std::filesystem::path& path);
// The same, after making its folder.
std::filesystem::path prepare_target(const std::filesystem::path& path);

// Owns a file descriptor, or on Windows a handle.
class OpenFile {
 public:
  static constexpr std::intptr_t kNone = -1;

  OpenFile() = default;
  ~OpenFile() { reset(); }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  std::intptr_t get() const { return handle_; }
  bool is_open() const { return handle_ != kNone; }
  void reset(std::intptr_t handle = kNone);

 private:
  std::intptr_t handle_ = kNone;
};

// Any number of threads may read it at once.
class InputFile {
 public:
  explicit InputFile(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  // As it was when opened.
  std::uint64_t size() const { return size_; }
  // False if the file ends before `bytes` are full.
  bool read(std::uint64_t offset, std::span<std::byte> bytes) const;

 private:
  std::filesystem::path path_;
  OpenFile file_;
  std::uint64_t size_ = 0;
};

// Takes the place of `target` on commit, and otherwise leaves nothing. The writer has to hold a lock on the target,
// because the draft's name is fixed, so that one left by a kill does not stay for ever.
class DraftFile {
 public:
  static std::filesystem::path path_for(const std::filesystem::path& target) { return own_file(target, "draft"); }

  explicit DraftFile(const std::filesystem::path& target);
  ~DraftFile();
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;

  // Returns once the bytes are on the disk, so that no long flush is left for the end.
  void append(std::span<const std::byte> bytes);
  void commit();

 private:
  std::filesystem::path target_;
  OpenFile file_;
};

// Keeps other threads and processes from working on `target`. The system lets go of it when its holder dies.
class FileLock {
 public:
  static std::filesystem::path path_for(const std::filesystem::path& target) { return own_file(target, "lock"); }

  explicit FileLock(const std::filesystem::path& target) : path_(path_for(target)) {}
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  bool try_lock();

 private:
  std::filesystem::path path_;
  OpenFile file_;
};

}  // namespace halma
