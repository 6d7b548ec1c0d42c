# What every target of ours shares: headers by their path from the root, and the warnings.
add_library(flopsmith_options INTERFACE)
target_include_directories(flopsmith_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(flopsmith_options INTERFACE FLOPSMITH_VERSION="${PROJECT_VERSION}")
# Designated initialisers leave members at their defaults on purpose.
# Contraction is off because the host replays device arithmetic bit for bit.
target_compile_options(flopsmith_options INTERFACE
  -Wall -Wextra -Wconversion -Wno-missing-field-initializers -ffp-contract=off
  $<$<BOOL:${FLOPSMITH_WERROR}>:-Werror>)

# flopsmith_library(NAME [EXCLUDE regex]): a static library of every .cpp file below this folder.
function(flopsmith_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCLUDE" "")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  if(arg_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX "${arg_EXCLUDE}")
  endif()
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC flopsmith_options)
endfunction()
