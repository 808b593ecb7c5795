#include "support/large_buffer.hpp"

#include <new>
#include <string>

#include "halma/error.hpp"

#ifdef _WIN32
#include "support/windows.hpp"
#else
#include <sys/mman.h>
#endif

namespace halma {

#ifdef _WIN32

LargeBuffer::LargeBuffer(std::uint64_t size)
    : memory_(VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE), {size}) {
  if (!memory_) throw std::bad_alloc();
}

void LargeBuffer::Release::operator()(void* memory) const { VirtualFree(memory, 0, MEM_RELEASE); }

#else

LargeBuffer::LargeBuffer(std::uint64_t size) : memory_(nullptr, {size}) {
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  memory_.reset(memory);
}

void LargeBuffer::Release::operator()(void* memory) const { munmap(memory, size); }

#endif

LargeBuffer LargeBuffer::for_hash_table(int megabytes) {
  try {
    return LargeBuffer(static_cast<std::uint64_t>(megabytes) << 20);
  } catch (const std::bad_alloc&) {
    throw ArgumentError("there is not enough memory for a hash table of " + std::to_string(megabytes) + " MB");
  }
}

void LargeBuffer::will_fill([[maybe_unused]] std::uint64_t size) const {
#ifdef MADV_HUGEPAGE
  madvise(memory_.get(), size, MADV_HUGEPAGE);
#endif
}

}  // namespace halma
