#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "halma/engine.hpp"
#include "halma/poll.hpp"

namespace halma {

// What a session starts with. The controller can change the first two.
struct UgiOptions {
  std::string variant = "halma";
  EngineOptions engine;
  std::string name = "halma";
};

// The engine's side of the Universal Game Interface; docs/ugi.md lists the commands. A whole program is:
//
//   halma::Ugi ugi([](const std::string& line) { std::cout << line << std::endl; });
//   for (std::string line; std::getline(std::cin, line) && ugi.handle(line);) continue;
//   ugi.finish();
class Ugi {
 public:
  // Gets one line, without its newline. Calls come from two threads, but never at once. If it throws, searching stops,
  // and `handle` or `finish` throws the same.
  using Output = std::function<void(const std::string&)>;

  // Throws VariantError or ArgumentError.
  explicit Ugi(Output output, const UgiOptions& options = {});
  // Stops every search.
  ~Ugi();
  Ugi(const Ugi&) = delete;
  Ugi& operator=(const Ugi&) = delete;

  // Obeys one line, and never waits for a search. A bad line gets an `info string`. Returns false after `quit`.
  bool handle(std::string_view line);
  // For the end of the input: waits for the searches that have a limit, and stops the others.
  void finish(const Poll& poll = {});

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace halma
