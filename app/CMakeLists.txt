# What the window shows, in plain values. It needs no Qt, and the dataset's site shows the same.
file(GLOB views CONFIGURE_DEPENDS plots/*.cpp)
add_library(flopsmith_views STATIC ${views} model/overview.cpp model/subject.cpp model/words.cpp)
target_link_libraries(flopsmith_views PUBLIC flopsmith_results)

find_package(Qt6 6.2 QUIET COMPONENTS Widgets PrintSupport Svg)
if(Qt6_FOUND)
  find_package(QCustomPlotQt6 QUIET)
endif()
if(NOT Qt6_FOUND OR NOT QCustomPlotQt6_FOUND)
  message(STATUS "Building bench alone: the window needs Qt 6 (Widgets and Svg) and QCustomPlot")
  return()
endif()

# QCustomPlot is under the GPL, so nothing here may link CUDA.
flopsmith_library(flopsmith_app EXCLUDE "^(main|plots/.*|model/(overview|subject|words))\\.cpp$")
flopsmith_embed(flopsmith_app resources/*.svg resources/*.qss)
target_link_libraries(flopsmith_app
  PUBLIC flopsmith_views Qt6::Widgets
  PRIVATE Qt6::Svg Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6)

add_executable(flopsmith main.cpp)
target_link_libraries(flopsmith PRIVATE flopsmith_app)
add_dependencies(flopsmith bench)

install(TARGETS flopsmith)
install(FILES resources/flopsmith.desktop DESTINATION share/applications)
install(FILES resources/flopsmith.svg DESTINATION share/icons/hicolor/scalable/apps)
