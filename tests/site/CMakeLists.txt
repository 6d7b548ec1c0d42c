add_executable(site_dataset site_dataset.cpp)
target_link_libraries(site_dataset PRIVATE flopsmith_bench generated_runs)

# The system's Python is the one that has its Selenium.
find_program(FLOPSMITH_PYTHON python3 HINTS /usr/bin)
foreach(part build browser)
  add_test(NAME Site.${part} COMMAND ${FLOPSMITH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${part}_test.py)
  set_tests_properties(Site.${part} PROPERTIES
    ENVIRONMENT FLOPSMITH_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
