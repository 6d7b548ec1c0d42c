# Makes the installed tree run wherever it is unpacked. It needs dpkg, for the libraries' licences.
#
# Libraries are found through RUNPATH, which binds only the file that has it. LD_LIBRARY_PATH or RPATH would
# also hand our copies to the GPU's driver, and the former to git.
set(root ${CPACK_TEMPORARY_DIRECTORY})
set(own ${root}/lib/flopsmith)  # Always used.
set(spare ${own}/spare)         # Used where the system has none.
set(licences ${root}/share/doc/flopsmith-cli/licences)
find_program(patchelf patchelf REQUIRED)

function(output_of result)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${output}" PARENT_SCOPE)
endfunction()

# Drivers need the system's own C and C++ libraries, which are often newer than ours.
function(libraries_of result)
  file(GET_RUNTIME_DEPENDENCIES ${ARGN} RESOLVED_DEPENDENCIES_VAR found
       PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+)\\.so")
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# The loader expands $LIB to the system's folder of libraries.
function(set_runpath file)
  cmake_path(GET file PARENT_PATH folder)
  cmake_path(RELATIVE_PATH own BASE_DIRECTORY ${folder} OUTPUT_VARIABLE up)
  set(path "$ORIGIN/${up}:/usr/$LIB:$ORIGIN/${up}/spare")
  if(file STREQUAL ${root}/bin/bench)
    set(path "$ORIGIN/${up}")  # It opens the drivers, which must be looked for in the system's own order.
  endif()
  output_of(ignored ${patchelf} --set-rpath ${path} ${file})
  set_property(GLOBAL APPEND PROPERTY binaries ${file})
endfunction()

function(bundle file folder)
  cmake_path(GET file FILENAME name)
  file(REAL_PATH ${file} real)
  file(MAKE_DIRECTORY ${folder})
  file(COPY_FILE ${real} ${folder}/${name})
  set_runpath(${folder}/${name})
  string(REGEX REPLACE "^/usr" "*" pattern ${real})  # dpkg may know it below /lib.
  set_property(GLOBAL APPEND PROPERTY originals ${pattern})
endfunction()

libraries_of(always EXECUTABLES ${root}/bin/bench)
set(libraries ${always} ${CPACK_FLOPSMITH_OPENCL_LOADER})
list(FILTER always EXCLUDE REGEX "/lib(gomp|udev|cap)\\.so")  # Drivers and peers use these too.
set(programs bench)

if(EXISTS ${root}/bin/flopsmith)
  # With no plugin for OpenGL, the window never loads a graphics driver.
  foreach(plugin platforms/libqxcb platforms/libqoffscreen imageformats/libqsvg iconengines/libqsvgicon
                 platforminputcontexts/libcomposeplatforminputcontextplugin)
    cmake_path(GET plugin PARENT_PATH kind)
    list(APPEND plugins ${CPACK_FLOPSMITH_QT_PLUGINS}/${plugin}.so)
    bundle(${CPACK_FLOPSMITH_QT_PLUGINS}/${plugin}.so ${own}/plugins/${kind})
  endforeach()
  file(WRITE ${root}/bin/qt.conf "[Paths]\nPrefix=../lib/flopsmith\nPlugins=plugins\n")
  libraries_of(of_window EXECUTABLES ${root}/bin/flopsmith MODULES ${plugins})
  list(APPEND libraries ${of_window})
  list(APPEND programs flopsmith)
endif()

list(REMOVE_DUPLICATES libraries)
foreach(library IN LISTS libraries)
  if(library IN_LIST always OR library MATCHES "/lib(Qt6|QCustomPlot)")
    bundle(${library} ${own})
  else()
    bundle(${library} ${spare})
  endif()
endforeach()
foreach(program IN LISTS programs)
  set_runpath(${root}/bin/${program})
  file(CREATE_LINK bin/${program} ${root}/${program} SYMBOLIC)
endforeach()

get_property(originals GLOBAL PROPERTY originals)
output_of(owners dpkg-query --search ${originals})
string(REGEX REPLACE ": [^\n]*\n?" ";" packages "${owners}")
list(REMOVE_DUPLICATES packages)
foreach(package IN LISTS packages)
  if(package MATCHES "^[^:]+")
    file(COPY_FILE /usr/share/doc/${CMAKE_MATCH_0}/copyright ${licences}/${CMAKE_MATCH_0})
  endif()
endforeach()
file(COPY /usr/share/common-licenses DESTINATION ${licences})
output_of(sources dpkg-query --show [[--showformat=${Package}: ${source:Package} ${source:Version}\n]] ${packages})
cmake_host_system_information(RESULT system QUERY DISTRIB_PRETTY_NAME)
file(WRITE ${licences}/SOURCES "The bundled libraries are these packages of ${system}, with only their search "
                               "path changed.\nEach is followed by its source package.\n\n${sources}\n")

get_property(binaries GLOBAL PROPERTY binaries)
list(FILTER binaries EXCLUDE REGEX /libexpat)  # It asks for the newest glibc, and every desktop has its own.
output_of(headers objdump --private-headers ${binaries})
foreach(library GLIBC GLIBCXX)
  string(REGEX MATCHALL " ${library}_[0-9.]+" versions "${headers}")
  list(SORT versions COMPARE NATURAL)
  list(POP_BACK versions newest)
  string(REPLACE " ${library}_" "" ${library} ${newest})
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/README.txt ${root}/README.txt @ONLY)
