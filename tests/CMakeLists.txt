find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(valijson REQUIRED)
include(GoogleTest)

# One program for each part. A test with "Gpu" in its name needs a GPU, and skips without one.
set(parts kernels results bench)
if(TARGET flopsmith_app)
  list(APPEND parts app)
endif()
foreach(part IN LISTS parts)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${part}/*.cpp)
  add_executable(${part}_tests main.cpp ${sources})
  target_link_libraries(${part}_tests PRIVATE flopsmith_${part} GTest::gmock rapidcheck)
  target_compile_definitions(${part}_tests PRIVATE FLOPSMITH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  gtest_discover_tests(${part}_tests TEST_FILTER "-*Gpu*" DISCOVERY_MODE PRE_TEST
                       PROPERTIES TIMEOUT 600)
  gtest_discover_tests(${part}_tests TEST_FILTER "*Gpu*" DISCOVERY_MODE PRE_TEST
                       PROPERTIES TIMEOUT 600 LABELS gpu)
endforeach()
add_subdirectory(faults)
add_dependencies(bench_tests bench faults)

if(TARGET app_tests)
  find_package(Qt6 REQUIRED COMPONENTS Widgets Test)
  target_sources(app_tests PRIVATE results/sample_run.cpp)
  target_link_libraries(app_tests PRIVATE Qt6::Test)
  add_dependencies(app_tests flopsmith faults)
endif()
