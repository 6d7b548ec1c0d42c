//! Atomic functions, on global and local memory alike. CUDA has most of them for unsigned types only.
//= atomic atomic atom

//@ {atomic}_add\{int,long}{Add} {atomic}_xchg\{int,long}{Exch}
//@ {atomic}_and\{int,long}{And} {atomic}_or\{int,long}{Or} {atomic}_xor\{int,long}{Xor}
OPENCL_INLINE @2 $0(volatile @2* p, @2 a) { return atomic$3((u$2*)p, u$2(a)); }
OPENCL_INLINE u$2 $0(volatile u$2* p, u$2 a) { return atomic$3((u$2*)p, a); }
//@ {atomic}_min\{int,uint,long,ulong}{Min} {atomic}_max\{int,uint,long,ulong}{Max} {atomic}_xchg\{float}{Exch}
OPENCL_INLINE @2 $0(volatile @2* p, @2 a) { return atomic$3((@2*)p, a); }
//@ {atomic}_cmpxchg\{int,long}
OPENCL_INLINE @2 $0(volatile @2* p, @2 expected, @2 a) { return atomicCAS((u$2*)p, u$2(expected), u$2(a)); }
OPENCL_INLINE u$2 $0(volatile u$2* p, u$2 expected, u$2 a) { return atomicCAS((u$2*)p, expected, a); }
//@ {atomic}_sub\{int,uint,long,ulong}
OPENCL_INLINE @2 $0(volatile @2* p, @2 a) { return $1_add(p, 0 - ulong(a)); }
//! CUDA's atomicInc and atomicDec wrap at a bound.
//@ {atomic}_inc\{int,uint,long,ulong}{1} {atomic}_dec\{int,uint,long,ulong}{-1}
OPENCL_INLINE @2 $0(volatile @2* p) { return $1_add(p, $3); }
