/** Words that reporters use for one thing. To matching, any of a line partly stands for the others. */
const CONCEPTS = `
hang hung freeze frozen stall stuck deadlock forever indefinitely
crash segfault segv sigsegv segmentation
sigill illegal
sigbus bus
leak leaked lost unfreed
slow sluggish delay pause slowdown slower
wrong incorrect corrupt corruption garbage garbled
intermittent sporadic random occasionally randomly sometimes nondeterministic
container docker podman singularity apptainer kubernetes k8s pod lxc
vm virtual virtualbox vmware kvm
laptop notebook desktop workstation macbook
mac macos osx darwin homebrew
gpu cuda nvidia rocm
infiniband ib hca mellanox connectx mlx4 mlx5
omnipath opa omni hfi hfi1 psm2
ethernet tcp socket
libfabric ofi
vader sm shm
firewall iptables firewalld ufw
interface nic adapter
ssh rsh
slurm srun sbatch salloc
pbs torque qsub
sge gridengine
mpirun mpiexec orterun prterun launcher
orted prted daemon
pmi pmi1 pmi2 pmix
rank process task worker
core cpu processor
bind binding pin pinning affinity
hostfile machinefile nodefile
memlock ulimit rlimit
rma sided window osc
fortran gfortran ifort f90 f77 mpif90 mpifort
compile build make
upgrade update
move relocate copy
dlopen plugin
valgrind memcheck sanitizer asan lsan
undeclared undefined unresolved
timeout timed
eperm permitted
eacces permission denied
efault bad
enomem allocate
econnrefused refused
ehostunreach unreachable route
thread multithreaded pthread openmp
init initialize initialise initialization startup
finalize finalise shutdown teardown`;

export const CONCEPT_GROUPS: readonly (readonly string[])[] = CONCEPTS.trim()
  .split("\n")
  .map((line) => line.split(" "));
