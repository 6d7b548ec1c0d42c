# flopsmith_snapshot: the figures of results/dataset/ that a run's standing needs, made anew when it changes.
add_executable(write_snapshot write_snapshot.cpp)
target_link_libraries(write_snapshot PRIVATE flopsmith_results)
set_target_properties(write_snapshot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(dataset ${PROJECT_SOURCE_DIR}/results/dataset)
file(GLOB_RECURSE runs CONFIGURE_DEPENDS ${dataset}/runs/*.json)
# This file changes when a run is removed, or comes with an old date.
string(SHA1 listing "${runs}")
file(CONFIGURE OUTPUT listing.txt CONTENT ${listing})

add_custom_command(OUTPUT shipped_snapshot.cpp
  COMMAND write_snapshot ${dataset} shipped_snapshot.cpp
  DEPENDS write_snapshot ${CMAKE_CURRENT_BINARY_DIR}/listing.txt ${runs}
  VERBATIM)
add_library(flopsmith_snapshot STATIC ${CMAKE_CURRENT_BINARY_DIR}/shipped_snapshot.cpp)
target_link_libraries(flopsmith_snapshot PUBLIC flopsmith_results)
