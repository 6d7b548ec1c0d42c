// A sparse matrix in compressed rows times a vector, in double.
//
//   bench kernel tests/bench/own/spmv.cl -D ROWS=20000 \
//     --arg 'in:ROWS+1:index*7.5' 'in:ROWS*7.5:0..ROWS-1' 'in:ROWS*7.5' in:ROWS out:ROWS --global ROWS

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;

__kernel void multiply(const __global int* starts, const __global int* columns, const __global real* values,
                       const __global real* x, __global real* y) {
  const int row = get_global_id(0);
  real sum = 0.0;
  for (int i = starts[row], end = starts[row + 1]; i < end; i++) sum += values[i] * x[columns[i]];
  y[row] = sum;
}
