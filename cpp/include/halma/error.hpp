#pragma once

#include <stdexcept>

namespace halma {

// Bad input. The message names the cause, and the object that refused it is unchanged.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct VariantError : Error {
  using Error::Error;
};

struct FenError : Error {
  using Error::Error;
};

struct MoveError : Error {
  using Error::Error;
};

// A call that the object cannot take now, such as a move after the end.
struct StateError : Error {
  using Error::Error;
};

struct ArgumentError : Error {
  using Error::Error;
};

struct FileError : Error {
  using Error::Error;
};

}  // namespace halma
