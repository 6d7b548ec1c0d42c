cmake_minimum_required(VERSION 3.22)
project(Flopsmith VERSION 0.1.0 LANGUAGES C CXX)

option(FLOPSMITH_TESTS "Build the tests" OFF)
option(FLOPSMITH_WERROR "Treat warnings as errors" OFF)
option(FLOPSMITH_CUDA "Build the CUDA back end where a toolkit is found" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Library.cmake)
include(cmake/Embed.cmake)

find_package(fmt REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(Boost 1.74 REQUIRED COMPONENTS filesystem)

add_subdirectory(kernels)
add_subdirectory(results)
add_subdirectory(bench)
add_subdirectory(app)

if(FLOPSMITH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
