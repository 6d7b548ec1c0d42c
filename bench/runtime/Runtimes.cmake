# Drivers and peers are opened at run time, so only their headers are needed here. The CUDA runtime is static.
find_path(OPENCL_HPP_DIRECTORY CL/opencl.hpp REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(hwloc REQUIRED IMPORTED_TARGET hwloc>=2.5)
pkg_check_modules(cpuinfo REQUIRED IMPORTED_TARGET libcpuinfo)
target_include_directories(flopsmith_bench SYSTEM PRIVATE ${OPENCL_HPP_DIRECTORY})
target_link_libraries(flopsmith_bench PRIVATE PkgConfig::hwloc PkgConfig::cpuinfo)

if(FLOPSMITH_CUDA)
  find_package(CUDAToolkit QUIET)
endif()
if(NOT FLOPSMITH_CUDA)
  set(cuda_absence "it was configured with FLOPSMITH_CUDA=OFF")
elseif(NOT CUDAToolkit_FOUND OR NOT TARGET CUDA::cudart_static)
  set(cuda_absence "no CUDA toolkit was found")
elseif(CUDAToolkit_VERSION VERSION_LESS 12.8) # The first with cudaLibraryLoadData.
  set(cuda_absence "the CUDA toolkit found was ${CUDAToolkit_VERSION}, older than 12.8")
endif()

if(cuda_absence)
  message(STATUS "No CUDA back end: ${cuda_absence}")
  file(GLOB cuda_sources runtime/cuda/*.cpp)
  set_property(SOURCE ${cuda_sources} PROPERTY HEADER_FILE_ONLY ON)
  set_property(SOURCE runtime/runtimes.cpp
               PROPERTY COMPILE_DEFINITIONS FLOPSMITH_CUDA_ABSENCE="${cuda_absence}")
else()
  message(STATUS "CUDA back end: toolkit ${CUDAToolkit_VERSION}")
  target_link_libraries(flopsmith_bench PRIVATE CUDA::cudart_static)
  flopsmith_install_cuda_licence()
endif()
set_property(SOURCE runtime/shared_library.cpp
             PROPERTY COMPILE_DEFINITIONS FLOPSMITH_CUDA_LIBRARY_DIR="${CUDAToolkit_LIBRARY_DIR}"
                                          FLOPSMITH_CUDA_MAJOR="${CUDAToolkit_VERSION_MAJOR}")

find_path(VIENNACL_DIRECTORY viennacl/version.hpp)
if(VIENNACL_DIRECTORY)
  target_include_directories(flopsmith_bench SYSTEM PRIVATE ${VIENNACL_DIRECTORY})
  set_property(SOURCE peers/viennacl.cpp PROPERTY COMPILE_DEFINITIONS VIENNACL_WITH_OPENCL)
endif()
