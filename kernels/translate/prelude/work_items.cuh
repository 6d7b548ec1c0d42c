//! Work-item functions and synchronisation.

//! Past the third dimension, ids are 0 and sizes are 1.
//@ get_local_id\{threadIdx}{0} get_group_id\{blockIdx}{0} get_local_size\{blockDim}{1} get_num_groups\{gridDim}{1}
OPENCL_INLINE size_t $0(unsigned d) { return d == 0 ? $1.x : d == 1 ? $1.y : d == 2 ? $1.z : $2; }
//@ get_global_id
OPENCL_INLINE size_t $0(unsigned d) { return get_group_id(d) * get_local_size(d) + get_local_id(d); }
//@ get_global_size
OPENCL_INLINE size_t $0(unsigned d) { return get_num_groups(d) * get_local_size(d); }

//@ barrier
OPENCL_INLINE void barrier(unsigned) { __syncthreads(); }
//@ mem_fence read_mem_fence write_mem_fence
OPENCL_INLINE void $0(unsigned flags) { flags & CLK_GLOBAL_MEM_FENCE ? __threadfence() : __threadfence_block(); }
