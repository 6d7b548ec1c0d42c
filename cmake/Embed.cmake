# flopsmith_embed(TARGET GLOB...): builds text files into TARGET. For each file, `#include "<path>.inc"`
# (its path from the root) is a string literal of its content.
function(flopsmith_embed target)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
  foreach(file IN LISTS files)
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${file})
    file(READ ${file} content)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${path}.inc
         CONTENT "R\"embedded(@content@)embedded\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()

# flopsmith_embed_folder(TARGET FOLDER): the same for every file in FOLDER. `#include "<folder's path>.inc"` is
# a list of their literals.
function(flopsmith_embed_folder target folder)
  flopsmith_embed(${target} ${folder}/*)
  file(GLOB includes RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*)
  list(TRANSFORM includes REPLACE "(.+)" "#include \"\\1.inc\"\n")
  list(JOIN includes ",\n" content)
  file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${path}.inc CONTENT "@content@" @ONLY)
endfunction()
