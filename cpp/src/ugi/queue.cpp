#include "ugi/queue.hpp"

#include <algorithm>
#include <utility>

namespace halma::ugi {

Queue::Queue(Ugi::Output output) : output_(std::move(output)), thread_([this] { work(); }) {}

Queue::~Queue() {
  stop();
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Queue::start(Job job) {
  {
    const std::scoped_lock lock(mutex_);
    tasks_.emplace_back(std::move(job));
  }
  changed_.notify_all();
}

void Queue::stop() {
  const std::scoped_lock lock(mutex_);
  for (Task& task : tasks_) task.stop = true;
  changed_.notify_all();
}

void Queue::end_pondering() {
  const std::scoped_lock lock(mutex_);
  for (Task& task : tasks_) task.pondering = false;
  changed_.notify_all();
}

void Queue::finish(const Poll& poll) {
  std::unique_lock lock(mutex_);
  for (Task& task : tasks_)
    if (task.is_held()) task.stop = true;
  changed_.notify_all();
  while (!changed_.wait_for(lock, kPollInterval, [&] { return tasks_.empty(); })) {
    lock.unlock();
    if (poll) poll();
    lock.lock();
  }
}

bool Queue::is_idle() {
  const std::scoped_lock lock(mutex_);
  return std::ranges::all_of(tasks_, &Task::has_worked);
}

void Queue::rethrow_failure() {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Queue::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || !tasks_.empty(); });
    if (tasks_.empty()) return;
    Task& task = tasks_.front();
    lock.unlock();
    try {
      run(task);
      lock.lock();
      tasks_.pop_front();
    } catch (...) {
      lock.lock();
      failure_ = std::current_exception();
      tasks_.clear();
    }
    changed_.notify_all();
  }
}

void Queue::run(Task& task) {
  Job& job = task.job;
  if (job.work) report_errors(output_, [&] { job.last_line = job.work(task, output_); });
  {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return task.stop || !task.is_held(); });
    task.has_worked = true;
  }
  output_(job.last_line);
}

}  // namespace halma::ugi
