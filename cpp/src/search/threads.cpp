#include "search/threads.hpp"

#include <algorithm>
#include <memory>

#include "support/workers.hpp"

namespace halma::search {
namespace {

double most_nodes(const Job& job) {
  const SearchRequest& request = job.request;
  constexpr double kNodesPerSecond = 15e6;
  const double by_time = job.time.most_seconds().value_or(kMaxSeconds) * kNodesPerSecond * job.options.threads;
  return request.nodes ? std::min(by_time, static_cast<double>(*request.nodes)) : by_time;
}

}  // namespace

// A Root is too large for a small thread's stack.
SearchResult search_on_threads(const Job& job) {
  job.time.allot(job.game.position(), job.tables.distances);
  job.memory.tt.new_search(most_nodes(job));
  const auto main = std::make_unique<Root>(job, true);
  const Workers helpers(main->wants_helpers() ? job.options.threads - 1 : 0, job.time.stop_flag(),
                        [&](int /*index*/) { std::make_unique<Root>(job, false)->iterate(); });
  main->iterate();
  return main->result();
}

}  // namespace halma::search
