# Writes ${weights_source}, a C++ file that holds cpp/weights/*.weights. The assembler's .incbin reads them at no cost.
# MSVC lacks it and gets arrays of numbers. So does WebAssembly, with only the headers, since it fetches the rest.
file(GLOB weights CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cpp/weights/*.weights)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${weights})

if(EMSCRIPTEN)
  set(header_only LIMIT 256)
elseif(APPLE)
  set(section ".section __TEXT,__const")
  set(hide .private_extern)
elseif(WIN32)
  set(section ".section .rdata,\"dr\"")
  set(hide .globl) # a DLL exports only what is marked
else()
  set(section ".section .rodata")
  set(hide .hidden)
endif()

set(arrays "")
set(views "")
foreach(file IN LISTS weights)
  cmake_path(GET file FILENAME name)
  file(SHA256 ${file} hash) # in the symbol, so that neither the build nor a compiler cache can miss a change
  string(MAKE_C_IDENTIFIER halma_${name}_${hash} symbol)
  if(MSVC OR EMSCRIPTEN)
    file(READ ${file} hex ${header_only} HEX)
    string(REGEX REPLACE ".." "0x\\0," numbers "${hex}")
    string(APPEND arrays "const unsigned char ${symbol}[] = {${numbers}};\n")
  else()
    file(SIZE ${file} size)
    string(APPEND arrays "extern const unsigned char ${symbol}[${size}] asm(\"${symbol}\");
asm(R\"asm(${section}\n.globl ${symbol}\n${hide} ${symbol}\n${symbol}:\n.incbin \"${file}\"\n.text)asm\");\n")
  endif()
  string(APPEND views "    {\"${name}\", {reinterpret_cast<const char*>(${symbol}), sizeof ${symbol}}},\n")
endforeach()

set(weights_source ${CMAKE_CURRENT_BINARY_DIR}/built_in_weights.cpp)
file(CONFIGURE OUTPUT ${weights_source} @ONLY CONTENT [[
#include "eval/built_in.hpp"

@arrays@
std::span<const halma::eval::BuiltIn> halma::eval::built_in_weights() {
  static const BuiltIn files[] = {
@views@  };
  return files;
}
]])
