# Compiles the weights and the books in. The assembler's .incbin reads them at no cost. MSVC lacks it and gets arrays of
# numbers. So does WebAssembly, with only the headers, since it fetches the rest.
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

# Adds a source to halma_core, in which `getter`, as `header` declares it, lists the files that match the pattern.
function(halma_embed pattern header getter)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(arrays "")
  set(views "")
  foreach(file IN LISTS files)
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

  string(MAKE_C_IDENTIFIER ${getter} source)
  file(CONFIGURE OUTPUT ${source}.cpp @ONLY CONTENT [[
#include "@header@"

@arrays@
std::span<const halma::eval::BuiltIn> halma::@getter@() {
  static const eval::BuiltIn files[] = {
@views@  };
  return files;
}
]])
  target_sources(halma_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${source}.cpp)
endfunction()
