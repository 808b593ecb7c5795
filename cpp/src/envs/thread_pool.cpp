#include "envs/thread_pool.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace halma {
namespace {

constexpr std::size_t kIndicesWorthAThread = 128;
constexpr int kMostThreads = 128;
constexpr auto kLinger = std::chrono::microseconds(500);

}  // namespace

struct ThreadPool::Loop {
  // Each thread starts on a share of its own, the same in every loop, so that its data stay in that thread's cache.
  struct alignas(64) Share {
    std::atomic<std::size_t> next;
    std::size_t end;
  };

  Loop(std::size_t count, int threads, const Work& to_do) : work(to_do), shares(threads) {
    const auto bound = [&](int thread) {
      return std::min(count, (count * thread / threads + kChunk - 1) / kChunk * kChunk);
    };
    for (int thread = 0; thread < threads; ++thread)
      shares[thread].next = bound(thread), shares[thread].end = bound(thread + 1);
  }

  void run(std::size_t thread) noexcept try {
    for (std::size_t offset = 0; offset < shares.size(); ++offset) {
      Share& share = shares[(thread + offset) % shares.size()];
      for (std::size_t first = 0; (first = share.next.fetch_add(kChunk)) < share.end;)
        work(first, std::min(first + kChunk, share.end));
    }
  } catch (...) {
    if (!has_failed.exchange(true)) failure = std::current_exception();
  }

  const Work& work;
  std::vector<Share> shares;
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure;
};

struct ThreadPool::Shared {
  void help(int thread) {
    using SteadyClock = std::chrono::steady_clock;
    std::uint64_t seen = 0;
    for (auto leaving = SteadyClock::now() + kLinger; SteadyClock::now() < leaving; std::this_thread::yield()) {
      if (loops_begun == seen) continue;
      seen = loops_begun;
      ++at_work;  // before it looks, so that the loop cannot go away unseen
      if (Loop* const current = loop) current->run(thread);
      --at_work;
      leaving = SteadyClock::now() + kLinger;
    }
    is_present[thread] = false;
  }

  std::atomic<Loop*> loop = nullptr;
  std::atomic<std::uint64_t> loops_begun = 0;
  std::atomic<int> at_work = 0;
  std::array<std::atomic<bool>, kMostThreads> is_present{};
};

void ThreadPool::for_each(std::size_t count, const Work& work) {
  const int threads = std::min({static_cast<int>(count / kIndicesWorthAThread), threads_, kMostThreads});
  if (threads < 2) {
    for (std::size_t first = 0; first < count; first += kChunk) work(first, std::min(first + kChunk, count));
    return;
  }
  Loop loop(count, threads, work);
  if (!shared_ || fork_.has_forked()) shared_ = std::make_shared<Shared>(), fork_ = {};
  call_helpers(threads - 1);
  shared_->loop = &loop;
  ++shared_->loops_begun;
  loop.run(0);
  shared_->loop = nullptr;
  while (shared_->at_work > 0) std::this_thread::yield();
  if (loop.failure) std::rethrow_exception(loop.failure);
}

void ThreadPool::call_helpers(int wanted) {
  for (int thread = 1; thread <= wanted; ++thread) {
    if (shared_->is_present[thread].exchange(true)) continue;
    try {
      std::thread([shared = shared_, thread] { shared->help(thread); }).detach();
    } catch (const std::system_error&) {  // the others do its share
      shared_->is_present[thread] = false;
      return;
    }
  }
}

}  // namespace halma
