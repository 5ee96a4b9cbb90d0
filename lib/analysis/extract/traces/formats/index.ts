import type { TraceFormat } from "./format";
import { dbx, euStack, gdb, gdbStop, lldb, sanitizer, valgrind } from "./debuggers";
import {
  faulthandler,
  forrtl,
  gfortran,
  glog,
  hotspot,
  julia,
  oldGfortran,
  openFoam,
  petsc,
  python,
  pytorch,
} from "./languages";
import { mpich, mvapich, mxm, openMpi, psm, solaris, ucx } from "./mpi";
import { glibc, kernel, macos, systemd } from "./systems";

/** Text that one format has read is closed to those after it, so the more particular come first. */
export const TRACE_FORMATS: readonly TraceFormat[] = [
  mvapich,
  dbx,
  openMpi,
  lldb,
  pytorch,
  petsc,
  valgrind,
  sanitizer,
  gdb,
  gdbStop,
  systemd,
  gfortran,
  euStack,
  openFoam,
  oldGfortran,
  macos,
  mxm,
  ucx,
  psm,
  glibc,
  solaris,
  forrtl,
  mpich,
  kernel,
  python,
  faulthandler,
  glog,
  hotspot,
  julia,
];
