//! Work-item functions and synchronisation.

//! Past the third dimension, ids are 0 and sizes are 1.
//@ get_local_id\{threadIdx}{0} get_group_id\{blockIdx}{0} get_local_size\{blockDim}{1} get_num_groups\{gridDim}{1}
OPENCL_INLINE size_t $0(unsigned d) { return d == 0 ? $1.x : d == 1 ? $1.y : d == 2 ? $1.z : $2; }
//@ get_global_id
OPENCL_INLINE size_t $0(unsigned d) { return get_group_id(d) * get_local_size(d) + get_local_id(d); }
//@ get_global_size
OPENCL_INLINE size_t $0(unsigned d) { return get_num_groups(d) * get_local_size(d); }
//@ get_global_offset
OPENCL_INLINE size_t $0(unsigned) { return 0; }
//@ get_{local,global}_linear_id
OPENCL_INLINE size_t $0() { return (get_$1_id(2) * get_$1_size(1) + get_$1_id(1)) * get_$1_size(0) + get_$1_id(0); }

//@ cl_mem_fence_flags event_t
typedef unsigned $0;
//@ barrier work_group_barrier
OPENCL_INLINE void $0(unsigned) { __syncthreads(); }
//@ mem_fence read_mem_fence write_mem_fence
OPENCL_INLINE void $0(unsigned flags) { flags & CLK_GLOBAL_MEM_FENCE ? __threadfence() : __threadfence_block(); }

//! The work-group shares out a copy at once, so waiting for it is a barrier.
//@ copy_together
template <class T> OPENCL_INLINE void $0(T* to, size_t to_stride, const T* from, size_t from_stride, size_t count) {
  const size_t items = get_local_size(0) * get_local_size(1) * get_local_size(2);
  for (size_t i = get_local_linear_id(); i < count; i += items) to[i * to_stride] = from[i * from_stride];
}
//@ async_work_group_copy
template <class T> OPENCL_INLINE event_t $0(T* to, const T* from, size_t count, event_t) { copy_together(to, 1, from, 1, count); return 1; }
//@ async_work_group_strided_copy
template <class T> OPENCL_INLINE event_t $0(T* to, const T* from, size_t count, size_t stride, event_t) {
  const bool gathers = __isShared(to);
  copy_together(to, gathers ? 1 : stride, from, gathers ? stride : 1, count);
  return 1;
}
//@ wait_group_events
OPENCL_INLINE void $0(int, event_t*) { __syncthreads(); }
//@ prefetch
OPENCL_INLINE void $0(const void*, size_t) {}

//! CUDA's returns the number of arguments.
//@ printf
template <class... A> OPENCL_INLINE int printf(const char* format, A... a) { return ::printf(format, a...) < 0 ? -1 : 0; }
