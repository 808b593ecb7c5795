#pragma once

#ifndef _WIN32
#include <unistd.h>
#endif

namespace halma {

// Tells whether it has been copied by a fork, which leaves all threads but one behind.
class ForkDetector {
 public:
  bool has_forked() const { return process_ != this_process(); }

 private:
#ifdef _WIN32
  static int this_process() { return 0; }
#else
  static int this_process() { return getpid(); }
#endif

  int process_ = this_process();
};

}  // namespace halma
