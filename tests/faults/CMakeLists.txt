# A faulty OpenCL driver for the tests: a layer over any real one, and two drivers that never finish loading.
add_library(fault_layer MODULE layer.cpp rules.cpp failures.cpp lost_work.cpp timer.cpp weak_device.cpp)
add_library(crashing_driver MODULE broken_driver.cpp)
add_library(hanging_driver MODULE broken_driver.cpp)
target_compile_definitions(crashing_driver PRIVATE AS_IT_LOADS=crash)
target_compile_definitions(hanging_driver PRIVATE AS_IT_LOADS=hang)

foreach(module IN ITEMS fault_layer crashing_driver hanging_driver)
  target_link_libraries(${module} PRIVATE flopsmith_options)
  target_include_directories(${module} SYSTEM PRIVATE ${OPENCL_HPP_DIRECTORY})
  set_target_properties(${module} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()

add_library(old_cuda_driver MODULE old_cuda_driver.cpp)
set_target_properties(old_cuda_driver PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/old-driver)

add_custom_target(faults DEPENDS old_cuda_driver fault_layer crashing_driver hanging_driver)
