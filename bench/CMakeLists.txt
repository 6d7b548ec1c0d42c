find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(muparser REQUIRED)
find_package(Threads REQUIRED)

flopsmith_library(flopsmith_bench EXCLUDE "^main\\.cpp$")
flopsmith_embed_folder(flopsmith_bench profiles/built_in)
flopsmith_embed(flopsmith_bench site/pages/* ${PROJECT_SOURCE_DIR}/app/resources/flopsmith.svg)
target_link_libraries(flopsmith_bench
  PUBLIC flopsmith_kernels flopsmith_results flopsmith_snapshot
         Boost::filesystem Threads::Threads ${CMAKE_DL_LIBS}
  PRIVATE flopsmith_views benchmark::benchmark CLI11::CLI11 muparser::muparser)
include(runtime/Runtimes.cmake)

add_executable(bench main.cpp)
target_link_libraries(bench PRIVATE flopsmith_bench)
install(TARGETS bench)
