# libFuzzer targets. Without FLOPSMITH_FUZZ only their entry points are compiled, which keeps them linted.
set(translator_sources translator.cpp)
set(files_sources files.cpp json_mutator.cpp)

if(NOT FLOPSMITH_FUZZ)
  add_library(fuzz_entry_points OBJECT ${translator_sources} ${files_sources})
  target_link_libraries(fuzz_entry_points PRIVATE flopsmith_bench)
  return()
endif()

add_executable(fuzz_translator ${translator_sources})
target_link_libraries(fuzz_translator PRIVATE flopsmith_kernels -fsanitize=fuzzer)

# The readers' few files of bench/, so that no runtime is built.
set(readers profiles/choice.cpp profiles/profile.cpp tuner/journal.cpp tuner/search.cpp gemm/generated.cpp
            gemm/shapes.cpp)
list(TRANSFORM readers PREPEND ${PROJECT_SOURCE_DIR}/bench/)
add_executable(fuzz_files ${files_sources} ${readers})
target_include_directories(fuzz_files PRIVATE ${PROJECT_BINARY_DIR}/embedded)
target_link_libraries(fuzz_files PRIVATE flopsmith_kernels flopsmith_results -fsanitize=fuzzer)
target_compile_options(fuzz_files PRIVATE -fno-sanitize=vptr)  # That check would link in the runtimes.
