/** Bad input. The message names the cause, and the object that refused it is unchanged. */
export class HalmaError extends Error {
  override name = "HalmaError";
}
export class VariantError extends HalmaError {
  override name = "VariantError";
}
export class FenError extends HalmaError {
  override name = "FenError";
}
export class MoveError extends HalmaError {
  override name = "MoveError";
}
/** A call that the object cannot take now, such as a move after the end. */
export class StateError extends HalmaError {
  override name = "StateError";
}
export class ArgumentError extends HalmaError {
  override name = "ArgumentError";
}
export class FileError extends HalmaError {
  override name = "FileError";
}

/** @internal By the status of the C API, from 1. */
export const ERRORS = [VariantError, FenError, MoveError, StateError, ArgumentError, FileError];
