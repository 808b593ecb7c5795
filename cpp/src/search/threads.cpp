#include "search/threads.hpp"

#include <algorithm>
#include <memory>

#include "support/workers.hpp"

namespace halma::search {
namespace {

double most_nodes(const SearchRequest& request, int threads) {
  constexpr double kNodesPerSecond = 15e6;
  const double by_time = request.seconds.value_or(kMaxSeconds) * kNodesPerSecond * threads;
  return request.nodes ? std::min(by_time, static_cast<double>(*request.nodes)) : by_time;
}

}  // namespace

// A Root is too large for a small thread's stack.
SearchResult search_on_threads(const Job& job) {
  job.memory.tt.new_search(most_nodes(job.request, job.options.threads));
  const auto main = std::make_unique<Root>(job, true);
  const Workers helpers(main->wants_helpers() ? job.options.threads - 1 : 0, job.time.stop_flag(),
                        [&](int /*index*/) { std::make_unique<Root>(job, false)->iterate(); });
  main->iterate();
  return main->result();
}

}  // namespace halma::search
