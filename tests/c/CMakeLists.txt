# The tests of the C API, as strict C99. The project above has to provide halma::c.
enable_language(C)
add_executable(c-tests main.c games.c squares.c engines.c books.c records.c)
add_executable(c-probe probe.c)
foreach(target c-tests c-probe)
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE -Wall -Wextra -pedantic-errors -Werror)
  target_link_libraries(${target} PRIVATE halma::c)
endforeach()
