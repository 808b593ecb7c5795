#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <list>
#include <mutex>
#include <new>
#include <string>
#include <thread>

#include "halma/error.hpp"
#include "halma/ugi.hpp"

namespace halma::ugi {

// Runs the action, and says what bad input it has met.
template <typename Action>
void report_errors(const Ugi::Output& say, Action action) {
  try {
    action();
  } catch (const Error& error) {
    say(std::string("info string error: ") + error.what());
  } catch (const std::bad_alloc&) {
    say("info string error: there is not enough memory for that");
  }
}

struct Signals {
  std::atomic<bool> stop = false;
  std::atomic<bool> pondering = false;
};

// Work that takes time. It has its own game and engine, so that later commands cannot disturb it.
struct Job {
  // Gives the line that ends the job.
  std::function<std::string(const Signals&, const Ugi::Output&)> work{};
  // What is said instead if the work fails, or if there is none.
  std::string last_line{};
  // The last line then waits for `stop`, or for that or `ponderhit`.
  bool infinite = false;
  bool ponder = false;
};

// Runs jobs one after another on a thread of its own.
class Queue {
 public:
  explicit Queue(Ugi::Output output);
  ~Queue();
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

  void start(Job job);
  // These three concern every job that has been started.
  void stop();
  void end_pondering();
  void finish(const Poll& poll);
  // Whether no job is using an engine, or waiting to.
  bool is_idle();
  // Throws what the output has thrown on the queue's thread.
  void rethrow_failure();

 private:
  struct Task : Signals {
    explicit Task(Job wanted) : job(std::move(wanted)) { pondering = job.ponder; }
    bool is_held() const { return job.infinite || pondering; }

    Job job;
    bool has_worked = false;
  };

  void work();
  void run(Task& task);

  Ugi::Output output_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Task> tasks_;  // the first is running
  bool closing_ = false;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace halma::ugi
