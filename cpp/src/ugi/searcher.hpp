#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <list>
#include <memory>
#include <mutex>
#include <thread>

#include "halma/ugi.hpp"
#include "ugi/go.hpp"

namespace halma::ugi {

// A search has its own game and engine, so that later commands cannot disturb it.
struct Search {
  Game game;
  std::shared_ptr<Engine> engine;
  bool forget_first;
  Go go;
};

// Runs searches one after another on a thread of its own, and prints their `info` lines and `bestmove`.
class Searcher {
 public:
  explicit Searcher(Ugi::Output output);
  ~Searcher();
  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;

  void start(Search search);
  // These two concern every search that has been started.
  void stop();
  void finish(const Poll& poll);
  // Whether no search is using an engine, or waiting to.
  bool is_idle();
  // Throws what the output has thrown on the searching thread.
  void rethrow_failure();

 private:
  struct Task {
    explicit Task(Search wanted) : search(std::move(wanted)) {}

    Search search;
    std::atomic<bool> stop = false;
    bool has_searched = false;
  };

  void work();
  void run(Task& task);
  void report(const Search& search, const SearchResult& result);

  Ugi::Output output_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Task> tasks_;  // the first is running
  bool closing_ = false;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace halma::ugi
