flopsmith_library(flopsmith_kernels)
flopsmith_embed(flopsmith_kernels *.cl *.cuh *.in)
target_link_libraries(flopsmith_kernels PUBLIC fmt::fmt PRIVATE Boost::headers)
