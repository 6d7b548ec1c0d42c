# `cpack --config build/CPackConfig.cmake` makes two .deb files and the self-contained download.
set(FLOPSMITH_MAINTAINER "The Flopsmith authors" CACHE STRING "The packages' Maintainer, as Name <address>")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME flopsmith)
set(CPACK_PACKAGE_CONTACT ${FLOPSMITH_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "measures and verifies what a GPU or CPU really computes")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME flopsmith-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/package/Prepare.cmake)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# shlibdeps cannot see what is opened or started at run time.
set(CPACK_DEBIAN_CLI_PACKAGE_NAME flopsmith-cli)
set(CPACK_DEBIAN_CLI_PACKAGE_DEPENDS "ocl-icd-libopencl1 | libopencl1")
set(CPACK_DEBIAN_CLI_PACKAGE_RECOMMENDS "pocl-opencl-icd, git")
set(CPACK_DEBIAN_CLI_PACKAGE_SUGGESTS
    "flopsmith, libclblast1, libopenblas0, libnvrtc13 | libnvrtc12, libcublas13 | libcublas12")
set(CPACK_DEBIAN_CLI_DESCRIPTION [[
Flopsmith measures peak FLOPS, matrix multiplication and memory on OpenCL and
CUDA, checks every result, and explains any gap to the hardware's limit.

This package holds bench, the command line. A GPU needs its vendor's driver.]])

set(CPACK_DEBIAN_WINDOW_PACKAGE_NAME flopsmith)
set(CPACK_DEBIAN_WINDOW_PACKAGE_DEPENDS "flopsmith-cli (= ${PROJECT_VERSION}), qt6-qpa-plugins")
set(CPACK_DEBIAN_WINDOW_PACKAGE_SUGGESTS qt6-wayland)
set(CPACK_DEBIAN_WINDOW_DESCRIPTION [[
This package holds Flopsmith's desktop window, which runs the benchmarks and
plots their results.]])

find_library(CPACK_FLOPSMITH_OPENCL_LOADER libOpenCL.so.1)
if(TARGET flopsmith)
  find_package(Qt6 QUIET COMPONENTS Core)
  cmake_path(ABSOLUTE_PATH QT6_INSTALL_PLUGINS BASE_DIRECTORY ${QT6_INSTALL_PREFIX}
             OUTPUT_VARIABLE CPACK_FLOPSMITH_QT_PLUGINS)
endif()
include(CPack)
