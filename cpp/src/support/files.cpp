#include "support/files.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "halma/error.hpp"

#ifdef _WIN32
#include "support/windows.hpp"
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace halma {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
#ifdef _WIN32
  return {static_cast<int>(GetLastError()), std::system_category()};
#else
  return {errno, std::generic_category()};
#endif
}

[[noreturn]] void fail(const char* verb, const fs::path& path, std::error_code cause = last_error()) {
  throw FileError(std::string("cannot ") + verb + " " + path_text(path) + ": " + cause.message());
}

// Opening a pipe would block.
std::uint64_t size_of_regular_file(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!error && !fs::is_regular_file(status)) {
    throw FileError("cannot read " + path_text(path) +
                    (fs::is_directory(status) ? ": it is a folder" : ": it is not a regular file"));
  }
  const std::uint64_t size = fs::file_size(path, error);
  if (error) fail("read", path, error);
  return size;
}

}  // namespace

std::string path_text(const fs::path& path) {
  const std::u8string text = path.u8string();
  std::string shown(text.begin(), text.end());
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 127; }, '?');
  return shown;
}

fs::path utf8_path(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) throw ArgumentError("a path cannot hold a null character");
  try {
    return fs::path(std::u8string(text.begin(), text.end())).u8string();
  } catch (const std::system_error&) {  // on Windows, which converts it both ways, and may fail in either
    throw ArgumentError("a path has to be in UTF-8");
  }
}

fs::path with_suffix(fs::path path, const char* suffix) { return path += suffix; }

fs::path own_file(const fs::path& target, const char* kind) {
  return (((target.parent_path() / ".") += target.filename()) += ".halma-") += kind;
}

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

void discard(const fs::path& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

fs::path resolved(const fs::path& path) {
  std::error_code error;
  fs::path target = fs::absolute(path, error);
  for (int links = 0; links < 40; ++links) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(target, not_a_link);
    if (not_a_link) break;
    target = target.parent_path() / next;
  }
  if (!error && !target.has_filename()) error = std::make_error_code(std::errc::is_a_directory);
  if (error) fail("write", path, error);
  return target;
}

fs::path prepare_target(const fs::path& path) {
  fs::path target = resolved(path);
  std::error_code error;
  fs::create_directories(target.parent_path(), error);
  if (error) fail("write", path, error);
  return target;
}

DraftFile::~DraftFile() {
  file_.reset();
  discard(path_for(target_));
}

void DraftFile::commit() {
  file_.reset();
  std::error_code error;
  fs::rename(path_for(target_), target_, error);
  if (error) fail("write", target_, error);
}

#ifdef _WIN32

namespace {

HANDLE native(const OpenFile& file) { return reinterpret_cast<HANDLE>(file.get()); }

std::intptr_t open_file(const fs::path& path, DWORD access, DWORD sharing, DWORD creation, DWORD flags) {
  return reinterpret_cast<std::intptr_t>(CreateFileW(path.c_str(), access, sharing, nullptr, creation, flags, nullptr));
}

}  // namespace

void OpenFile::reset(std::intptr_t handle) {
  if (is_open()) CloseHandle(native(*this));
  handle_ = handle;
}

InputFile::InputFile(fs::path path) : path_(std::move(path)), size_(size_of_regular_file(path_)) {
  file_.reset(
      open_file(path_, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL));
  if (!file_.is_open()) fail("read", path_);
}

bool InputFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  DWORD count = 0;
  if (!ReadFile(native(file_), bytes.data(), static_cast<DWORD>(bytes.size()), &count, &place) &&
      GetLastError() != ERROR_HANDLE_EOF)
    fail("read", path_);
  return count == bytes.size();
}

DraftFile::DraftFile(const fs::path& target) : target_(target) {
  file_.reset(open_file(path_for(target), GENERIC_WRITE, 0, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL));
  if (!file_.is_open()) fail("write", target);
}

void DraftFile::append(std::span<const std::byte> bytes) {
  for (DWORD written = 0; !bytes.empty(); bytes = bytes.subspan(written)) {
    if (!WriteFile(native(file_), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr))
      fail("write", target_);
  }
  if (!FlushFileBuffers(native(file_))) fail("write", target_);
}

FileLock::~FileLock() = default;

bool FileLock::try_lock() {
  // A file that is being deleted denies access for a moment, just as a read-only folder does for good.
  for (int attempt = 0; attempt < 10; ++attempt) {
    if (attempt > 0) Sleep(10);
    file_.reset(open_file(path_, GENERIC_WRITE, 0, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE));
    if (file_.is_open()) return true;
    if (GetLastError() == ERROR_SHARING_VIOLATION) return false;
  }
  fail("write", path_);
}

#else

namespace {

int native(const OpenFile& file) { return static_cast<int>(file.get()); }

}  // namespace

void OpenFile::reset(std::intptr_t handle) {
  if (is_open()) close(native(*this));
  handle_ = handle;
}

InputFile::InputFile(fs::path path) : path_(std::move(path)), size_(size_of_regular_file(path_)) {
  file_.reset(open(path_.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file_.is_open()) fail("read", path_);
}

bool InputFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = pread(native(file_), &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count == 0) return false;
    if (count < 0 && errno != EINTR) fail("read", path_);
    if (count > 0) done += static_cast<std::size_t>(count);
  }
  return true;
}

DraftFile::DraftFile(const fs::path& target) : target_(target) {
  unlink(path_for(target).c_str());
  file_.reset(open(path_for(target).c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file_.is_open()) fail("write", target);
}

void DraftFile::append(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(native(file_), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail("write", target_);
    if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
  while (fsync(native(file_)) != 0)
    if (errno != EINTR) fail("write", target_);
}

FileLock::~FileLock() {
  if (file_.is_open()) unlink(path_.c_str());
}

bool FileLock::try_lock() {
  file_.reset(open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!file_.is_open()) fail("write", path_);
  const bool locked = flock(native(file_), LOCK_EX | LOCK_NB) == 0;
  const std::error_code error = last_error();
  // The last holder removes the file, and a lock on a removed file excludes nobody.
  struct stat held{};
  struct stat named{};
  if (locked && fstat(native(file_), &held) == 0 && stat(path_.c_str(), &named) == 0 && held.st_ino == named.st_ino)
    return true;
  file_.reset();
  if (!locked && error.value() != EWOULDBLOCK && error.value() != EINTR) fail("lock", path_, error);
  return false;
}

#endif

}  // namespace halma
