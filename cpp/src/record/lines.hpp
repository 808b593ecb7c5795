#pragma once

#include <string>
#include <string_view>

#include "halma/error.hpp"

namespace halma::record {

// A fault that has been given its line.
struct LineError : FileError {
  LineError(int number, const std::string& cause) : FileError("line " + std::to_string(number) + ": " + cause) {}
};

// The lines of a text, however they end, without what editors and spreadsheets put round them.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  // Goes on to the next line, if there is one. Throws LineError.
  bool advance();
  std::string_view text() const { return line_; }
  int number() const { return number_; }

 private:
  std::string_view rest_;
  std::string_view line_;
  int number_ = 0;
};

}  // namespace halma::record
