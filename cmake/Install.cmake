# What is installed beside the programs. The component `cli` is bench, and `window` is flopsmith.
set(CMAKE_INSTALL_DOCDIR share/doc/flopsmith-cli)
include(GNUInstallDirs)

# flopsmith_install_copyright(FOLDER COMPONENT): our licence, then the component's further terms.
function(flopsmith_install_copyright folder component)
  set(terms ${PROJECT_SOURCE_DIR}/cmake/package/terms-${component}.txt)
  file(READ ${PROJECT_SOURCE_DIR}/LICENSE ours)
  file(READ ${terms} further)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${terms} ${PROJECT_SOURCE_DIR}/LICENSE)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/copyright-${component} CONTENT "@ours@\n@further@" @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/copyright-${component} DESTINATION ${folder} RENAME copyright
          COMPONENT ${component})
endfunction()

# Each way to get the toolkit keeps NVIDIA's terms elsewhere.
function(flopsmith_install_cuda_licence)
  get_filename_component(root ${CUDAToolkit_BIN_DIR} DIRECTORY)
  file(GLOB found ${root}/EULA.txt ${root}/LICENSE ${root}/share/doc/nvidia-cuda-dev/copyright
       ${root}/*/nvidia_cuda_runtime*/licenses/License.txt ${root}/../../nvidia_cuda_runtime*/licenses/License.txt
       /usr/share/doc/cuda-cudart-dev-${CUDAToolkit_VERSION_MAJOR}-${CUDAToolkit_VERSION_MINOR}/copyright)
  list(POP_FRONT found first)
  set(FLOPSMITH_CUDA_LICENCE "${first}" CACHE FILEPATH "NVIDIA's terms for the CUDA runtime in bench")
  if(FLOPSMITH_CUDA_LICENCE)
    file(REAL_PATH ${FLOPSMITH_CUDA_LICENCE} licence)
    install(FILES ${licence} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME cuda-runtime COMPONENT cli)
  else()
    message(STATUS "NVIDIA's licence was not found: set FLOPSMITH_CUDA_LICENCE before you hand bench on")
  endif()
endfunction()

flopsmith_install_copyright(${CMAKE_INSTALL_DOCDIR} cli)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT cli)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT cli)
install(DIRECTORY results/schema DESTINATION ${CMAKE_INSTALL_DATADIR}/flopsmith COMPONENT cli)

# Header-only libraries are part of our programs, so their notices go along.
foreach(package libcli11-dev libkainjow-mustache-dev libviennacl-dev
                nlohmann-json3-dev opencl-clhpp-headers)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences
          RENAME ${package} COMPONENT cli OPTIONAL)
endforeach()
