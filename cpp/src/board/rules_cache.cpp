#include "halma/rules_cache.hpp"

#include <array>
#include <atomic>
#include <string>

#include "support/simd.hpp"

namespace halma {
namespace {

class RulesCache {
 public:
  // A thread that finds the cache busy makes its own rules. Nobody waits, so a fork cannot leave a deadlock behind.
  std::shared_ptr<const Rules> get(std::string_view text) {
    if (busy_.exchange(true, std::memory_order_acquire)) return std::make_shared<const Rules>(text);
    const std::unique_ptr<std::atomic<bool>, Release> release(&busy_);
    const Simd simd = best_simd();
    for (const Entry& entry : entries_)
      if (entry.rules && entry.text == text && entry.simd == simd) return entry.rules;
    oldest_ = (oldest_ + 1) % entries_.size();
    entries_[oldest_] = {std::string(text), simd, std::make_shared<const Rules>(text)};
    return entries_[oldest_].rules;
  }

 private:
  struct Entry {
    std::string text;
    Simd simd = Simd::kPortable;
    std::shared_ptr<const Rules> rules;
  };

  struct Release {
    void operator()(std::atomic<bool>* busy) const { busy->store(false, std::memory_order_release); }
  };

  std::atomic<bool> busy_ = false;
  std::array<Entry, 16> entries_;
  std::size_t oldest_ = 0;
};

}  // namespace

std::shared_ptr<const Rules> cached_rules(std::string_view variant) {
  static auto* const cache = new RulesCache;  // never destroyed, since other threads may run on at exit
  return cache->get(variant);
}

}  // namespace halma
