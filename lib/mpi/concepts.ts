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
ssh rsh login passwordless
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
finalize finalise shutdown teardown
node machine computer server
comm communicator
bcast broadcast
recv receive receiver
reduce allreduce reduction
datatype struct derived
limit maximum quota
exhausted exceeded overflow
big large huge
memory ram
directory folder dir
tmp tmpdir temporary
root superuser sudo
library lib
intel icc icpc oneapi
amd opteron epyc
arm aarch64 arm64
python mpi4py
romio ompio adio
lustre gpfs beegfs
lock flock fcntl
fork popen subprocess
hwloc topology lstopo
dns resolve hostname gethostbyname getaddrinfo
x11 xorg xauth
oom killed sigkill
removed deprecated obsolete
enosys implemented
enospc space
emfile descriptor nofile`;

export const CONCEPT_GROUPS: readonly (readonly string[])[] = CONCEPTS.trim()
  .split("\n")
  .map((line) => line.split(" "));
